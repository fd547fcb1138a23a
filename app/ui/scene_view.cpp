#include "app/ui/scene_view.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/editor/cube_relay.h"
#include "engine/gpu/failure.h"

namespace mirrorbox {
namespace {

constexpr float calmSeconds = 0.25f;
constexpr float bandSeconds = 0.12f;
constexpr size_t historyLength = 120;

/// Returns whether that changed it.
template <typename Value>
bool replace(Value& variable, const Value& value) {
    return std::exchange(variable, value) != value;
}

Frame paced(Frame frame, const Pacer& pacer) {
    if (!pacer.reduced()) return frame;
    frame.size = glm::max(ivec2(vec2(frame.size) * pacer.scale()), 1);
    frame.msaa = 1;
    return frame;
}

}  // namespace

SceneView::SceneView(gpu::Device& device, std::string deviceName, bool software, const Wake& wake)
    : device_(device),
      software_(software),
      steering_(software ? 80 : 40, software),
      watching_(software ? 300 : 50, software),
      preparer_(wake) {
    report_.device = std::move(deviceName);
}

void SceneView::refresh(Editor& editor, bool handsOn, const std::optional<CubeRequest>& cube) {
    nextWork_ = infinity;
    if (!editor.open) return;
    try {
        if (prepare(editor)) update(editor, handsOn, cube);
    } catch (const std::exception& failure) {
        renderer_.reset();
        picture_ = cube_ = {};
        report_ = {.device = report_.device};
        failedAt_ = editor.history().revision();
        editor.notices.warn(
            fmt::format("Cannot draw: {}. Your edits are kept, and the next one tries again.", gpu::explain(failure)));
        nextWork_ = 0;
    }
    if (failedAt_ && editor.cubes) editor.task.cancel();
}

/// Returns whether there is a renderer for the scene.
bool SceneView::prepare(Editor& editor) {
    const bool retry = failedAt_ && failedAt_ != editor.history().revision() && !editor.history().previewing();
    if (replace(scene_, editor.stage().scene()) || retry) startPreparing(editor);
    if (preparer_.poll()) editor.notices.resolve("Cannot draw");
    report_.preparing = preparer_.busy() ? &preparer_.progress() : nullptr;
    return renderer_ && !preparer_.busy();
}

// Uploading, and the first bake and frame, which compile the shaders, take seconds on a slow device.
void SceneView::startPreparing(Editor& editor) {
    failedAt_.reset();
    report_ = {.device = report_.device};
    // A scene that is only being reloaded keeps its picture meanwhile.
    if (replace<const OpenScene*>(open_, editor.open.get())) {
        picture_ = cube_ = {};
        renderer_.reset();
    }
    preparer_.start([this, level = editor.stage().level(), pose = editor.stage().pose(),
                     shading = editor.settings.look.shading,
                     frame = paced(editor.frame(), steering_)](Progress& progress) {
        mirrorbox::report(&progress, "Sending the scene to the graphics device", 0.1f);
        const auto renderer = std::make_shared<Renderer>(device_, level.scene);
        mirrorbox::report(&progress, "Lighting the scene", 0.4f);
        renderer->setSky(level.sky);
        renderer->setPose(pose);
        renderer->setDocument(level.document);
        renderer->setCaptureShading(shading);
        renderer->bakeFor(0);
        mirrorbox::report(&progress, "Drawing the first picture", 0.8f);
        return Worker::Finish([this, renderer, picture = renderer->draw(frame)] {
            renderer_ = renderer;
            cube_ = {};
            sky_.reset();
            revision_ = poseRevision_ = 0;
            show(picture, true);
        });
    });
}

/// Returns whether the user changed anything.
bool SceneView::follow(Editor& editor) {
    LevelStage& stage = editor.stage();
    const bool edited = replace(revision_, editor.history().revision());
    const bool posed = replace(poseRevision_, stage.poseRevision());
    const bool newSky = replace(sky_, stage.sky());
    if (newSky) renderer_->setSky(sky_);
    if (posed) renderer_->setPose(stage.pose());
    if (edited) renderer_->setDocument(stage.document());
    renderer_->setCaptureShading(editor.settings.look.shading);
    outdated_ |= posed;
    // With nothing moving, a live probe would capture the same cube for ever. It gets one capture for the last move.
    const bool moving = std::exchange(playing_, stage.playing());
    if (!playing_ && (moving || posed)) {
        for (int i = 0; i < std::ssize(stage.document().probes); ++i) {
            if (stage.document().probes[i].live) renderer_->invalidate(i);
        }
    }
    return edited || newSky || (posed && !playing_);
}

void SceneView::bake(Editor& editor, bool steered, bool cameraMoved) {
    const auto look = [&] {
        report_.bake = renderer_->bakeStatus();
        report_.baking = std::ranges::count(report_.bake.stale, true) > 0;
    };
    look();
    if ((report_.baking || (report_.bake.busy && playing_)) && !(software_ && cameraMoved)) {
        const double budget = software_ ? (steered ? 20 : 120) : (steered ? steeredBakeBudget : 8);
        if (renderer_->bakeFor(budget, editor.history().active())) {
            outdated_ = true;
            cubeDrawn_.reset();
        }
        report_.bakeTimes = renderer_->bakeTimes();
        look();
    }
    const std::optional<int> wanted = editor.cubes ? editor.cubes->wanted() : std::nullopt;
    if (wanted && !report_.baking) editor.cubes->deliver(renderer_->readProbe(*wanted));
}

void SceneView::update(Editor& editor, bool handsOn, const std::optional<CubeRequest>& cube) {
    const Clock::time_point start = Clock::now();
    Frame frame = editor.frame();
    // Holding the last map keeps a new one from having the same address.
    const std::shared_ptr<const ByteImage> lastMap =
        std::exchange(errorMap_, editor.open->analysis.errorMap(frame.camera));
    frame.errorMap = errorMap_.get();
    const bool cameraMoved = frame.camera != frame_.camera;
    const bool changed = follow(editor) || frame != frame_;
    frame_ = frame;
    if (changed) steeredAt_ = start;
    const float unrest = calmSeconds - secondsSince(steeredAt_);
    const bool wasBaking = report_.baking;
    bake(editor, handsOn || unrest > 0, cameraMoved || (handsOn && !editor.history().previewing()));

    const bool still = !report_.baking && !playing_;
    if (changed || outdated_ || !still) refinedRows_ = 0;
    if (changed) {
        draw(frame, steering_);
    } else if (still && (outdated_ || rough_)) {
        if (!steering_.reduced() || unrest <= 0) refine(frame);
    } else if (playing_ || ((outdated_ || (rough_ && !watched_)) && secondsSince(drawnAt_) > 2 * drawSeconds_)) {
        draw(frame, handsOn ? steering_ : watching_);
    }
    if (cube && cube != cubeDrawn_) cube_ = renderer_->drawUnfoldedCube(cube->probe, cube->mip, cube->faceSize);
    cubeDrawn_ = cube;

    if (drawnAt_ > start || wasBaking || refinedRows_ > 0) report_.history.push_back(1000 * secondsSince(start));
    if (report_.history.size() > historyLength) report_.history.erase(report_.history.begin());
    report_.mipCount = renderer_->mipCount();
    report_.probeBytes = renderer_->probeBytes();
    if (outdated_ || rough_) nextWork_ = steering_.reduced() ? glm::max(unrest, 0.0f) : 0;
    if (!still) nextWork_ = 0;
}

void SceneView::draw(Frame frame, Pacer& pacer) {
    const bool reduced = pacer.reduced();
    frame = paced(frame, pacer);
    const float elapsed = glm::min(secondsSince(drawnAt_), 0.02f + 2 * drawSeconds_);
    frame.adaptation = 1 - std::exp(-5 * elapsed);
    const Clock::time_point start = Clock::now();
    const Picture picture = renderer_->draw(frame);
    drawSeconds_ = secondsSince(start);
    pacer.record(1000 * drawSeconds_);
    show(picture, reduced);
    watched_ = &pacer == &watching_;
}

// Where frames are cheap, the exposure eases in. Elsewhere it jumps, and the frame is drawn in bands, between which
// the window answers.
void SceneView::refine(Frame frame) {
    if (!steering_.reduced()) return draw(frame, steering_);
    const int end = glm::min(refinedRows_ + bandRows_, frame.size.y);
    const Clock::time_point start = Clock::now();
    const Picture picture = renderer_->drawRows(frame, refinedRows_, end);
    if (refinedRows_ > 0 && end < frame.size.y) {
        // Each band pays for all the vertices again, so thin ones would only add to the wait.
        const float rows = static_cast<float>(bandRows_) * glm::min(bandSeconds / secondsSince(start), 2.0f);
        bandRows_ = glm::clamp(static_cast<int>(rows), frame.size.y / 16 + 1, frame.size.y / 3 + 1);
    }
    outdated_ = false;
    rough_ = true;
    refinedRows_ = end;
    if (end == frame.size.y) show(picture, false);
}

void SceneView::show(const Picture& picture, bool reduced) {
    picture_ = picture;
    drawnAt_ = Clock::now();
    outdated_ = watched_ = false;
    rough_ = reduced || !renderer_->exposureSettled();
    refinedRows_ = 0;
    cubeDrawn_.reset();
    report_.size = picture.size;
    report_.frameTimes = renderer_->frameTimes();
}

}  // namespace mirrorbox
