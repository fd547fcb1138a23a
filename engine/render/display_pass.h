// From radiance to the picture on screen: antialiasing, exposure, tone mapping, and the unfolded cube.
#pragma once

#include <map>

#include "engine/gpu/commands.h"
#include "engine/gpu/pipeline.h"
#include "engine/render/frame.h"
#include "engine/render/frame_targets.h"

namespace mirrorbox {

/// A part of the frame with one look.
struct Pane {
    gpu::Area area;
    Look look;
};

class DisplayPass {
public:
    explicit DisplayPass(gpu::Device& device);

    /// Call it before recording draw().
    void prepare(const Frame& frame);
    void draw(const gpu::Commands& commands, const Frame& frame, std::span<const Pane> panes,
              const FrameTargets& targets);
    void drawUnfolded(const gpu::Commands& commands, const gpu::Texture& cubes, int cube, float mip,
                      const gpu::Texture& picture) const;
    bool exposureSettled() const;

private:
    gpu::Device& device_;
    gpu::ComputePipeline resolve_;
    gpu::ComputePipeline meter_;
    std::map<View, gpu::ComputePipeline> displays_;
    gpu::Layout layout_;
    vk::raii::Pipeline unfold_;
    vk::raii::Sampler nearest_;
    vk::raii::Sampler linear_;
    gpu::Buffer exposure_;  ///< The current one and the target.
    gpu::Texture errorMap_;
    float gain_ = 1;
    bool metered_ = false;
};

}  // namespace mirrorbox
