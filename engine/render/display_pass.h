// From radiance to the picture on screen: exposure, tone mapping, and the unfolded cube.
#pragma once

#include "engine/gpu/commands.h"
#include "engine/gpu/pipeline.h"
#include "engine/gpu/texture.h"
#include "engine/render/frame.h"

namespace mirrorbox {

inline constexpr auto displayFormat = vk::Format::eR8G8B8A8Unorm;

/// A part of the frame with one look.
struct Pane {
    gpu::Area area;
    Look look;
};

class DisplayPass {
public:
    explicit DisplayPass(gpu::Device& device);

    /// Call it before recording a frame.
    void prepare(const Frame& frame);
    void draw(const gpu::Commands& commands, const Frame& frame, std::span<const Pane> panes,
              const gpu::Texture& radiance, const gpu::Texture& picture);
    void drawUnfolded(const gpu::Commands& commands, const gpu::Texture& cubes, int cube, float mip,
                      const gpu::Texture& picture) const;
    bool exposureSettled() const;

private:
    gpu::Device& device_;
    gpu::ComputePipeline meter_;
    gpu::Layout layout_;
    std::vector<vk::raii::Pipeline> display_;  ///< For radiance, for colours and for the error view.
    vk::raii::Pipeline unfold_;
    vk::raii::Sampler nearest_;
    vk::raii::Sampler linear_;
    gpu::Buffer exposure_;  ///< The current one and the target.
    gpu::Texture errorMap_;
    float gain_ = 1;
    bool metered_ = false;
};

}  // namespace mirrorbox
