// The sky as the passes use it.
#pragma once

#include "engine/gpu/texture.h"
#include "engine/probes/document.h"
#include "engine/render/interface.h"
#include "engine/scene/sky.h"

namespace mirrorbox {

class SkyLight {
public:
    SkyLight(gpu::Device& device, std::shared_ptr<const Sky> sky);

    const std::shared_ptr<const Sky>& source() const { return sky_; }
    const gpu::Texture& image() const { return image_; }
    /// Turned and scaled. Nothing if it gives no light.
    std::optional<Sun> sun(const SkySettings& settings) const;
    /// Fills in the members that describe the sky and its sun.
    void describe(const SkySettings& settings, glsl::Environment& environment) const;

private:
    std::shared_ptr<const Sky> sky_;
    gpu::Texture image_;
    RadianceImage thumbnail_;
};

}  // namespace mirrorbox
