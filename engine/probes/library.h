// The probe library compiled as C++. Its hooks are this class's members.
#pragma once

#include <functional>

#include "engine/probes/cell_grid.h"

namespace mirrorbox::glsl {

struct Library {
    struct {
        int count = 0;
        int resolution = 256;
        int mipCount = 6;
        std::vector<ProbeRecord>
            probes;  ///< Never empty when the library runs: it reads the first even if `count` is 0.
    } set;
    CellLists lists;
    std::function<vec3(int cube, vec3 direction, float mip)> sampleProbeCube;
    /// The plane that a capture point sees along a direction; see visibility.glsl.
    std::function<vec3(vec3 capture, vec3 direction)> planeAlong;

    uint probeGridWord(int index) const { return lists.words[index]; }
    vec3 probeSurface(const ProbeRecord& probe, int /*level*/, int face, vec2 uv) {
        return planeAlong(probe.capture, faceDirection(face, uv));
    }

#define PROBE_SET set
#define PROBE_GRID lists.grid
#define PROBE_COARSE_LEVELS 0
#define PROBE_FINE_CELLS 24.0f  // Each stride costs a ray here.
// clang-format off
#include "shaders/probe/culling.glsl"
#include "shaders/probe/sampling.glsl"
#include "shaders/probe/cube.glsl"
#include "shaders/probe/visibility.glsl"
#include "shaders/probe/march.glsl"
#include "shaders/probe/depth.glsl"
    // clang-format on
};

}  // namespace mirrorbox::glsl
