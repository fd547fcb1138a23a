// What Mirrorbox accepts. Input past a limit is refused before anything is allocated for it.
#pragma once

#include <cstddef>

namespace mirrorbox::limits {

inline constexpr size_t fileBytes = size_t{2} << 30;
inline constexpr size_t probeFileBytes = size_t{16} << 20;
inline constexpr int jsonDepth = 128;
inline constexpr size_t nodes = 1'000'000;
inline constexpr size_t instances = 4'000'000;  ///< Placed copies of primitives.
inline constexpr size_t instancedTriangles = 200'000'000;
inline constexpr size_t geometryBytes = size_t{8} << 30;  ///< Of all meshes and animations, decoded.
inline constexpr float coordinate = 1e12f;                ///< Of a vertex or a node, in world space.
inline constexpr int imageSide = 16384;
inline constexpr size_t imageBytes = size_t{16} << 30;  ///< Of all a scene's images, decoded.
inline constexpr size_t probes = 640;
inline constexpr size_t lights = 1000;
inline constexpr int minResolution = 16;
inline constexpr int maxResolution = 2048;  ///< Of a cube face; a power of two.
inline constexpr int bounces = 16;
inline constexpr int outputSide = 8192;

}  // namespace mirrorbox::limits
