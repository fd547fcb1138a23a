#include "engine/render/renderer.h"

#include <algorithm>

#include "engine/render/baker.h"
#include "engine/render/display_pass.h"
#include "engine/render/frame_targets.h"

namespace mirrorbox {
namespace {

std::vector<PassTime> timesOf(const gpu::Timer& timer) {
    std::vector<PassTime> times;
    for (const auto& [name, milliseconds] : timer.totals()) times.push_back({name, milliseconds});
    return times;
}

std::vector<Pane> panesOf(const Frame& frame) {
    const int line =
        frame.split ? static_cast<int>(glm::clamp(frame.split->position, 0.0f, 1.0f) * float(frame.size.x)) : 0;
    std::vector<Pane> panes;
    if (line > 0) panes.push_back({{{0, 0}, {line, frame.size.y}}, frame.split->left});
    if (line < frame.size.x) panes.push_back({{{line, 0}, {frame.size.x - line, frame.size.y}}, frame.look});
    return panes;
}

std::vector<ChromeBall> ballsOf(std::span<const glsl::ProbeRecord> records, const Camera& camera) {
    std::vector<ChromeBall> balls;
    for (const glsl::ProbeRecord& record : records)
        balls.push_back(
            {record.capture, chromeBallRadius(2.0f * record.halfSize, record.capture, camera), record.cube});
    return balls;
}

Picture pictureOf(const gpu::Texture& texture) {
    return {static_cast<VkImage>(texture.handle()), texture.shape().size};
}

}  // namespace

struct Renderer::State {
    State(gpu::Device& onDevice, const std::shared_ptr<const Scene>& scene)
        : device(onDevice),
          frameTimer(device),
          bakeTimer(device),
          stage(device, scene),
          forward(device, stage),
          lighting(device),
          baker(device, stage.geometry, forward, lighting, bakeTimer),
          display(device),
          pose(restPose(*scene)) {}

    void setProbes(const ProbeDocument& from) {
        const Scene& scene = stage.geometry.scene();
        baker.setProbes(worldProbes(from, scene, pose),
                        {from.resolution, from.bounces, nodesUnder(scene, from.exclude)});
    }

    /// Brings the sky, the lights and the shadows up to date, and tells the baker what that changed.
    void relight() {
        if (!lightsStale) return;
        if (lighting.setSky(sky, document.sky, document.ambient)) baker.skyChanged();
        std::vector<LightSource> sources = gatherLights(stage.geometry, pose, document.lamps, lighting.sun());
        for (const Bounds& where :
             lighting.lights().update(std::move(sources), moved, stage.geometry, forward, bakeTimer)) {
            baker.lightChanged(where);
        }
        moved.clear();
        lightsStale = false;
    }

    void drawScene(const gpu::Commands& commands, const Shot& shot, std::span<const Pane> panes,
                   std::span<const Illumination> illuminations, std::span<const ChromeBall> balls, int first, int end);

    gpu::Device& device;
    gpu::Timer frameTimer;
    gpu::Timer bakeTimer;
    Stage stage;
    ForwardPass forward;
    Lighting lighting;
    Baker baker;
    DisplayPass display;
    std::array<ProbeBinding, 2> bindings;  ///< One a pane.
    std::optional<FrameTargets> targets;
    std::optional<FrameTargets> spareTargets;  ///< Of the size before, as the editor switches between two.
    gpu::Texture unfolded;

    Pose pose;
    std::shared_ptr<const Sky> sky;
    ProbeDocument document{.resolution = limits::minResolution, .bounces = 1};
    std::vector<Bounds> moved;  ///< Since the shadows were drawn.
    bool lightsStale = true;
};

void Renderer::State::drawScene(const gpu::Commands& commands, const Shot& shot, std::span<const Pane> panes,
                                std::span<const Illumination> illuminations, std::span<const ChromeBall> balls,
                                int first, int end) {
    const gpu::Area area{.size = targets->size};
    if (first == 0) {
        forward.bind(commands, illuminations.front());
        gpu::beginRendering(commands, {.area = area, .depth = targets->depth.view(), .clearDepth = true});
        forward.drawDepth(commands, shot);
        commands.endRendering();
        gpu::barrier(commands);
        frameTimer.lap(commands, "depth");
    }

    // Clearing takes some GPUs as long as drawing does, and the sky fills whatever the surfaces leave.
    const bool skyFills =
        !shot.draws->skyHidden && end == area.size.y &&
        std::all_of(panes.begin(), panes.end(), [](auto& pane) { return showsRadiance(pane.look.view); });
    gpu::beginRendering(commands,
                        {.area = area,
                         .color = targets->samples > 1 ? targets->multisampled.view() : targets->radiance.view(),
                         .depth = targets->depth.view(),
                         .clearColor = first == 0 && !skyFills});
    for (size_t i = 0; i < panes.size(); ++i) {
        const gpu::Area& pane = panes[i].area;
        commands.setScissor(0, gpu::Area{{pane.offset.x, first}, {pane.size.x, end - first}}.rect());
        forward.bind(commands, illuminations[i]);
        forward.drawColor(commands, shot, panes[i].look, balls);
    }
    commands.endRendering();
    gpu::barrier(commands);
    frameTimer.lap(commands, "forward");
}

Renderer::Renderer(gpu::Device& device, const std::shared_ptr<const Scene>& scene)
    : state_(std::make_unique<State>(device, scene)) {}

Renderer::~Renderer() = default;

void Renderer::setPose(const Pose& pose) {
    State& s = *state_;
    if (pose == s.pose) return;
    s.pose = pose;
    for (const Bounds& where : s.stage.geometry.setPose(pose)) {
        s.baker.geometryMoved(where);
        s.moved.push_back(where);
    }
    s.stage.meshes.updateInstances(s.stage.geometry);
    s.setProbes(s.document);
    s.lightsStale = true;
}

void Renderer::setSky(std::shared_ptr<const Sky> sky) {
    if (sky != state_->sky) state_->lightsStale = true;
    state_->sky = std::move(sky);
}

void Renderer::setDocument(const ProbeDocument& document) {
    State& s = *state_;
    if (document == s.document) return;
    s.setProbes(document);
    s.document = document;
    s.lightsStale = true;
}

void Renderer::setCaptureShading(Shading shading) {
    state_->baker.setShading(shading);
}

void Renderer::invalidate(int probe) {
    for (int i = 0; i < static_cast<int>(state_->document.probes.size()); ++i) {
        if (probe < 0 || i == probe) state_->baker.invalidate(i);
    }
}

void Renderer::bake() {
    state_->bakeTimer.reset();
    state_->relight();
    state_->baker.bake();
}

bool Renderer::bakeFor(double milliseconds, int first) {
    state_->relight();
    if (state_->baker.status().busy) state_->bakeTimer.reset();
    return state_->baker.bakeFor(milliseconds, first);
}

BakeStatus Renderer::bakeStatus() const {
    state_->relight();
    return state_->baker.status();
}

Picture Renderer::drawRows(const Frame& frame, int first, int end) {
    State& s = *state_;
    s.relight();
    s.baker.refreshSky();
    const auto fits = [&] { return s.targets && s.targets->size == frame.size && s.targets->samples == frame.msaa; };
    if (!fits()) std::swap(s.targets, s.spareTargets);
    if (!fits()) s.targets.emplace(s.device, frame.size, frame.msaa);
    if (end == frame.size.y) s.display.prepare(frame);

    std::vector<glsl::ProbeRecord> records = s.baker.servingRecords();
    if (frame.solo >= 0)
        std::erase_if(records, [&](const glsl::ProbeRecord& record) { return record.cube != frame.solo; });
    const std::vector<Pane> panes = panesOf(frame);
    std::vector<Illumination> illuminations;
    for (const Pane& pane : panes) {
        illuminations.push_back(
            s.lighting.illuminate(s.bindings[illuminations.size()], s.baker.store(), records, pane.look.shading.blend));
        s.forward.prepare(pane.look, frame.msaa, illuminations.back().lightFeatures);
    }

    const Viewpoint viewpoint = cameraViewpoint(frame.camera, frame.size);
    const DrawList draws = cull(s.stage.geometry, first == 0 ? viewpoint : bandOf(viewpoint, first, end),
                                {.occlusionFrom = s.device.isSoftware() ? 0u : 500'000u});
    if (first == 0) s.frameTimer.reset();
    s.frameTimer.run([&](const gpu::Commands& commands) {
        s.drawScene(commands, {viewpoint, &draws, frame.msaa}, panes, illuminations,
                    frame.chromeBalls ? ballsOf(records, frame.camera) : std::vector<ChromeBall>(), first, end);
        if (end < frame.size.y) return;
        s.display.draw(commands, frame, panes, *s.targets);
        s.frameTimer.lap(commands, "display");
    });
    return pictureOf(s.targets->picture);
}

bool Renderer::exposureSettled() const {
    return state_->display.exposureSettled();
}

Picture Renderer::drawUnfoldedCube(int probe, float mip, int faceSize) {
    State& s = *state_;
    const ivec3 size(4 * faceSize, 3 * faceSize, 1);
    s.device.run([&](const gpu::Commands& commands) {
        if (s.unfolded.shape().size != size) {
            s.unfolded = gpu::Texture(
                s.device, commands, "unfolded cube",
                {displayFormat, size, vk::ImageUsageFlagBits::eColorAttachment | vk::ImageUsageFlagBits::eSampled});
        }
        s.display.drawUnfolded(commands, s.baker.store().cubes, probe + 1, mip, s.unfolded);
    });
    return pictureOf(s.unfolded);
}

int Renderer::mipCount() const {
    return state_->baker.store().cubes.shape().mips;
}

RadianceImage Renderer::readRadiance() {
    return state_->targets.value().readRadiance(state_->device);
}

ByteImage Renderer::readDisplay() {
    return state_->targets.value().readPicture(state_->device);
}

BakedProbe Renderer::readProbe(int probe) {
    return state_->baker.store().read(state_->device, probe);
}

std::vector<PassTime> Renderer::frameTimes() const {
    return timesOf(state_->frameTimer);
}

std::vector<PassTime> Renderer::bakeTimes() const {
    return timesOf(state_->bakeTimer);
}

size_t Renderer::probeBytes() const {
    return state_->baker.bytes();
}

}  // namespace mirrorbox
