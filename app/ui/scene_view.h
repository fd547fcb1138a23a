#pragma once

#include "app/editor/editor.h"
#include "app/editor/pacing.h"
#include "engine/render/renderer.h"

namespace mirrorbox {

/// What the panels show of the renderer's work.
struct RenderReport {
    std::string device;
    const Progress* preparing = nullptr;  ///< While the scene is on its way to the GPU.
    BakeStatus bake;
    bool baking = false;
    int mipCount = 1;
    ivec2 size{0};  ///< Of the last frame.
    size_t probeBytes = 0;
    std::vector<PassTime> frameTimes;
    std::vector<PassTime> bakeTimes;
    std::vector<float> history;  ///< Milliseconds of baking and drawing in each of the last frames that did either.
};

struct CubeRequest {
    int probe = 0;
    float mip = 0;
    int faceSize = 0;

    bool operator==(const CubeRequest&) const = default;
};

/// Keeps a picture of the editor's scene current: it bakes within a budget, draws only after a change, and lowers the
/// resolution while things move if the device is slow.
class SceneView {
public:
    SceneView(gpu::Device& device, std::string deviceName, bool software, const Wake& wake);

    /// `handsOn` says that a button or a flight key is down. A failure becomes a notice.
    void refresh(Editor& editor, bool handsOn, const std::optional<CubeRequest>& cube);
    /// In how many seconds refresh() has work, even if nothing changes.
    float nextWork() const { return nextWork_; }

    /// Their images are null if there is nothing to show.
    const Picture& picture() const { return picture_; }
    const Picture& cube() const { return cube_; }
    const RenderReport& report() const { return report_; }

private:
    bool prepare(Editor& editor);
    void startPreparing(Editor& editor);
    bool follow(Editor& editor);
    void bake(Editor& editor, bool steered, bool cameraMoved);
    void update(Editor& editor, bool handsOn, const std::optional<CubeRequest>& cube);
    void draw(Frame frame, Pacer& pacer);
    void refine(Frame frame);
    void show(const Picture& picture, bool reduced);

    gpu::Device& device_;
    bool software_;
    std::shared_ptr<Renderer> renderer_;
    const OpenScene* open_ = nullptr;
    std::shared_ptr<const Scene> scene_;
    std::optional<uint64_t> failedAt_;  ///< The revision of the document that could not be drawn.

    std::shared_ptr<const Sky> sky_;
    uint64_t revision_ = 0;
    uint64_t poseRevision_ = 0;
    Frame frame_;
    std::shared_ptr<const ByteImage> errorMap_;

    Picture picture_;
    Picture cube_;
    std::optional<CubeRequest> cubeDrawn_;
    bool outdated_ = false;  ///< The cubes or the pose have changed since the picture was drawn.
    bool rough_ = false;     ///< The picture is reduced, or its exposure has not settled.
    bool watched_ = false;   ///< It was drawn at the pace for watching a bake or an animation.
    bool playing_ = false;
    Clock::time_point steeredAt_;
    Clock::time_point drawnAt_;
    float drawSeconds_ = 0;
    int refinedRows_ = 0;  ///< Of the full-quality frame in progress.
    int bandRows_ = 64;
    float nextWork_ = infinity;
    Pacer steering_;
    Pacer watching_;
    RenderReport report_;
    Worker preparer_;
};

}  // namespace mirrorbox
