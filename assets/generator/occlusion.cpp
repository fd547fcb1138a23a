#include "assets/generator/occlusion.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "engine/scene/rays.h"

namespace mirrorbox::demos {
namespace {

constexpr float texelsPerMetre = 14;
constexpr int border = 4;  ///< Keeps the first mips of neighbouring charts apart.
constexpr int mapWidth = 1024;
constexpr int rayCount = 96;
constexpr float reach = 1.1f;

ivec2 texelsOf(const Chart& chart) {
    return ivec2(glm::ceil((chart.high - chart.low) * texelsPerMetre)) + 2 * border;
}

/// The cosine-weighted share of the hemisphere that is open, with near obstacles counting most.
float openness(const Rays& rays, const mat4& worldFromPlane, vec2 point) {
    constexpr float goldenAngle = 2.39996323f;
    const vec3 origin = transformPoint(worldFromPlane, vec3(point, 0.003f));
    float sum = 0;
    for (int i = 0; i < rayCount; ++i) {
        const float spread = (static_cast<float>(i) + 0.5f) / rayCount;
        const float angle = goldenAngle * static_cast<float>(i);
        const vec3 direction(std::sqrt(spread) * vec2(std::cos(angle), std::sin(angle)), std::sqrt(1 - spread));
        sum += std::min(rays.distance({origin, mat3(worldFromPlane) * direction}, reach) / reach, 1.0f);
    }
    return sum / rayCount;
}

}  // namespace

vec2 Chart::texelOf(vec2 point) const {
    return vec2(corner + border) + (point - low) * texelsPerMetre;
}

ivec2 packCharts(std::vector<Chart>& charts) {
    std::vector<Chart*> tallestFirst(charts.size());
    std::transform(charts.begin(), charts.end(), tallestFirst.begin(), [](Chart& chart) { return &chart; });
    std::stable_sort(tallestFirst.begin(), tallestFirst.end(),
                     [](Chart* a, Chart* b) { return texelsOf(*a).y > texelsOf(*b).y; });
    ivec2 next(0);
    int bottom = 1;
    for (Chart* chart : tallestFirst) {
        const ivec2 size = texelsOf(*chart);
        if (next.x + size.x > mapWidth) next = {0, bottom};
        chart->corner = next;
        next.x += size.x;
        bottom = std::max(bottom, next.y + size.y);
    }
    return {mapWidth, bottom};
}

ByteImage bakeOcclusion(const Scene& scene, const std::vector<Chart>& charts, ivec2 size) {
    const Rays rays(scene, restPose(scene));
    ByteImage map(size.x, size.y, glm::u8vec4(255));
    for (const Chart& chart : charts) {
        const ivec2 texels = texelsOf(chart);
        tbb::parallel_for(0, texels.y, [&](int y) {
            for (int x = 0; x < texels.x; ++x) {
                const vec2 point = chart.low + (vec2(x, y) + 0.5f - vec2(border)) / texelsPerMetre;
                const float open =
                    openness(rays, chart.worldFromPlane, glm::clamp(point, chart.low + 0.02f, chart.high - 0.02f));
                map.at(chart.corner.x + x, chart.corner.y + y) =
                    glm::u8vec4(vec3(255 * glm::mix(0.12f, 1.0f, open)), 255);
            }
        });
    }
    return map;
}

}  // namespace mirrorbox::demos
