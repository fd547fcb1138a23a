#include "engine/render/lights.h"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace mirrorbox {
namespace {

constexpr int atlasSize = glsl::shadowAtlasSize;
constexpr int cellBudget = 16384;

vk::raii::Sampler comparisonSampler(const gpu::Device& device) {
    constexpr auto clamp = vk::SamplerAddressMode::eClampToEdge;
    return device.handle().createSampler({.magFilter = vk::Filter::eLinear,
                                          .minFilter = vk::Filter::eLinear,
                                          .addressModeU = clamp,
                                          .addressModeV = clamp,
                                          .compareEnable = true,
                                          .compareOp = vk::CompareOp::eGreaterOrEqual});
}

/// A bulb or a shade that is modelled around a light is not meant to put it out.
bool houses(const PlacedInstance& instance, vec3 light, const Geometry& geometry) {
    const Material& material = geometry.scene().materials[instance.material];
    const bool glows = largest(material.emissive) > 0 || material.unlit;
    return overlap(instance.bounds, {light, light}) &&
           largest(instance.bounds.size()) < (glows ? 0.25f : 0.05f) * largest(geometry.bounds().size());
}

bool coneReachesFace(const LightSource& source, vec3 faceAxis) {
    if (source.coneScale == 0) return true;
    constexpr float toCorner = 1.0f;  // Radians from a face's middle, border included.
    const auto angle = [](float cosine) { return glm::acos(glm::clamp(cosine, -1.0f, 1.0f)); };
    return angle(glm::dot(source.direction, faceAxis)) < angle(-source.coneOffset / source.coneScale) + toCorner;
}

}  // namespace

Lights::Lights(gpu::Device& device) : device_(device), comparison_(comparisonSampler(device)) {
    layOut({});
    upload(0);
}

void Lights::layOut(std::span<const LightSource> sources) {
    const auto suns =
        static_cast<int>(std::count_if(sources.begin(), sources.end(), [](auto& s) { return s.directional; }));
    const int tiles = 6 * (static_cast<int>(sources.size()) - suns);
    const auto tilesPerLayer = [&] { return atlasSize / tile_ * (atlasSize / tile_); };
    for (tile_ = 512; tile_ > 64 && tiles > 6 * tilesPerLayer();) tile_ /= 2;
    int nextLayer = 0;
    int nextTile = 2 * suns * tilesPerLayer();
    slots_.clear();
    for (const LightSource& source : sources) {
        // Its intensity stays 0 until its shadows are drawn.
        slots_.push_back(
            {.source = {.directional = source.directional}, .first = source.directional ? nextLayer : nextTile});
        source.directional ? nextLayer += 2 : nextTile += 6;
    }
    const int layers = std::max((nextTile + tilesPerLayer() - 1) / tilesPerLayer(), 1);
    layers_.clear();
    device_.run([&](const gpu::Commands& commands) {
        atlas_ =
            gpu::Texture(device_, commands, "shadows",
                         {.format = depthFormat,
                          .size = sources.empty() ? ivec3(1) : ivec3(atlasSize, atlasSize, 1),
                          .usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eDepthStencilAttachment,
                          .type = vk::ImageViewType::e2DArray,
                          .layers = layers});
    });
    for (int i = 0; i < layers; ++i) layers_.push_back(atlas_.partView(device_, vk::ImageViewType::e2D, 1, i, 1));
}

std::vector<Lights::ShadowMap> Lights::planShadows(Slot& slot, const Geometry& geometry) const {
    const LightSource& source = slot.source;
    std::vector<ShadowMap> maps;
    if (source.directional) {
        slot.sun = fitSunShadow(geometry, source.direction);
        slot.lit = {vec3(-infinity), vec3(infinity)};
        for (int coarse = 0; coarse <= (slot.sun.needsCoarse() ? 1 : 0); ++coarse) {
            const Viewpoint viewpoint = slot.sun.viewpoint(source.direction, coarse != 0);
            maps.push_back({viewpoint, cull(geometry, viewpoint), slot.first + coarse});
        }
        return maps;
    }
    const CullOptions options{.skip = [&](const PlacedInstance& i) { return houses(i, source.position, geometry); },
                              .backFacesDrawn = true,
                              .range = source.range};
    Bounds seen{source.position - source.radius, source.position + source.radius};
    const int across = atlasSize / tile_;
    for (int face = 0; face < 6; ++face) {
        const Viewpoint viewpoint =
            cubeFaceViewpoint(source.position, face, tile_, geometry.near(), glsl::shadowBorder);
        const int tile = slot.first + face;
        maps.push_back({viewpoint,
                        coneReachesFace(source, viewpoint.forward) ? cull(geometry, viewpoint, options) : DrawList(),
                        tile / (across * across), ivec2(tile % across, tile / across % across) * tile_});
        seen.add(maps.back().draws.seen);
    }
    slot.lit = {glm::max(seen.low, source.position - source.range),
                glm::min(seen.high, source.position + source.range)};
    return maps;
}

void Lights::upload(float near) {
    std::vector<vec4> texels;
    std::vector<Region> regions;
    features_ = 0;
    for (const Slot& slot : slots_) {
        const LightSource& s = slot.source;
        const vec4 power(s.intensity, s.radius);
        const vec4 aim(s.direction, s.coneScale);
        if (s.directional) {
            const SunShadow& sun = slot.sun;
            const std::array record{
                vec4(sun.center, -1), power, aim,
                vec4(1 / sun.fineHalfWidth, slot.first, 1 / sun.coarseHalfWidth, 1 / sun.depthRange)};
            if (slot.first == 0) {
                sun_ = record;
                features_ |= glsl::featureSun;
            } else {
                texels.insert(texels.end(), record.begin(), record.end());
                regions.push_back({.reach = infinity});
            }
        } else {
            texels.insert(texels.end(), {vec4(s.position, 1 / (s.range * s.range)), power, aim,
                                         vec4(s.coneOffset, slot.first, near, 0)});
            const vec3 size = slot.lit.size();
            const bool sphereIsSmaller = 4.2f * s.range * s.range * s.range < size.x * size.y * size.z;
            regions.push_back(sphereIsSmaller
                                  ? Region{.center = s.position, .reach = s.range}
                                  : Region{.center = slot.lit.center(), .halfSize = size / 2.0f, .reach = near});
        }
    }
    if (!regions.empty()) features_ |= glsl::featureLamps;
    const CellLists lists = listByCell(regions, cellBudget);
    grid_ = lists.grid;
    gpu::refill(records_, device_, "lights", std::as_bytes(std::span(texels)), vk::Format::eR32G32B32A32Sfloat);
    gpu::refill(gridWords_, device_, "light grid", std::as_bytes(std::span(lists.words)), vk::Format::eR32Uint);
}

std::vector<Bounds> Lights::update(std::vector<LightSource> sources, std::span<const Bounds> moved,
                                   const Geometry& geometry, ForwardPass& forward, gpu::Timer& timer) {
    std::vector<Bounds> changed;
    const auto sameKind = [](const LightSource& a, const Slot& b) { return a.directional == b.source.directional; };
    if (!std::equal(sources.begin(), sources.end(), slots_.begin(), slots_.end(), sameKind)) {
        for (const Slot& slot : slots_) changed.push_back(slot.lit);
        layOut(sources);
    }
    std::vector<Slot*> stale;
    for (size_t i = 0; i < slots_.size(); ++i) {
        Slot& slot = slots_[i];
        const bool shadowsMoved =
            std::any_of(moved.begin(), moved.end(), [&](auto& space) { return overlap(space, slot.lit); });
        if (slot.source == sources[i] && !shadowsMoved) continue;
        changed.push_back(slot.lit);
        slot.source = sources[i];
        stale.push_back(&slot);
    }
    if (changed.empty()) return changed;

    std::vector<std::vector<ShadowMap>> plans(stale.size());
    tbb::parallel_for(size_t{0}, stale.size(), [&](size_t i) { plans[i] = planShadows(*stale[i], geometry); });
    for (const Slot* slot : stale) changed.push_back(slot->lit);
    upload(geometry.near());
    timer.run([&](const gpu::Commands& commands) {
        for (const std::vector<ShadowMap>& plan : plans) {
            for (const ShadowMap& map : plan) {
                gpu::beginRendering(
                    commands,
                    {.area = {map.corner, map.viewpoint.size}, .depth = *layers_[map.layer], .clearDepth = true});
                forward.drawShadow(commands, {.viewpoint = map.viewpoint, .draws = &map.draws});
                commands.endRendering();
                gpu::barrier(commands);
            }
        }
        timer.lap(commands, "shadows");
    });
    return changed;
}

void Lights::describe(glsl::Environment& environment) const {
    environment.lightGrid = grid_;
    std::ranges::copy(sun_, environment.sunLight);
    environment.shadowTile = static_cast<float>(tile_) / atlasSize;
}

void Lights::describe(Illumination& illumination) const {
    illumination.lightGrid = gridWords_;
    illumination.lights = records_;
    illumination.shadows = {atlas_.view(), *comparison_};
    illumination.lightFeatures = features_;
}

}  // namespace mirrorbox
