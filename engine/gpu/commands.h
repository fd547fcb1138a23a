// Short forms of the commands that every pass records. All images stay in the GENERAL layout.
#pragma once

#include "engine/core/math.h"
#include "engine/gpu/device.h"

namespace mirrorbox::gpu {

/// Everything before it finishes, and its writes are visible to everything after.
void barrier(const Commands& commands, vk::PipelineStageFlags2 before = vk::PipelineStageFlagBits2::eAllCommands);

struct Area {
    ivec2 offset{0};
    ivec2 size{0};

    vk::Rect2D rect() const { return {{offset.x, offset.y}, {uint32_t(size.x), uint32_t(size.y)}}; }
};

struct Attachments {
    Area area;
    vk::ImageView color;
    vk::ImageView depth;
    bool clearColor = false;
    bool clearDepth = false;  ///< Both clear to zero bits.
};

/// Also sets the viewport to the area.
void beginRendering(const Commands& commands, const Attachments& attachments);

void setViewport(const Commands& commands, Area area);

}  // namespace mirrorbox::gpu
