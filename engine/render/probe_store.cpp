#include "engine/render/probe_store.h"

#include <glm/gtc/packing.hpp>

#include "engine/probes/probe_set.h"
#include "engine/render/forward_pass.h"

namespace mirrorbox {
namespace {

const ivec3 gridSize = glsl::irradianceNodes * ivec3(6, 1, 1);

void copyLayers(const gpu::Commands& commands, const gpu::Texture& from, int source, const gpu::Texture& to, int target,
                int layers) {
    for (int mip = 0; mip < to.shape().mips; ++mip) {
        to.copyFrom(commands, from,
                    {.srcSubresource = from.region(0, mip, source * layers, layers).imageSubresource,
                     .dstSubresource = to.region(0, mip, target * layers, layers).imageSubresource,
                     .extent = to.extent(mip)});
    }
}

}  // namespace

int ProbeStore::planeRows(int resolution) {
    constexpr int coarseCells = 6 * (glsl::planeCells1 * glsl::planeCells1 + glsl::planeCells2 * glsl::planeCells2);
    return 6 * resolution + (coarseCells + resolution - 1) / resolution;
}

size_t ProbeStore::bytesPerProbe(int resolution) {
    size_t texels = static_cast<size_t>(resolution) * planeRows(resolution);
    for (int mip = 0; mip < cubeMipCount(resolution); ++mip)
        texels += size_t{6} * (resolution >> mip) * (resolution >> mip);
    return 4 * texels + size_t{2} * 8 * gridSize.x * gridSize.y * gridSize.z;
}

ProbeStore::ProbeStore(gpu::Device& device, int probeCount, int faceSize)
    : resolution(faceSize), capturedAt(probeCount) {
    const int slots = std::max(probeCount, 1);
    device.run([&](const gpu::Commands& commands) {
        cubes = gpu::Texture(device, commands, "probe cubes",
                             {.format = vk::Format::eE5B9G9R9UfloatPack32,
                              .size = {resolution, resolution, 1},
                              .type = vk::ImageViewType::eCubeArray,
                              .mips = cubeMipCount(resolution),
                              .layers = 6 * (slots + 1)});
        planes = gpu::Texture(device, commands, "probe planes",
                              {.format = planeFormat,
                               .size = {resolution, planeRows(resolution), 1},
                               .usage = vk::ImageUsageFlagBits::eStorage,
                               .type = vk::ImageViewType::e2DArray,
                               .layers = slots});
        const gpu::TextureShape grids{.format = radianceFormat,
                                      .size = gridSize * ivec3(1, slots, 1),
                                      .usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eStorage,
                                      .type = vk::ImageViewType::e3D};
        ownIrradiance = gpu::Texture(device, commands, "probes' own irradiance", grids);
        irradiance = gpu::Texture(device, commands, "probe irradiance", grids);
        for (const gpu::Texture* texture : {&cubes, &planes, &ownIrradiance, &irradiance}) texture->clear(commands);
    });
}

void ProbeStore::inherit(gpu::Device& device, const ProbeStore& old, std::span<const int> sources) {
    device.run([&](const gpu::Commands& commands) {
        copyLayers(commands, old.cubes, 0, cubes, 0, 6);
        for (int probe = 0; probe < static_cast<int>(sources.size()); ++probe) {
            const int source = sources[probe];
            if (source < 0) continue;
            capturedAt[probe] = old.capturedAt[source];
            copyLayers(commands, old.cubes, source + 1, cubes, probe + 1, 6);
            copyLayers(commands, old.planes, source, planes, probe, 1);
            const vk::ImageSubresourceLayers all = irradiance.region().imageSubresource;
            const vk::ImageCopy grid{all,
                                     {0, source * gridSize.y, 0},
                                     all,
                                     {0, probe * gridSize.y, 0},
                                     {uint32_t(gridSize.x), uint32_t(gridSize.y), uint32_t(gridSize.z)}};
            ownIrradiance.copyFrom(commands, old.ownIrradiance, grid);
            irradiance.copyFrom(commands, old.irradiance, grid);
        }
    });
}

BakedProbe ProbeStore::read(gpu::Device& device, int probe) const {
    const auto packed = packedCube(cubes, probe + 1);
    const gpu::Buffer buffer(device, "readback", packed.second, gpu::Memory::readback);
    device.run([&](const gpu::Commands& commands) { cubes.copyTo(commands, buffer, packed.first); });
    BakedProbe baked;
    const uint32_t* texel = buffer.mapped<uint32_t>();
    for (int mip = 0; mip < cubes.shape().mips; ++mip) {
        CubeMip& level = baked.mips.emplace_back(CubeMip{.roughness = cubeMipRoughness(mip, cubes.shape().mips)});
        for (RadianceImage& face : level.faces) {
            face = RadianceImage(resolution >> mip, resolution >> mip);
            for (vec3& pixel : face.pixels) pixel = glm::unpackF3x9_E1x5(*texel++);
        }
    }
    return baked;
}

std::pair<std::vector<vk::BufferImageCopy>, size_t> packedCube(const gpu::Texture& cubes, int cube) {
    std::vector<vk::BufferImageCopy> regions;
    size_t bytes = 0;
    for (int mip = 0; mip < cubes.shape().mips; ++mip) {
        regions.push_back(cubes.region(bytes, mip, 6 * cube, 6));
        bytes += sizeof(uint32_t) * 6 * cubes.extent(mip).width * cubes.extent(mip).height;
    }
    return {regions, bytes};
}

}  // namespace mirrorbox
