// Keeps the probes' cubes up to date.
#pragma once

#include "engine/render/bake_queue.h"
#include "engine/render/capture.h"
#include "engine/render/lighting.h"
#include "engine/render/renderer.h"

namespace mirrorbox {

struct BakeSettings {
    int resolution = 256;
    int passes = 1;
    std::vector<bool> excluded;  ///< For each node.

    bool operator==(const BakeSettings&) const = default;
};

class Baker {
public:
    Baker(gpu::Device& device, const Geometry& geometry, ForwardPass& forward, const Lighting& lighting,
          gpu::Timer& timer);

    /// `probes` come from worldProbes(). Throws, changing nothing, if the device cannot hold them.
    void setProbes(std::vector<Probe> probes, BakeSettings settings);
    void setShading(Shading shading);
    void skyChanged();
    void lightChanged(const Bounds& where);
    void geometryMoved(const Bounds& where);
    void invalidate(int probe);

    /// The sky's cubes are always made at once, and not a slice at a time.
    void refreshSky();
    void bake();
    bool bakeFor(double milliseconds, int first);
    BakeStatus status() const;

    /// Of the last pass.
    const ProbeStore& store() const { return *stores_.back(); }
    /// Those that have a cube, each with the capture point that its cube was taken from.
    std::vector<glsl::ProbeRecord> servingRecords() const;
    size_t bytes() const;

private:
    /// A step under way. It keeps what it began with, so that an edit cannot tear its cube.
    struct Job {
        BakeStep step;
        glsl::ProbeRecord record;
        std::shared_ptr<const Sight> sight;
        int nextSlice = 0;  ///< The six faces, then the filtering.
    };

    void resizeStores(std::span<const int> sources, const BakeSettings& settings);
    void markAll();
    bool shows(int viewer, int source) const;
    /// The first and the end of the records of a probe and its twins.
    std::pair<int, int> twinsOf(int probe) const;
    const CaptureTarget& targetFor(const ProbeStore& store);
    Illumination lightOfPass(int pass);
    Job begin(BakeStep step);
    /// Records the job's slices up to `end`.
    void advance(const gpu::Commands& commands, Job& job, int end);
    void runJobs(std::span<Job> jobs, int end);

    gpu::Device& device_;
    const Geometry& geometry_;
    ForwardPass& forward_;
    const Lighting& lighting_;
    gpu::Timer& timer_;
    CubeFilter filter_;
    BakeQueue queue_;

    BakeSettings settings_;
    Shading shading_{.parallax = Parallax::box};
    std::vector<Probe> probes_;
    std::vector<glsl::ProbeRecord> records_;
    std::vector<int> recordOf_;
    gpu::Buffer recordCubes_;
    std::vector<Bounds> reaches_;
    std::vector<std::shared_ptr<const Sight>> sights_;  ///< Null where out of date.
    /// By pass. The first is black but for the sky, and its one probe stands for all.
    std::vector<std::unique_ptr<ProbeStore>> stores_;
    std::vector<ProbeBinding> bindings_;
    std::map<int, CaptureTarget> targets_;
    std::optional<Job> job_;
    bool skyStale_ = true;
};

}  // namespace mirrorbox
