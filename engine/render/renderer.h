#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/probes/baked_probe.h"
#include "engine/probes/document.h"
#include "engine/render/frame.h"
#include "engine/scene/sky.h"

struct VkImage_T;

namespace mirrorbox {
namespace gpu {
class Device;
}

/// An R8G8B8A8_UNORM image of display colours in the GENERAL layout, ready to be blitted from.
/// It stays valid until the call that made it is made again.
struct Picture {
    VkImage_T* image = nullptr;
    ivec2 size{0};
};

struct BakeStatus {
    float fraction = 1;       ///< Of the work since the cubes were last all current.
    std::vector<bool> stale;  ///< For each probe.
    bool busy = false;        ///< Whether bakeFor() has work: something is stale, or a probe is live.
};

struct PassTime {
    std::string name;
    double milliseconds = 0;
};

/// Bakes probes and draws frames. Every call waits for the GPU. The setters are cheap when nothing changed, and work
/// out for themselves which cubes went stale; a stale cube serves until its replacement is whole.
class Renderer {
public:
    /// Starts in the rest pose, with a black sky and no probes.
    Renderer(gpu::Device& device, const std::shared_ptr<const Scene>& scene);
    ~Renderer();

    void setPose(const Pose& pose);
    /// The document turns and scales it.
    void setSky(std::shared_ptr<const Sky> sky);
    /// Throws Error, changing nothing, if the device cannot hold that many probes at that resolution.
    void setDocument(const ProbeDocument& document);
    /// The shading of the captures. A frame has its own.
    void setCaptureShading(Shading shading);
    /// Makes one probe stale, or all of them.
    void invalidate(int probe = -1);

    /// Brings every cube up to date.
    void bake();
    /// Bakes for about that long, and at least one step, starting with probe `first`. Returns whether a cube changed.
    bool bakeFor(double milliseconds, int first = -1);
    BakeStatus bakeStatus() const;

    Picture draw(const Frame& frame) { return drawRows(frame, 0, frame.size.y); }
    /// Draws a frame a band at a time, from the top, so that a slow device can break off. Nothing may change between
    /// the bands. The picture is new once the last row is drawn; until then the one before stays valid.
    Picture drawRows(const Frame& frame, int first, int end);
    /// Whether the automatic exposure has reached that of the last frame.
    bool exposureSettled() const;
    /// The probe's cube as a cross, 4 faces wide and 3 high, at the last frame's exposure.
    Picture drawUnfoldedCube(int probe, float mip, int faceSize);
    int mipCount() const;

    /// The last frame, as linear radiance or as displayed.
    RadianceImage readRadiance();
    ByteImage readDisplay();
    BakedProbe readProbe(int probe);

    /// GPU time by pass, of the last frame and of the last call that baked.
    std::vector<PassTime> frameTimes() const;
    std::vector<PassTime> bakeTimes() const;
    /// GPU memory that the probes keep between bakes.
    size_t probeBytes() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace mirrorbox
