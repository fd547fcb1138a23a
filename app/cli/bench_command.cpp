#include <algorithm>
#include <chrono>

#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "app/cli/studio.h"
#include "app/editor/pacing.h"

namespace mirrorbox {
namespace {

double millisecondsOf(const std::function<void()>& job) {
    const auto start = std::chrono::steady_clock::now();
    job();
    return rounded(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count(), 3);
}

/// Sorted. At least three runs, and more while they take under a second in all.
std::vector<double> timesOf(const std::function<void()>& job) {
    std::vector<double> times;
    for (double total = 0; times.size() < 3 || (total < 1000 && times.size() < 101); total += times.back()) {
        times.push_back(millisecondsOf(job));
    }
    std::sort(times.begin(), times.end());
    return times;
}

double medianOf(const std::function<void()>& job) {
    const std::vector<double> times = timesOf(job);
    return times[times.size() / 2];
}

Report passesOf(const std::vector<PassTime>& times) {
    Report passes = Report::object();
    for (const PassTime& time : times) passes[time.name] = rounded(time.milliseconds, 3);
    return passes;
}

/// The slowest frame while the first probe's capture point sways, each frame baking for a while as the editor does.
double worstDragFrame(Renderer& renderer, ProbeDocument document, const Frame& frame) {
    const Probe start = document.probes.front();
    float turn = 0;
    const auto dragOnce = [&] {
        document.probes.front().capture =
            start.capture + start.rotation * vec3(0.05f * glm::sin(turn += 0.2f) * start.size.x, 0, 0);
        renderer.setDocument(document);
        renderer.bakeFor(steeredBakeBudget, 0);
        renderer.draw(frame);
    };
    dragOnce();
    return timesOf(dragOnce).back();
}

std::string linesOf(const Report& report) {
    std::string text;
    for (const auto& item : report.items()) {
        const Report& value = item.value();
        text += fmt::format("{}{}: {}", text.empty() ? "" : "\n", item.key(),
                            value.is_string() ? value.get<std::string>() : value.dump());
    }
    return text;
}

}  // namespace

ExitStatus benchCommand(const Arguments& arguments) {
    std::optional<Studio> studio;
    const double load = millisecondsOf([&] { studio.emplace(arguments); });
    Renderer& renderer = studio->renderer();
    const ProbeDocument& document = studio->level().document;
    Frame frame;
    const double firstImage = load + millisecondsOf([&] {
                                  frame = frameFor(arguments, studio->level());
                                  renderer.bake();
                                  renderer.draw(frame);
                              });
    const auto rebake = [&](int probe) {
        return medianOf([&] {
            renderer.invalidate(probe);
            renderer.bake();
        });
    };

    Report report{{"device", studio->deviceName()},
                  {"probes", document.probes.size()},
                  {"load_ms", load},
                  {"first_image_ms", rounded(firstImage, 3)},
                  {"bake_ms", rebake(-1)}};
    const Report bakePasses = passesOf(renderer.bakeTimes());
    report["rebake_one_ms"] = rebake(0);
    report["frame_ms"] = medianOf([&] { renderer.draw(frame); });
    const Report framePasses = passesOf(renderer.frameTimes());
    if (!document.probes.empty()) report["drag_worst_ms"] = worstDragFrame(renderer, document, frame);
    report["probe_bytes"] = renderer.probeBytes();
    report["bake_passes_ms"] = bakePasses;
    report["frame_passes_ms"] = framePasses;
    print(arguments, report, linesOf(report));
    return exitDone;
}

}  // namespace mirrorbox
