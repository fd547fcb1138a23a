#include "engine/gpu/commands.h"

namespace mirrorbox::gpu {

void barrier(const Commands& commands, vk::PipelineStageFlags2 before) {
    const vk::MemoryBarrier2 memory{
        .srcStageMask = vk::PipelineStageFlagBits2::eAllCommands,
        .srcAccessMask = vk::AccessFlagBits2::eMemoryWrite,
        .dstStageMask = before,
        .dstAccessMask = vk::AccessFlagBits2::eMemoryRead | vk::AccessFlagBits2::eMemoryWrite};
    commands.pipelineBarrier2({.memoryBarrierCount = 1, .pMemoryBarriers = &memory});
}

void beginRendering(const Commands& commands, const Attachments& attachments) {
    const auto attachment = [](vk::ImageView view, bool clear) {
        return vk::RenderingAttachmentInfo{.imageView = view,
                                           .imageLayout = vk::ImageLayout::eGeneral,
                                           .loadOp = clear ? vk::AttachmentLoadOp::eClear : vk::AttachmentLoadOp::eLoad,
                                           .storeOp = vk::AttachmentStoreOp::eStore};
    };
    const auto color = attachment(attachments.color, attachments.clearColor);
    const auto depth = attachment(attachments.depth, attachments.clearDepth);
    commands.beginRendering({.renderArea = attachments.area.rect(),
                             .layerCount = 1,
                             .colorAttachmentCount = attachments.color ? 1u : 0u,
                             .pColorAttachments = &color,
                             .pDepthAttachment = attachments.depth ? &depth : nullptr});
    setViewport(commands, attachments.area);
}

void setViewport(const Commands& commands, Area area) {
    const vec4 box(area.offset, area.size);
    commands.setViewport(0, vk::Viewport{box.x, box.y, box.z, box.w, 0, 1});
    commands.setScissor(0, area.rect());
}

}  // namespace mirrorbox::gpu
