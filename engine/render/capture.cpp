#include "engine/render/capture.h"

#include <tbb/parallel_for.h>

namespace mirrorbox {

Sight sightFrom(const Geometry& geometry, vec3 eye, int resolution, const std::vector<bool>& excluded) {
    Sight sight{.eye = eye, .near = geometry.near(), .enclosed = true};
    const CullOptions options{.skip = [&](const PlacedInstance& instance) { return excluded[instance.node]; }};
    tbb::parallel_for(0, 6, [&](int face) {
        sight.faces[face] = cull(geometry, cubeFaceViewpoint(eye, face, resolution, sight.near), options);
    });
    for (const DrawList& face : sight.faces) {
        sight.seen.add(face.seen);
        sight.enclosed = sight.enclosed && face.skyHidden;
    }
    return sight;
}

void captureFaces(const gpu::Commands& commands, ForwardPass& forward, const CaptureTarget& target, const Sight& sight,
                  Shading shading, int first, int end) {
    const int size = target.resolution;
    const auto render = [&](vk::ImageView color, bool clearColor, bool clearDepth, const auto& draw) {
        gpu::beginRendering(commands, {.area = {{0, first * size}, {size, (end - first) * size}},
                                       .color = color,
                                       .depth = target.depth.view(),
                                       .clearColor = clearColor,
                                       .clearDepth = clearDepth});
        for (int face = first; face < end; ++face) {
            gpu::setViewport(commands, {{0, face * size}, ivec2(size)});
            draw(Shot{cubeFaceViewpoint(sight.eye, face, size, sight.near), &sight.faces[face], 1, true});
        }
        commands.endRendering();
        gpu::barrier(commands);
    };
    render(target.planes.view(), true, true, [&](const Shot& shot) { forward.drawDepth(commands, shot); });
    render(target.color.view(), true, false, [&](const Shot& shot) { forward.drawColor(commands, shot, {shading}); });
    if (std::any_of(sight.faces.begin() + first, sight.faces.begin() + end,
                    [](auto& face) { return !face.dense.empty(); })) {
        render(target.planes.view(), false, false, [&](const Shot& shot) { forward.drawDensePlanes(commands, shot); });
    }
}

}  // namespace mirrorbox
