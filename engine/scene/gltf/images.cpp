#include "engine/scene/gltf/images.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <unordered_map>

#include "engine/core/image_file.h"
#include "engine/scene/gltf/text.h"

namespace mirrorbox::gltf {
namespace {

struct Job {
    int index = 0;  ///< In the file.
    std::string storage;
    std::string_view bytes;
    ByteImage image;
    std::string fault;
    int place = -1;  ///< In the scene.
};

std::string describe(const Source& source, int index) {
    const tinygltf::Image& image = source.model.images[index];
    const std::string& name = image.uri.empty() || image.uri.starts_with("data:") ? image.name : image.uri;
    return name.empty() ? fmt::format("image {}", index) : fmt::format("image {} \"{}\"", index, printable(name, 200));
}

/// One job for each distinct image in use. The maps' `image`s become indices of jobs.
std::vector<Job> planJobs(const Source& source, std::vector<Material>& materials) {
    std::vector<Job> jobs;
    std::unordered_map<std::string_view, int> byUri;
    std::unordered_map<int, int> byView;
    for (Material& material : materials) {
        for (TextureMap& map : material.maps) {
            if (map.image < 0) continue;
            const tinygltf::Image& image = source.model.images[map.image];
            const auto next = static_cast<int>(jobs.size());
            const int job = image.bufferView >= 0 ? byView.emplace(image.bufferView, next).first->second
                                                  : byUri.emplace(image.uri, next).first->second;
            if (job == next) jobs.push_back({.index = map.image});
            map.image = job;
        }
    }
    return jobs;
}

/// Finds the job's bytes, and returns how many its pixels will take.
size_t fetch(const Source& source, const UriReader& read, Job& job) {
    const tinygltf::Image& image = source.model.images[job.index];
    try {
        if (image.bufferView < 0 && image.uri.empty()) fail("has neither a URI nor a buffer view");
        if (image.bufferView < 0) job.storage = read(image.uri);
        job.bytes = image.bufferView < 0 ? job.storage : source.views[image.bufferView];
        const ivec2 size = decodedSize(job.bytes);
        return sizeof(glm::u8vec4) * size.x * size.y;
    } catch (const ImageTooLarge& error) {
        fail("{} {}", describe(source, job.index), error.what());
    } catch (const Error& error) {
        job.fault = error.what();
        job.storage = std::string();
        return 0;
    }
}

void decodeAll(std::vector<Job>& jobs, Progress* progress) {
    std::vector<Job*> queue;
    for (Job& job : jobs) {
        if (job.fault.empty()) queue.push_back(&job);
    }
    // Largest first, so that no core is left with a long one at the end.
    std::sort(queue.begin(), queue.end(), [](Job* a, Job* b) { return a->bytes.size() > b->bytes.size(); });
    std::atomic<size_t> next = 0;
    tbb::parallel_for(size_t{0}, queue.size(), [&](size_t) {
        const size_t turn = next++;
        report(progress, "Decoding textures", static_cast<float>(turn) / static_cast<float>(queue.size()));
        Job& job = *queue[turn];
        try {
            job.image = decodeImage(job.bytes);
        } catch (const Error& error) {
            job.fault = error.what();
        }
    });
}

}  // namespace

void loadImages(const Source& source, const UriReader& read, Scene& scene, Progress* progress) {
    std::vector<Job> jobs = planJobs(source, scene.materials);
    std::atomic<size_t> total = 0;
    tbb::parallel_for_each(jobs, [&](Job& job) {
        const size_t pixelBytes = fetch(source, read, job);
        if ((total += pixelBytes + job.storage.size()) > limits::imageBytes) {
            fail("has more texture data than the limit of {} GiB", limits::imageBytes >> 30);
        }
    });
    decodeAll(jobs, progress);

    for (Job& job : jobs) {
        if (job.fault.empty()) {
            job.place = static_cast<int>(scene.images.size());
            scene.images.push_back(std::move(job.image));
        } else {
            scene.warnings.push_back(
                fmt::format("shown without {}: {}", describe(source, job.index), printable(job.fault, 500)));
        }
    }
    for (Material& material : scene.materials) {
        // Without the texture that masks it, the whole surface would glow.
        const int emissive = material.map(Map::emissive).image;
        if (emissive >= 0 && jobs[emissive].place < 0) material.emissive = vec3(0);
        for (TextureMap& map : material.maps) {
            if (map.image >= 0) map.image = jobs[map.image].place;
        }
    }
}

}  // namespace mirrorbox::gltf
