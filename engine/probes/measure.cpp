#include "engine/probes/measure.h"

#include <tbb/parallel_for.h>

#include "engine/probes/surroundings.h"

namespace mirrorbox {

Measurement measure(const Survey& survey, const ProbeDocument& document, Shading shading, Progress* progress) {
    const Rays& rays = *survey.rays;
    const ReflectionJudge judge(rays, document, worldProbes(document, rays.scene(), rays.pose()), shading);
    const size_t count = std::min(survey.reflections.size(), 4000 + 100 * survey.rooms.size());
    std::vector<std::vector<ReflectionJudge::Part>> parts(count);
    constexpr size_t slice = 1000;
    for (size_t first = 0; first < count; first += slice) {
        report(progress, "Measuring", static_cast<float>(first) / static_cast<float>(count));
        tbb::parallel_for(first, std::min(first + slice, count),
                          [&](size_t i) { parts[i] = judge.parts(survey.reflections[i]); });
    }

    // Summed in order, so that the result does not depend on the threads. The sky comes first.
    std::vector<glm::dvec2> sums(document.probes.size() + 1, glm::dvec2(0));
    glm::dvec2 total{0};
    for (size_t i = 0; i < count; ++i) {
        for (const ReflectionJudge::Part& part : parts[i]) {
            const glm::dvec2 term = glm::dvec2(1, part.error) * double{survey.reflections[i].weight * part.share};
            sums[part.probe + 1] += term;
            total += term;
        }
    }
    const auto mean = [&](glm::dvec2 sum) {
        return sum.x > 0 ? ProbeError{static_cast<float>(sum.x / total.x), static_cast<float>(sum.y / sum.x)}
                         : ProbeError{};
    };
    Measurement measurement{.error = mean(total).error, .sky = mean(sums.front())};
    std::transform(sums.begin() + 1, sums.end(), std::back_inserter(measurement.probes), mean);
    return measurement;
}

ByteImage paintError(const Rays& rays, const ProbeDocument& document, Shading shading, const Camera& camera, ivec2 size,
                     Progress* progress) {
    const ReflectionJudge judge(rays, document, worldProbes(document, rays.scene(), rays.pose()), shading);
    ByteImage image(size.x, size.y);
    const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
    for (int y = 0; y < size.y; ++y) {
        report(progress, "Painting the error", static_cast<float>(y) / static_cast<float>(size.y));
        tbb::parallel_for(0, size.x, [&](int x) {
            const Ray view = camera.rayThrough((vec2(x, y) + 0.5f) / vec2(size), aspect);
            const std::optional<Hit> hit = rays.trace(view, infinity, drawnSurfaces);
            if (!hit) return;
            image.at(x, y) = vec4(errorColor(judge.error(reflectionAt(rays, view, *hit))), 1) * 255.0f + 0.5f;
        });
    }
    return image;
}

vec3 errorColor(float error) {
    // Lightness rises with the error, so the order holds for colour-blind readers too.
    static const std::array<vec3, 5> stops{{{0.13f, 0.20f, 0.42f},
                                            {0.47f, 0.22f, 0.58f},
                                            {0.86f, 0.28f, 0.36f},
                                            {0.98f, 0.58f, 0.18f},
                                            {1, 0.93f, 0.45f}}};
    const float at = std::clamp(error, 0.0f, 1.0f) * 4;
    const int stop = std::min(static_cast<int>(at), 3);
    return glm::mix(stops[stop], stops[stop + 1], at - static_cast<float>(stop));
}

}  // namespace mirrorbox
