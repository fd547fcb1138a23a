#include "engine/render/baker.h"

#include <tbb/parallel_for.h>

#include <chrono>
#include <numeric>

#include "engine/core/error.h"
#include "engine/render/probe_changes.h"

namespace mirrorbox {
namespace {

constexpr int sliceCount = 7;
constexpr size_t jobsPerSubmission = 32;

/// An early pass is seen only in the next one's reflections, so it can be small.
int resolutionOfPass(int pass, const BakeSettings& settings) {
    const int shrink = pass == settings.passes ? 1 : pass + 1 == settings.passes ? 4 : 8;
    return std::max(settings.resolution / shrink, limits::minResolution);
}

size_t bytesPerProbe(const BakeSettings& settings) {
    size_t bytes = 0;
    for (int pass = 1; pass <= settings.passes; ++pass)
        bytes += ProbeStore::bytesPerProbe(resolutionOfPass(pass, settings));
    return bytes;
}

void checkCapacity(const gpu::Device& device, size_t count, const BakeSettings& settings) {
    const size_t most = std::min<size_t>({limits::probes, device.limits().maxImageArrayLayers / 6 - 1,
                                          device.limits().maxImageDimension3D / glsl::irradianceNodes.y});
    if (count > most) fail("{} probes are more than the {} that {} can hold: remove some", count, most, device.name());
    const vk::PhysicalDeviceMemoryProperties memory = device.physical().getMemoryProperties();
    size_t heap = 0;
    for (uint32_t i = 0; i < memory.memoryHeapCount; ++i) {
        if (memory.memoryHeaps[i].flags & vk::MemoryHeapFlagBits::eDeviceLocal)
            heap = std::max(heap, memory.memoryHeaps[i].size);
    }
    const size_t needed = (count + 1) * bytesPerProbe(settings);
    if (needed > heap) {
        fail("{} probes at resolution {} need {} MiB, and {} has {} MiB: lower the resolution or remove some", count,
             settings.resolution, needed >> 20, device.name(), heap >> 20);
    }
}

}  // namespace

Baker::Baker(gpu::Device& device, const Geometry& geometry, ForwardPass& forward, const Lighting& lighting,
             gpu::Timer& timer)
    : device_(device),
      geometry_(geometry),
      forward_(forward),
      lighting_(lighting),
      timer_(timer),
      filter_(device),
      queue_([this](int viewer, int source) { return shows(viewer, source); }) {
    setProbes({}, {.resolution = limits::minResolution});
}

void Baker::resizeStores(std::span<const int> sources, const BakeSettings& settings) {
    std::vector<std::unique_ptr<ProbeStore>> stores;
    const bool sameShape = !stores_.empty() && settings.resolution == settings_.resolution;
    for (int pass = 0; pass <= settings.passes; ++pass) {
        const int count = pass == 0 ? 0 : static_cast<int>(sources.size());
        stores.push_back(std::make_unique<ProbeStore>(device_, count, resolutionOfPass(pass, settings)));
        if (sameShape && settings.passes == settings_.passes) {
            stores.back()->inherit(device_, *stores_[pass], sources.first(count));
        } else if (sameShape && pass == settings.passes) {
            stores.back()->inherit(device_, store(), sources);
        }
    }
    if (!sameShape) targets_.clear();
    skyStale_ = skyStale_ || !sameShape || settings.passes != settings_.passes;
    stores_ = std::move(stores);
    bindings_.resize(stores_.size());
    job_.reset();
    queue_.renumber(sources, settings.passes);
}

void Baker::setProbes(std::vector<Probe> probes, BakeSettings settings) {
    if (probes == probes_ && settings == settings_) return;
    checkCapacity(device_, probes.size(), settings);
    const std::vector<int> sources = matchProbes(probes_, probes);
    std::vector<int> unmoved(probes_.size());
    std::iota(unmoved.begin(), unmoved.end(), 0);
    if (sources != unmoved || settings.resolution != settings_.resolution || settings.passes != settings_.passes) {
        resizeStores(sources, settings);
    }

    const std::vector<Probe> before = std::exchange(probes_, std::move(probes));
    const bool sameSettings = std::exchange(settings_, std::move(settings)) == settings_;
    const auto oldSights = std::exchange(sights_, decltype(sights_)(probes_.size()));
    std::vector<Bounds> changed = std::exchange(reaches_, std::vector<Bounds>(probes_.size()));
    records_ = probeRecords(probes_);
    recordOf_.resize(probes_.size());
    std::vector<int> cubes;
    for (size_t i = 0; i < records_.size(); ++i) {
        const int probe = records_[i].cube;
        const int source = sources[probe];
        recordOf_[probe] = static_cast<int>(i);
        cubes.push_back(probe);
        reaches_[probe] = reachOf(records_[i], Blend::visible).bounds();
        if (sameSettings && source >= 0 && before[source].capture == probes_[probe].capture)
            sights_[probe] = oldSights[source];
        if (!sameSettings || source < 0 || !shadeAlike(before[source], probes_[probe])) queue_.markChanged(probe);
        // A box decides what is black in every first pass that sees it. The rest spreads through the later passes.
        if (source >= 0 && sameBox(before[source], probes_[probe])) {
            changed[source] = {};
        } else {
            changed.push_back(reaches_[probe]);
        }
    }
    for (const int probe : partedFromTwins(before, probes_, sources)) queue_.markChanged(probe);
    gpu::refill(recordCubes_, device_, "cubes of the records", std::as_bytes(std::span(cubes)), vk::Format::eR32Sint);
    for (const Bounds& where : changed) {
        if (!where.empty()) shading_.tier == Tier::nearest ? markAll() : lightChanged(where);
    }
}

void Baker::setShading(Shading shading) {
    // A capture is seen only in reflections, where tracing its own reflections would not repay the time.
    if (shading.parallax == Parallax::depth) shading.parallax = Parallax::box;
    if (std::exchange(shading_, shading) != shading) markAll();
}

void Baker::markAll() {
    for (size_t probe = 0; probe < probes_.size(); ++probe) queue_.markChanged(static_cast<int>(probe));
}

void Baker::skyChanged() {
    skyStale_ = true;
    markAll();
}

void Baker::lightChanged(const Bounds& where) {
    for (size_t probe = 0; probe < probes_.size(); ++probe) {
        if (!sights_[probe] || overlap(sights_[probe]->seen, where)) queue_.markChanged(static_cast<int>(probe));
    }
}

void Baker::geometryMoved(const Bounds& where) {
    for (size_t probe = 0; probe < probes_.size(); ++probe) {
        std::shared_ptr<const Sight>& sight = sights_[probe];
        if (sight && sight->enclosed && !overlap(sight->seen, where)) continue;
        sight.reset();
        queue_.markChanged(static_cast<int>(probe));
    }
}

void Baker::invalidate(int probe) {
    sights_.at(probe).reset();
    queue_.markAgain(probe);
}

bool Baker::shows(int viewer, int source) const {
    return shading_.tier == Tier::nearest || !sights_[viewer] || overlap(sights_[viewer]->seen, reaches_[source]);
}

std::pair<int, int> Baker::twinsOf(int probe) const {
    const glsl::ProbeRecord& record = records_[recordOf_[probe]];
    std::pair range(recordOf_[probe], recordOf_[probe] + 1);
    while (range.first > 0 && areTwins(records_[range.first - 1], record)) --range.first;
    while (range.second < std::ssize(records_) && areTwins(records_[range.second], record)) ++range.second;
    return range;
}

const CaptureTarget& Baker::targetFor(const ProbeStore& store) {
    return targets_.try_emplace(store.resolution, device_, store.resolution).first->second;
}

Illumination Baker::lightOfPass(int pass) {
    std::vector<glsl::ProbeRecord> records = records_;
    for (glsl::ProbeRecord& record : records) {
        if (pass == 0) {
            record.cube = 0;
            record.intensity = 0;  // Which spares the samples.
        } else {
            record.capture = stores_[pass]->capturedAt[record.cube].value_or(record.capture);
        }
    }
    return lighting_.illuminate(bindings_[pass], *stores_[pass], records, shading_.blend);
}

void Baker::refreshSky() {
    if (!skyStale_) return;
    if (job_) job_->nextSlice = 0;  // The sky is drawn over its faces.
    for (const auto& store : stores_) targetFor(*store);
    const Illumination illumination = lightOfPass(0);
    timer_.run([&](const gpu::Commands& commands) {
        forward_.bind(commands, illumination);
        for (const auto& store : stores_) {
            captureFaces(commands, forward_, targetFor(*store), Sight(), shading_);
            filter_.storeSky(commands, targetFor(*store), *store);
        }
        timer_.lap(commands, "sky");
    });
    skyStale_ = false;
}

Baker::Job Baker::begin(BakeStep step) {
    std::shared_ptr<const Sight>& sight = sights_[step.probe];
    if (!sight) {
        sight = std::make_shared<Sight>(
            sightFrom(geometry_, probes_[step.probe].capture, settings_.resolution, settings_.excluded));
    }
    return {step, records_[recordOf_[step.probe]], sight};
}

void Baker::advance(const gpu::Commands& commands, Job& job, int end) {
    ProbeStore& store = *stores_[job.step.pass];
    const bool last = job.step.pass == settings_.passes;
    if (job.nextSlice < 6) {
        captureFaces(commands, forward_, targetFor(store), *job.sight, shading_, job.nextSlice, std::min(end, 6));
        timer_.lap(commands, last ? "capture" : "early capture");
    }
    if (end == sliceCount) {
        filter_.storeProbe(commands, targetFor(store), store, job.record, *stores_[job.step.pass - 1], last);
        timer_.lap(commands, last ? "filter" : "early filter");
        store.capturedAt[job.step.probe] = job.sight->eye;
    }
    job.nextSlice = end;
}

void Baker::runJobs(std::span<Job> jobs, int end) {
    const int pass = jobs.front().step.pass;
    const Illumination illumination = lightOfPass(pass - 1);
    forward_.prepare({shading_}, 1, illumination.lightFeatures);
    timer_.run([&](const gpu::Commands& commands) {
        forward_.bind(commands, illumination);
        std::map<int, int> rooms;
        for (Job& job : jobs) {
            advance(commands, job, end);
            if (end == sliceCount) rooms.insert(twinsOf(job.step.probe));
        }
        for (const auto& [first, past] : rooms)
            filter_.shareIrradiance(commands, *stores_[pass], recordCubes_, {first, past});
    });
}

void Baker::bake() {
    refreshSky();
    if (job_) runJobs({&*job_, 1}, sliceCount);
    job_.reset();
    queue_.finish();
    for (std::vector<BakeStep> steps; !(steps = queue_.takePass()).empty();) {
        std::vector<Job> jobs(steps.size());
        tbb::parallel_for(size_t{0}, steps.size(), [&](size_t i) { jobs[i] = begin(steps[i]); });
        for (size_t first = 0; first < jobs.size(); first += jobsPerSubmission) {
            runJobs(std::span(jobs).subspan(first, std::min(jobsPerSubmission, jobs.size() - first)), sliceCount);
        }
    }
}

bool Baker::bakeFor(double milliseconds, int first) {
    using Clock = std::chrono::steady_clock;
    const auto deadline = Clock::now() + std::chrono::duration<double, std::milli>(milliseconds);
    bool changed = skyStale_;
    refreshSky();
    for (size_t probe = 0; probe < probes_.size(); ++probe) {
        if (probes_[probe].live) queue_.markLive(static_cast<int>(probe));
    }
    Clock::time_point begun;
    do {
        begun = Clock::now();
        if (!job_) {
            const std::optional<BakeStep> step = queue_.next(first);
            if (!step) break;
            job_ = begin(*step);
        }
        // On a GPU a submission costs as much as a face.
        runJobs({&*job_, 1}, device_.isSoftware() ? job_->nextSlice + 1 : sliceCount);
        if (job_->nextSlice == sliceCount) {
            changed = changed || job_->step.pass == settings_.passes;
            job_.reset();
            queue_.finish();
        }
    } while (Clock::now() + (Clock::now() - begun) < deadline);  // Another like it would end in time.
    return changed;
}

BakeStatus Baker::status() const {
    BakeStatus status{.fraction = queue_.fraction(), .stale = queue_.stale(), .busy = job_.has_value()};
    for (size_t i = 0; i < probes_.size(); ++i) status.busy = status.busy || status.stale[i] || probes_[i].live;
    return status;
}

std::vector<glsl::ProbeRecord> Baker::servingRecords() const {
    std::vector<glsl::ProbeRecord> serving;
    for (const glsl::ProbeRecord& record : records_) {
        if (const std::optional<vec3>& eye = store().capturedAt[record.cube])
            serving.emplace_back(record).capture = *eye;
    }
    return serving;
}

size_t Baker::bytes() const {
    return probes_.size() * bytesPerProbe(settings_);
}

}  // namespace mirrorbox
