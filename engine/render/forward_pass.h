// Draws the scene: for the window, for `render`, for the captures and, depth alone, for the shadows.
#pragma once

#include <map>

#include "engine/gpu/commands.h"
#include "engine/render/culling.h"
#include "engine/render/frame.h"
#include "engine/render/stage.h"

namespace mirrorbox {

inline constexpr auto radianceFormat = vk::Format::eR16G16B16A16Sfloat;
inline constexpr auto planeFormat = vk::Format::eR32Uint;
inline constexpr auto depthFormat = vk::Format::eD32Sfloat;

/// Bindings 0 to 10 of shaders/lib/bindings.glsl.
struct Illumination {
    gpu::Descriptor environment, probeSet, probeGrid, cubes, planes, irradiance, lightGrid, lights, shadows, splitSum,
        sky;
    int lightFeatures = 0;
};

struct ChromeBall {
    vec3 center{0};
    float radius = 0;
    int cube = 0;
};

/// One image's worth of drawing. Its methods record into a rendering that the caller has begun.
struct Shot {
    Viewpoint viewpoint;
    const DrawList* draws = nullptr;
    int samples = 1;
    bool capture = false;
};

class ForwardPass {
public:
    ForwardPass(gpu::Device& device, const Stage& stage);

    /// Compiles, on all cores, what the look will need for the scene's materials.
    void prepare(Look look, int samples, int lightFeatures);

    void bind(const gpu::Commands& commands, const Illumination& illumination);
    /// A capture's also writes planes.
    void drawDepth(const gpu::Commands& commands, const Shot& shot);
    /// After a capture's colour: adds the planes of see-through surfaces that a reflected ray should stop at.
    void drawDensePlanes(const gpu::Commands& commands, const Shot& shot);
    void drawShadow(const gpu::Commands& commands, const Shot& shot);
    /// After drawDepth(): opaque surfaces, the sky, chrome balls, then see-through surfaces.
    void drawColor(const gpu::Commands& commands, const Shot& shot, Look look, std::span<const ChromeBall> balls = {});

private:
    enum class Kind { depth, planes, color, sky, ball };
    struct Key {
        Kind kind = Kind::color;
        int samples = 1;
        int features = 0;
        Look look;

        auto operator<=>(const Key&) const = default;
    };

    Key colorKey(int material, Look look, int samples) const;
    Key depthKey(int material, Kind kind, int samples) const;
    vk::raii::Pipeline compile(const Key& key) const;
    vk::Pipeline pipeline(const Key& key);
    void drawMeshes(const gpu::Commands& commands, const Shot& shot, std::span<const Draw> draws, bool bothSides,
                    const std::function<Key(int)>& keyOf);

    gpu::Device& device_;
    const Stage& stage_;
    gpu::Layout layout_;
    std::map<Key, vk::raii::Pipeline> pipelines_;
    int lightFeatures_ = 0;
};

inline bool showsRadiance(View view) {
    return glsl::showsRadiance(static_cast<int>(view));
}

}  // namespace mirrorbox
