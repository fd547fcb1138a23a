#include "engine/render/cube_filter.h"

#include <bit>

#include "engine/probes/probe_set.h"
#include "engine/render/forward_pass.h"
#include "engine/render/ggx_samples.h"
#include "shaders/spirv.h"

namespace mirrorbox {
namespace {

using enum vk::ImageUsageFlagBits;
using gpu::sampled;
using gpu::storage;
using gpu::storageImage;

/// A large mip has a lobe of a texel or two, which few samples cover. The sky is filtered seldom, and gets more.
int sampleCount(int size, bool sky) {
    const int count = size >= 128 ? 6 : size == 64 ? 15 : size == 32 ? 39 : size == 16 ? 72 : 120;
    return sky ? 3 * count : count;
}

int log2Of(int powerOfTwo) {
    return std::countr_zero(static_cast<unsigned>(powerOfTwo));
}

}  // namespace

CaptureTarget::CaptureTarget(gpu::Device& device, int faceSize) : resolution(faceSize) {
    const ivec3 strip(resolution, 6 * resolution, 1);
    const int sourceMips = std::max(log2Of(resolution) - 1, 1);  // Down to 2 texels a side.
    device.run([&](const gpu::Commands& commands) {
        color = gpu::Texture(device, commands, "capture", {radianceFormat, strip, eSampled | eColorAttachment});
        depth = gpu::Texture(device, commands, "capture depth", {depthFormat, strip, eDepthStencilAttachment});
        planes = gpu::Texture(
            device, commands, "capture planes",
            {planeFormat, {resolution, ProbeStore::planeRows(resolution), 1}, eSampled | eColorAttachment | eStorage});
        source = gpu::Texture(device, commands, "prefilter source",
                              {radianceFormat,
                               {resolution / 2, resolution / 2, 1},
                               eSampled | eStorage,
                               vk::ImageViewType::eCube,
                               sourceMips,
                               6});
    });
    sourceLayers = source.partView(device, vk::ImageViewType::e2DArray, sourceMips, 0, 6);
    sourceTop = source.partView(device, vk::ImageViewType::e2DArray, 1, 0, 6);
    packed = gpu::Buffer(device, "packed cube", sizeof(uint32_t) * 8 * resolution * resolution, gpu::Memory::device);

    std::vector<vec4> all;
    const int mips = cubeMipCount(resolution);
    for (const bool sky : {false, true}) {
        for (int mip = 1; mip < mips; ++mip) {
            const auto some =
                ggxSamples(cubeMipRoughness(mip, mips), sampleCount(resolution >> mip, sky), resolution / 2);
            sampleRanges[sky ? 1 : 0].push_back({static_cast<int>(all.size()), static_cast<int>(some.size())});
            all.insert(all.end(), some.begin(), some.end());
        }
    }
    gpu::refill(samples, device, "GGX samples", std::as_bytes(std::span(all)), vk::Format::eR32G32B32A32Sfloat);
}

CubeFilter::CubeFilter(gpu::Device& device)
    : pack_(device, "pack", spirv::pack_comp, {sampled, storageImage, storage}),
      prefilter_(device, "prefilter", spirv::prefilter_comp, {sampled, gpu::texelBuffer, storage}),
      coarsePlanes_(device, "coarse planes", spirv::coarse_planes_comp, {sampled, storageImage}),
      irradiance_(device, "irradiance", spirv::irradiance_comp, {sampled, sampled, sampled, storageImage}),
      share_(device, "share irradiance", spirv::share_irradiance_comp, {gpu::texelBuffer, sampled, storageImage}),
      linear_(gpu::makeSampler(device, vk::Filter::eLinear)),
      nearest_(gpu::makeSampler(device, vk::Filter::eNearest)) {}

void CubeFilter::makeSource(const gpu::Commands& commands, const CaptureTarget& target) const {
    pack_.dispatch(commands, {{target.color.view(), *nearest_}, *target.sourceTop, target.packed}, target.resolution,
                   {target.resolution / 16, target.resolution / 16, 6});
    target.source.fillMips(commands);
    gpu::barrier(commands);
}

void CubeFilter::prefilter(const gpu::Commands& commands, const CaptureTarget& target, bool sky) const {
    int size = target.resolution;
    int firstTexel = 0;
    for (const CaptureTarget::SampleRange range : target.sampleRanges[sky ? 1 : 0]) {
        firstTexel += 6 * size * size;
        size /= 2;
        const size_t bytes = sizeof(uint32_t) * 6 * size * size;
        prefilter_.dispatch(
            commands,
            {{target.source.view(), *linear_}, target.samples, {target.packed, sizeof(uint32_t) * firstTexel, bytes}},
            ivec3(size, range.first, range.count), {size / 8, size / 8, 6});
    }
}

void CubeFilter::coarsenPlanes(const gpu::Commands& commands, const CaptureTarget& target, int level) const {
    const int cells = level == 1 ? glsl::planeCells1 : glsl::planeCells2;
    coarsePlanes_.dispatch(commands, {{target.planes.view(), *nearest_}, target.planes.view()},
                           ivec2(level, log2Of(target.resolution)), {6 * cells * cells / 32, 1, 1});
}

void CubeFilter::storeSky(const gpu::Commands& commands, const CaptureTarget& target, const ProbeStore& store) const {
    makeSource(commands, target);
    prefilter(commands, target, true);
    gpu::barrier(commands);
    store.cubes.copyFrom(commands, target.packed, packedCube(store.cubes, 0).first);
    gpu::barrier(commands);
}

void CubeFilter::storeProbe(const gpu::Commands& commands, const CaptureTarget& target, const ProbeStore& store,
                            const glsl::ProbeRecord& probe, const ProbeStore& previous, bool traced) const {
    if (traced) coarsenPlanes(commands, target, 1);
    makeSource(commands, target);
    if (traced) coarsenPlanes(commands, target, 2);
    prefilter(commands, target, false);
    gpu::barrier(commands);

    const struct {
        glsl::ProbeRecord probe;
        int resolutionLog2;
        int previousCube;
    } constants{probe, log2Of(target.resolution), previous.capturedAt.empty() ? 0 : probe.cube};
    irradiance_.dispatch(commands,
                         {{*target.sourceLayers, *nearest_},
                          {target.planes.view(), *nearest_},
                          {previous.irradiance.view(), *nearest_},
                          store.ownIrradiance.view()},
                         constants, ivec3(1));
    store.cubes.copyFrom(commands, target.packed, packedCube(store.cubes, probe.cube + 1).first);
    store.planes.copyFrom(commands, target.planes,
                          {.srcSubresource = target.planes.region().imageSubresource,
                           .dstSubresource = store.planes.region(0, 0, probe.cube).imageSubresource,
                           .extent = target.planes.extent()});
    gpu::barrier(commands);
}

void CubeFilter::shareIrradiance(const gpu::Commands& commands, const ProbeStore& store, const gpu::Buffer& cubes,
                                 ivec2 twins) const {
    share_.dispatch(commands, {cubes, {store.ownIrradiance.view(), *nearest_}, store.irradiance.view()}, twins,
                    {6, 1, 1});
    gpu::barrier(commands);
}

}  // namespace mirrorbox
