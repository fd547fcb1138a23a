// Gathers the sky, the lights and a set of probes into what the forward pass binds.
#pragma once

#include "engine/probes/probe_set.h"
#include "engine/render/lights.h"
#include "engine/render/probe_store.h"
#include "engine/render/sky_light.h"

namespace mirrorbox {

/// The buffers behind one Illumination. They must not be rewritten until the commands that use it have run.
struct ProbeBinding {
    gpu::Buffer environment;
    gpu::Buffer set;
    gpu::Buffer gridWords;
    glsl::CellGrid grid{};
    std::optional<std::vector<Region>> regions;  ///< What the grid was made from.
};

class Lighting {
public:
    explicit Lighting(gpu::Device& device);

    /// A record's `cube` is its place in `store`.
    Illumination illuminate(ProbeBinding& binding, const ProbeStore& store, std::span<const glsl::ProbeRecord> records,
                            Blend blend) const;

    /// Returns whether anything changed.
    bool setSky(const std::shared_ptr<const Sky>& sky, const SkySettings& settings, float ambient);
    std::optional<Sun> sun() const { return sky_.sun(skySettings_); }
    Lights& lights() { return lights_; }

private:
    gpu::Device& device_;
    Lights lights_;
    SkyLight sky_;
    SkySettings skySettings_;
    glsl::Environment environment_{};
    gpu::Texture splitSum_;
    vk::raii::Sampler linear_;
    vk::raii::Sampler trilinear_;
    vk::raii::Sampler panorama_;
};

}  // namespace mirrorbox
