#include "engine/render/forward_pass.h"

#include <tbb/parallel_for.h>

#include <set>

#include "shaders/spirv.h"

namespace mirrorbox {
namespace {

static_assert(int(View::error) == glsl::viewError && int(View::mirror) == glsl::viewMirror);

constexpr uint32_t firstMaterialBinding = 11;
constexpr uint32_t ballVertices = 32 * 16 * 6;  // See ball.vert.
constexpr int seeThroughFeatures = glsl::featureBlend | glsl::featureTransmission;

std::vector<vk::DescriptorType> bindings() {
    using namespace gpu;
    std::vector<vk::DescriptorType> types{uniforms,    uniforms,    texelBuffer, sampled, storageImage, sampled,
                                          texelBuffer, texelBuffer, sampled,     sampled, sampled,      uniforms};
    types.insert(types.end(), mapCount, sampled);
    return types;
}

glsl::ViewConstants constantsOf(const Shot& shot) {
    glsl::ViewConstants constants = shot.viewpoint.constants();
    constants.capture = shot.capture ? 1 : 0;
    return constants;
}

}  // namespace

ForwardPass::ForwardPass(gpu::Device& device, const Stage& stage)
    : device_(device), stage_(stage), layout_(device, vk::PipelineBindPoint::eGraphics, bindings()) {}

// What cannot change the picture is left out of a key, so that few pipelines are compiled.
ForwardPass::Key ForwardPass::colorKey(int material, Look look, int samples) const {
    int features = stage_.materials.features()[material];
    if ((features & glsl::featureTransmission) == 0) features &= ~glsl::featureMask;
    if (look.view == View::mirror) {
        features = (features & seeThroughFeatures) | glsl::featureGlossy;
    } else if (!showsRadiance(look.view) && look.view != View::normals && look.view != View::roughness) {
        features &= seeThroughFeatures;
    }
    if (showsRadiance(look.view) && (features & glsl::featureUnlit) != 0)
        return {Kind::color, samples, features, {{}, look.view}};
    if (showsRadiance(look.view)) features |= lightFeatures_;
    if (look.shading.lod != Lod::explicitMip) features &= ~glsl::featureMatte;
    if (look.shading.parallax != Parallax::depth) features &= ~glsl::featureGlossy;
    return {Kind::color, samples, features, look};
}

ForwardPass::Key ForwardPass::depthKey(int material, Kind kind, int samples) const {
    const int features = stage_.materials.features()[material];
    constexpr int holes = glsl::featureMask | glsl::featureBlend;
    return {kind, samples, (features & holes) != 0 ? features & (holes | 1) : 0};
}

vk::raii::Pipeline ForwardPass::compile(const Key& key) const {
    const Shading& shading = key.look.shading;
    gpu::GraphicsRecipe recipe{.name = "forward",
                               .constants = {key.features, int(key.look.view), int(shading.tier), int(shading.lod),
                                             int(shading.blend), int(shading.parallax), key.samples},
                               .color = radianceFormat,
                               .depth = depthFormat,
                               .samples = key.samples,
                               .depthTest = vk::CompareOp::eGreaterOrEqual,
                               .depthWrite = true};
    if (key.kind == Kind::color) {
        MeshBuffers::describe(recipe, false);
        recipe.fragment = spirv::forward_frag;
        const bool seeThrough = (key.features & seeThroughFeatures) != 0;
        recipe.transmits = seeThrough && (key.look.view == View::shaded || key.look.view == View::reflections);
        recipe.depthWrite = seeThrough && !recipe.transmits;
        if (!seeThrough) recipe.depthTest = vk::CompareOp::eEqual;
    } else if (key.kind == Kind::sky) {
        recipe.vertex = spirv::screen_vert;
        recipe.fragment = spirv::sky_frag;
        recipe.depthWrite = false;
    } else if (key.kind == Kind::ball) {
        recipe.vertex = spirv::ball_vert;
        recipe.fragment = spirv::ball_frag;
    } else {
        const bool masked = key.features != 0;
        MeshBuffers::describe(recipe, !masked);
        if (key.kind == Kind::planes) {
            recipe.fragment = masked ? spirv::masked_plane_frag : spirv::plane_frag;
            recipe.color = planeFormat;
        } else {
            recipe.fragment = masked ? spirv::masked_frag : gpu::Spirv();
            recipe.color = vk::Format::eUndefined;
        }
    }
    return gpu::makePipeline(device_, layout_, recipe);
}

vk::Pipeline ForwardPass::pipeline(const Key& key) {
    auto found = pipelines_.find(key);
    if (found == pipelines_.end()) found = pipelines_.emplace(key, compile(key)).first;
    return *found->second;
}

void ForwardPass::prepare(Look look, int samples, int lightFeatures) {
    if (device_.isSoftware()) return;  // It compiles at the first draw, whatever is done here.
    lightFeatures_ = lightFeatures;
    std::set<Key> wanted;
    for (size_t material = 0; material < stage_.materials.features().size(); ++material) {
        const Key key = colorKey(static_cast<int>(material), look, samples);
        if (!pipelines_.contains(key)) wanted.insert(key);
    }
    std::vector<std::pair<Key, vk::raii::Pipeline>> made;
    made.reserve(wanted.size());
    for (const Key& key : wanted) made.emplace_back(key, nullptr);
    tbb::parallel_for(size_t{0}, made.size(), [&](size_t i) { made[i].second = compile(made[i].first); });
    pipelines_.insert(std::make_move_iterator(made.begin()), std::make_move_iterator(made.end()));
}

void ForwardPass::bind(const gpu::Commands& commands, const Illumination& illumination) {
    const Illumination& i = illumination;
    layout_.bind(commands, {i.environment, i.probeSet, i.probeGrid, i.cubes, i.planes, i.irradiance, i.lightGrid,
                            i.lights, i.shadows, i.splitSum, i.sky});
    lightFeatures_ = illumination.lightFeatures;
}

void ForwardPass::drawMeshes(const gpu::Commands& commands, const Shot& shot, std::span<const Draw> draws,
                             bool bothSides, const std::function<Key(int)>& keyOf) {
    stage_.meshes.bind(commands);
    const Draw* last = nullptr;
    vk::Pipeline bound;
    const Materials::Descriptors* described = nullptr;
    for (const Draw& draw : draws) {
        if (last == nullptr || draw.material != last->material) {
            const Key key = keyOf(draw.material);
            if (const vk::Pipeline next = pipeline(key); next != bound) {
                commands.bindPipeline(vk::PipelineBindPoint::eGraphics, bound = next);
            }
            if (key.kind == Kind::color || key.features != 0) {
                const Materials::Descriptors& wanted = stage_.materials.descriptors(draw.material);
                uint32_t count = wanted.size();
                while (described && count > 1 && wanted[count - 1].image == (*described)[count - 1].image) --count;
                layout_.bind(commands, {count, wanted.data()}, firstMaterialBinding);
                described = &wanted;
            }
        }
        const auto sidesOf = [&](const Draw& d) {
            return std::pair(bothSides || stage_.geometry.scene().materials[d.material].doubleSided, d.mirrored);
        };
        if (last == nullptr || sidesOf(draw) != sidesOf(*last)) {
            commands.setCullMode(sidesOf(draw).first ? vk::CullModeFlagBits::eNone : vk::CullModeFlagBits::eBack);
            commands.setFrontFace(draw.mirrored != shot.viewpoint.mirrored ? vk::FrontFace::eClockwise
                                                                           : vk::FrontFace::eCounterClockwise);
        }
        commands.drawIndexed(draw.indexCount, draw.instanceCount, draw.firstIndex, draw.firstVertex,
                             draw.firstInstance);
        last = &draw;
    }
}

void ForwardPass::drawDepth(const gpu::Commands& commands, const Shot& shot) {
    layout_.push(commands, constantsOf(shot));
    drawMeshes(commands, shot, shot.draws->nearFirst, false, [&](int material) {
        return depthKey(material, shot.capture ? Kind::planes : Kind::depth, shot.samples);
    });
}

void ForwardPass::drawDensePlanes(const gpu::Commands& commands, const Shot& shot) {
    layout_.push(commands, constantsOf(shot));
    drawMeshes(commands, shot, shot.draws->dense, false,
               [&](int material) { return depthKey(material, Kind::planes, 1); });
}

void ForwardPass::drawShadow(const gpu::Commands& commands, const Shot& shot) {
    layout_.push(commands, constantsOf(shot));
    drawMeshes(commands, shot, shot.draws->opaque, true,
               [&](int material) { return depthKey(material, Kind::depth, 1); });
}

void ForwardPass::drawColor(const gpu::Commands& commands, const Shot& shot, Look look,
                            std::span<const ChromeBall> balls) {
    glsl::ViewConstants constants = constantsOf(shot);
    layout_.push(commands, constants);
    const auto keyOf = [&](int material) { return colorKey(material, look, shot.samples); };
    drawMeshes(commands, shot, shot.draws->opaque, false, keyOf);
    if (showsRadiance(look.view)) {
        if (!shot.draws->skyHidden) gpu::drawScreen(commands, pipeline({Kind::sky, shot.samples}));
        for (const ChromeBall& ball : balls) {
            constants.ball = vec4(ball.center, ball.radius);
            constants.cube = ball.cube;
            layout_.push(commands, constants);
            commands.bindPipeline(vk::PipelineBindPoint::eGraphics, pipeline({Kind::ball, shot.samples}));
            commands.setCullMode(vk::CullModeFlagBits::eBack);
            commands.setFrontFace(vk::FrontFace::eCounterClockwise);
            commands.draw(ballVertices, 1, 0, 0);
        }
    }
    drawMeshes(commands, shot, shot.draws->seeThrough, false, keyOf);
}

}  // namespace mirrorbox
