#include "engine/render/display_pass.h"

#include "engine/render/forward_pass.h"
#include "shaders/spirv.h"

namespace mirrorbox {
namespace {

ivec3 groupsOver(ivec2 size) {
    const ivec2 group(32, 8);
    return {(size + group - 1) / group, 1};
}

gpu::Texture textureOf(gpu::Device& device, const ByteImage& image) {
    return gpu::uploadTexture(device, "error map", {.format = displayFormat, .size = {image.width, image.height, 1}},
                              std::as_bytes(std::span(image.pixels)));
}

}  // namespace

DisplayPass::DisplayPass(gpu::Device& device)
    : device_(device),
      resolve_(device, "resolve", spirv::resolve_comp, {gpu::sampled, gpu::sampled, gpu::storageImage}),
      meter_(device, "exposure", spirv::exposure_comp, {gpu::sampled, gpu::storage}),
      layout_(device, vk::PipelineBindPoint::eGraphics, {gpu::uniforms, gpu::sampled}),
      unfold_(gpu::makePipeline(
          device, layout_,
          {.name = "unfold", .vertex = spirv::screen_vert, .fragment = spirv::unfold_frag, .color = displayFormat})),
      nearest_(gpu::makeSampler(device, vk::Filter::eNearest)),
      linear_(gpu::makeSampler(device, vk::Filter::eLinear, vk::SamplerMipmapMode::eLinear)),
      exposure_(device, "exposure", sizeof(vec2), gpu::Memory::shared),
      errorMap_(textureOf(device, ByteImage(1, 1))) {
    *exposure_.mapped<vec2>() = vec2(1);
}

void DisplayPass::prepare(const Frame& frame) {
    gain_ = glm::exp2(frame.exposure);
    if (frame.look.view == View::error || (frame.split && frame.split->left.view == View::error)) {
        const bool painted = frame.errorMap != nullptr && !frame.errorMap->pixels.empty();
        errorMap_ = textureOf(device_, painted ? *frame.errorMap : ByteImage(1, 1));
    }
}

void DisplayPass::draw(const gpu::Commands& commands, const Frame& frame, std::span<const Pane> panes,
                       const FrameTargets& targets) {
    if (targets.samples > 1) {
        resolve_.dispatch(
            commands,
            {{targets.multisampled.view(), *nearest_}, {targets.depth.view(), *nearest_}, targets.radiance.view()}, 0,
            groupsOver(frame.size));
        gpu::barrier(commands);
    }

    vec2 columns(1, 0);
    for (const Pane& pane : panes) {
        const vec2 span =
            vec2(pane.area.offset.x, pane.area.offset.x + pane.area.size.x) / static_cast<float>(frame.size.x);
        if (showsRadiance(pane.look.view)) columns = {std::min(columns.x, span.x), std::max(columns.y, span.y)};
    }
    if (columns.x < columns.y) {
        meter_.dispatch(commands, {{targets.radiance.view(), *nearest_}, exposure_},
                        vec3(columns, metered_ ? frame.adaptation : 1), ivec3(1));
        gpu::barrier(commands);
        metered_ = true;
    } else {
        exposure_.mapped<vec2>()->y = exposure_.mapped<vec2>()->x;
    }

    for (const Pane& pane : panes) {
        const struct {
            ivec2 columns;
            float gain;
        } constants{ivec2(0, pane.area.size.x) + pane.area.offset.x, gain_};
        const auto display =
            displays_
                .try_emplace(pane.look.view, device_, "display", spirv::display_comp,
                             std::vector{gpu::uniforms, gpu::storageImage, gpu::sampled, gpu::storageImage},
                             std::vector{int(pane.look.view)})
                .first;
        display->second.dispatch(
            commands, {exposure_, targets.radiance.view(), {errorMap_.view(), *linear_}, targets.picture.view()},
            constants, groupsOver(pane.area.size));
        gpu::barrier(commands);
    }
}

void DisplayPass::drawUnfolded(const gpu::Commands& commands, const gpu::Texture& cubes, int cube, float mip,
                               const gpu::Texture& picture) const {
    gpu::beginRendering(commands, {.area = {.size = picture.shape().size}, .color = picture.view()});
    layout_.bind(commands, {exposure_, {cubes.view(), *linear_}});
    layout_.push(commands, vec3(gain_, cube, mip));
    gpu::drawScreen(commands, *unfold_);
    commands.endRendering();
}

bool DisplayPass::exposureSettled() const {
    const vec2 exposure = *exposure_.mapped<vec2>();
    return glm::abs(exposure.x - exposure.y) <= 0.01f * exposure.y;
}

}  // namespace mirrorbox
