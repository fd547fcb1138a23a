#include "engine/probes/survey.h"

#include <tbb/parallel_for.h>

#include "engine/probes/finish.h"
#include "engine/probes/sampling.h"
#include "engine/probes/surroundings.h"

namespace mirrorbox {
namespace {

constexpr int glancesPerViewer = 16;

/// Where people stand and look: at eye height in the rooms, each by its floor area, or else around the subject.
class Viewers {
public:
    Viewers(const Rays& rays, const std::vector<Room>& rooms) : rays_(rays), rooms_(rooms) {
        for (const Room& room : rooms) areas_.push_back((areas_.empty() ? 0 : areas_.back()) + room.box.floorArea());
        for (const SceneCamera& camera : rays.scene().cameras) {
            const Camera view = worldCamera(camera, rays.pose());
            const auto holds = [&](const Room& room) { return room.box.contains(view.position); };
            if (std::none_of(rooms.begin(), rooms.end(), holds)) outdoorCameras_.push_back(view);
        }
    }

    /// The lines of sight of one viewer; none if the place picked is inside something.
    std::vector<Ray> glances(SeededRandom& random) const {
        if (!outdoorCameras_.empty() && random.next() < (rooms_.empty() ? 0.5f : 0.2f)) return fromCamera(random);
        return rooms_.empty() ? fromAround(random) : fromRoom(random);
    }

private:
    std::vector<Ray> fromRoom(SeededRandom& random) const {
        const Room& room =
            rooms_[std::upper_bound(areas_.begin(), areas_.end() - 1, random.next() * areas_.back()) - areas_.begin()];
        // The lowest room tells how tall a person is, in a hall too.
        const float storey = std::min(room.height(), 1.3f * rooms_.back().height());
        vec3 at = 0.94f * random.inCube();
        at.y = random.between(0.35f, 0.65f) * storey / room.height() - 0.5f;
        const vec3 eye = room.box.at(at);
        const Surroundings around = lookAround(rays_, eye, 10);
        if (around.backs > 0.25f || around.typical < 0.15f * smallest(room.box.size)) return {};
        // A box may take in a corner of the outdoors.
        if (room.roofed() && around.open > 0.45f) return {};
        std::vector<Ray> lines(glancesPerViewer);
        for (Ray& line : lines) {
            // People look into a room more than at the wall beside them.
            const vec3 toward = room.box.at(random.inCube()) - eye;
            const float azimuth = std::atan2(toward.z, toward.x) + random.between(-0.7f, 0.7f);
            line = {eye, SeededRandom::onSphere(random.between(-0.7f, 0.4f), azimuth)};
        }
        return lines;
    }

    std::vector<Ray> fromAround(SeededRandom& random) const {
        const float span = glm::length(subject_.size());
        const vec3 eye = subject_.center() + random.between(0.8f, 2.0f) * span * random.direction(0.05f, 0.8f);
        std::vector<Ray> lines(glancesPerViewer);
        for (Ray& line : lines) {
            const vec3 target = subject_.center() + random.inCube() * (subject_.size() + 0.3f * span);
            line = {eye, glm::normalize(target - eye)};
        }
        return lines;
    }

    std::vector<Ray> fromCamera(SeededRandom& random) const {
        const auto pick = static_cast<size_t>(random.next() * static_cast<float>(outdoorCameras_.size()));
        std::vector<Ray> lines(glancesPerViewer);
        for (Ray& line : lines) line = outdoorCameras_[pick].rayThrough({random.next(), random.next()}, 16.0f / 9);
        return lines;
    }

    const Rays& rays_;
    const std::vector<Room>& rooms_;
    Bounds subject_ = subjectBounds(rays_);
    std::vector<float> areas_;  ///< A running sum.
    std::vector<Camera> outdoorCameras_;
};

std::vector<Reflection> seenBy(const Rays& rays, const Viewers& viewers, int viewer) {
    SeededRandom random(viewer);
    std::vector<Reflection> seen;
    for (const Ray& line : viewers.glances(random)) {
        // Glass reflects, and so does what is behind it; each gets half of the glances.
        const std::optional<Hit> hit =
            rays.trace(line, infinity, {.seeThrough = random.next() < 0.5f, .backFaces = false});
        if (!hit) continue;
        const Finish finish = finishAt(rays.scene(), *hit);
        const float cosine = std::clamp(-glm::dot(line.direction, hit->normal), 0.0f, 1.0f);
        const float weight = finish.reflectance(cosine) * (1 - 0.85f * finish.roughness);
        if (!(weight > 0)) continue;
        Reflection& reflection = seen.emplace_back(reflectionAt(rays, line, *hit));
        reflection.roughness = finish.roughness;
        reflection.weight = weight;
    }
    return seen;
}

/// Russian roulette: drops faint reflections at random and gives their weight to those like them that stay.
void thin(std::vector<Reflection>& reflections, size_t wanted) {
    double total = 0;
    for (const Reflection& reflection : reflections) total += reflection.weight;
    const auto threshold = static_cast<float>(total / static_cast<double>(wanted));
    SeededRandom random(0);
    std::erase_if(reflections, [&](const Reflection& one) { return random.next() * threshold > one.weight; });
    for (size_t i = 0; i < reflections.size(); ++i) {
        reflections[i].weight = std::max(reflections[i].weight, threshold);
        std::swap(reflections[i], reflections[static_cast<size_t>(random.next() * static_cast<float>(i + 1))]);
    }
}

}  // namespace

std::shared_ptr<const Survey> surveyScene(std::shared_ptr<const Rays> rays, Progress* progress) {
    auto survey = std::make_shared<Survey>();
    survey->rooms = findRooms(*rays, progress);

    report(progress, "Tracing reflections", 0);
    const size_t wanted = 12'000 + 300 * survey->rooms.size();
    const Viewers viewers(*rays, survey->rooms);
    std::vector<std::vector<Reflection>> seen(5 * wanted / glancesPerViewer);
    tbb::parallel_for(0, static_cast<int>(seen.size()), [&](int i) { seen[i] = seenBy(*rays, viewers, i); });
    for (const std::vector<Reflection>& some : seen) {
        survey->reflections.insert(survey->reflections.end(), some.begin(), some.end());
    }
    thin(survey->reflections, wanted);
    survey->reflections.shrink_to_fit();
    survey->rays = std::move(rays);
    return survey;
}

}  // namespace mirrorbox
