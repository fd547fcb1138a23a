#include "engine/render/lighting.h"

#include <algorithm>

#include "engine/render/split_sum.h"

namespace mirrorbox {
namespace {

constexpr int cellBudget = 32768;

vk::raii::Sampler panoramaSampler(const gpu::Device& device) {
    return device.handle().createSampler({.magFilter = vk::Filter::eLinear,
                                          .minFilter = vk::Filter::eLinear,
                                          .addressModeU = vk::SamplerAddressMode::eRepeat,
                                          .addressModeV = vk::SamplerAddressMode::eClampToEdge,
                                          .maxLod = VK_LOD_CLAMP_NONE});
}

}  // namespace

Lighting::Lighting(gpu::Device& device)
    : device_(device),
      lights_(device),
      sky_(device, std::make_shared<Sky>(Sky{.radiance = RadianceImage(2, 1)})),
      splitSum_(makeSplitSum(device)),
      linear_(gpu::makeSampler(device, vk::Filter::eLinear)),
      trilinear_(gpu::makeSampler(device, vk::Filter::eLinear, vk::SamplerMipmapMode::eLinear)),
      panorama_(panoramaSampler(device)) {
    sky_.describe(skySettings_, environment_);
}

bool Lighting::setSky(const std::shared_ptr<const Sky>& sky, const SkySettings& settings, float ambient) {
    const bool newImage = sky && sky != sky_.source();
    if (!newImage && settings.intensity == skySettings_.intensity && settings.rotation == skySettings_.rotation &&
        ambient == environment_.ambient) {
        return false;
    }
    if (newImage) sky_ = SkyLight(device_, sky);
    skySettings_ = settings;
    sky_.describe(settings, environment_);
    environment_.ambient = ambient;
    return true;
}

Illumination Lighting::illuminate(ProbeBinding& binding, const ProbeStore& store,
                                  std::span<const glsl::ProbeRecord> records, Blend blend) const {
    std::vector<Region> regions = reachesOf(records, blend);
    if (regions != binding.regions) {
        const CellLists lists = listByCell(regions, cellBudget);
        gpu::refill(binding.gridWords, device_, "probe grid", std::as_bytes(std::span(lists.words)),
                    vk::Format::eR32Uint);
        binding.grid = lists.grid;
        binding.regions = std::move(regions);
    }
    if (binding.set.size() == 0) {
        binding.set = gpu::Buffer(device_, "probe set", sizeof(glsl::ProbeSet), gpu::Memory::shared);
        binding.environment = gpu::Buffer(device_, "environment", sizeof(glsl::Environment), gpu::Memory::shared);
    }
    auto& set = *binding.set.mapped<glsl::ProbeSet>();
    set.count = static_cast<int>(records.size());
    set.resolution = store.resolution;
    set.mipCount = store.cubes.shape().mips;
    set.probes[0] = {.halfSize = vec3(1)};  // The sky's step reads it even in an empty set.
    std::copy(records.begin(), records.end(), set.probes);

    glsl::Environment environment = environment_;
    environment.probeGrid = binding.grid;
    environment.perIrradianceTexel = 1.0f / vec4(store.irradiance.shape().size, 1);
    lights_.describe(environment);
    *binding.environment.mapped<glsl::Environment>() = environment;

    // A software driver copies all that is bound, at each change of material.
    const size_t used =
        offsetof(glsl::ProbeSet, probes) + std::max<size_t>(records.size(), 1) * sizeof(glsl::ProbeRecord);
    Illumination illumination{.environment = binding.environment,
                              .probeSet = {binding.set, 0, used},
                              .probeGrid = binding.gridWords,
                              .cubes = {store.cubes.view(), *trilinear_},
                              .planes = store.planes.view(),
                              .irradiance = {store.irradiance.view(), *linear_},
                              .splitSum = {splitSum_.view(), *linear_},
                              .sky = {sky_.image().view(), *panorama_}};
    lights_.describe(illumination);
    return illumination;
}

}  // namespace mirrorbox
