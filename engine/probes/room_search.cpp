// Finds every room by fitting boxes around random points in the air, the roomiest points first.
#include <tbb/parallel_for.h>

#include "engine/probes/room.h"
#include "engine/probes/surface_points.h"
#include "engine/probes/surroundings.h"

namespace mirrorbox {
namespace {

/// The part of a point's horizon that must be hidden for it to be indoors; and in a scene with no interior, for it to
/// be on a stage set.
constexpr float indoorHorizon = 0.6f;
constexpr float stageHorizon = 0.3f;

struct Seed {
    vec3 point{0};
    float roominess = 0;  ///< 0 if there is no room here.
};

/// A box that has been fitted, with the point that it was fitted around.
struct Attempt {
    Room room;
    Bounds bounds;
    vec3 seed{0};
    bool accepted = false;
    int triesInside = 0;

    bool holds(vec3 point) const {
        return smallest(glm::min(point - bounds.low, bounds.high - point)) >= 0 && room.box.contains(point);
    }
};

float hiddenHorizon(const Rays& rays, vec3 point) {
    constexpr int ring = 20;
    int hits = 0;
    for (int i = 0; i < ring; ++i) {
        const vec3 direction = SeededRandom::onSphere(0, (static_cast<float>(i) + 0.3f) * 2 * pi / ring);
        hits += rays.distance({point, direction}, infinity, solidSurfaces) < infinity ? 1 : 0;
    }
    return static_cast<float>(hits) / ring;
}

/// Of the rays from a room's middle, the parts that leave by a door or a window, and that end on things inside.
struct Contents {
    float openings = 0;
    float things = 0;
};

Contents contentsOf(const Rays& rays, const Room& room) {
    constexpr int directions = 256;
    Contents contents;
    for (int i = 0; i < directions; ++i) {
        const Ray ray{room.middle, spreadDirection(i, directions)};
        const float distance = rays.distance(ray);
        const float outside = distance == infinity ? infinity : room.box.outside(ray.at(distance)) / room.height();
        contents.openings += outside > 0.2f ? 1.0f / directions : 0;
        contents.things += outside < -0.1f ? 1.0f / directions : 0;
    }
    return contents;
}

/// Narrow, empty and with no way in: the hollow of a thick wall or a chimney.
bool isShaft(const Rays& rays, const Room& room) {
    if (std::min(room.box.size.x, room.box.size.z) > 0.42f * room.height()) return false;
    const Contents contents = contentsOf(rays, room);
    return contents.openings < 0.005f && contents.things < 0.01f;
}

/// Closed, empty boxes that stand in a much larger open scene, and that no camera is in, are crates.
void dropCrates(const Rays& rays, std::vector<Room>& rooms) {
    float area = 0;
    for (const Room& room : rooms) area += room.box.floorArea();
    if (area > 0.1f * rays.bounds().size().x * rays.bounds().size().z) return;
    std::erase_if(rooms, [&](const Room& room) {
        const Contents contents = contentsOf(rays, room);
        const auto inside = [&](auto& camera) { return room.box.contains(worldCamera(camera, rays.pose()).position); };
        return contents.openings < 0.004f && contents.things < 0.01f &&
               std::none_of(rays.scene().cameras.begin(), rays.scene().cameras.end(), inside);
    });
}

bool shapedLikeARoom(const Room& room, float horizon) {
    const bool enclosed = horizon == indoorHorizon ? room.interior() : room.walls() >= 1;
    const float width = std::min(room.box.size.x, room.box.size.z);
    return enclosed && room.floored() && width >= 0.27f * room.height();
}

/// Whether enough of a room is outside the others, or it is walled off inside one of them.
bool addsSpace(const Rays& rays, const Room& room, const std::vector<const Room*>& others) {
    constexpr int points = 100;
    int covered = 0;
    for (int i = 0; i < points; ++i) {
        const vec3 point = room.box.at(spreadInCube(i));
        const auto holds = [&](const Room* other) { return other->box.outside(point) < 0.03f * other->height(); };
        covered += std::any_of(others.begin(), others.end(), holds) ? 1 : 0;
    }
    const float newVolume = room.box.volume() * static_cast<float>(points - covered) / points;
    if (covered <= 60 || (covered <= 92 && newVolume > 0.15f * std::pow(room.height(), 3.0f))) return true;
    return room.walls() == 4 && std::all_of(others.begin(), others.end(), [&](const Room* other) {
               return !other->box.contains(room.middle) ||
                      (room.height() > 0.75f * other->height() && room.box.volume() < 0.5f * other->box.volume() &&
                       !inSight(rays, room.middle, other->middle));
           });
}

class Search {
public:
    Search(const Rays& rays, float horizon) : rays_(rays), horizon_(horizon) {}

    /// Returns how many rooms the batch of seeds found.
    int tryBatch(const SurfacePoints& surfaces, int first, int count, Progress* progress) {
        std::vector<Seed> seeds(count);
        tbb::parallel_for(0, count, [&](int i) { seeds[i] = makeSeed(surfaces, first + i); });
        std::stable_sort(seeds.begin(), seeds.end(), [](auto& a, auto& b) { return a.roominess > b.roominess; });
        int found = 0;
        int failures = 0;
        for (int i = 0; i < count && seeds[i].roominess > 0 && failures < 60 + 4 * found; ++i) {
            report(progress, "Finding rooms", 1 - 500 / static_cast<float>(500 + first + i));
            if (seeds[i].roominess < 0.07f * lowest_) break;
            if (explained(seeds[i])) continue;
            ++(tryFit(seeds[i].point) ? found : failures);
        }
        return found;
    }

    std::vector<Room> rooms() const {
        std::vector<Room> rooms;
        for (const Attempt& attempt : attempts_) {
            if (attempt.accepted) rooms.push_back(attempt.room);
        }
        return rooms;
    }

private:
    /// Halfway between two surfaces.
    Seed makeSeed(const SurfacePoints& surfaces, int index) const {
        SeededRandom random(index);
        const Ray surface = surfaces.pick(random);
        const Ray ray{surface.at(4 * rays_.epsilon()), glm::normalize(surface.direction + 0.9f * random.direction())};
        const float distance = rays_.distance(ray, infinity, solidSurfaces);
        if (distance == infinity) return {};
        const vec3 point = ray.at(distance / 2);
        if (explained({point, infinity}) || hiddenHorizon(rays_, point) < horizon_) return {};
        const Surroundings around = lookAround(rays_, point, 20);
        if (around.backs > 0.3f || around.nearest < 8 * rays_.epsilon()) return {};
        return {point, std::sqrt(around.nearest * std::min(around.typical, distance))};
    }

    /// Whether a fit from here would find nothing new.
    bool explained(const Seed& seed) const {
        return std::any_of(attempts_.begin(), attempts_.end(), [&](const Attempt& attempt) {
            if (!attempt.holds(seed.point)) return false;
            if (attempt.accepted && !attempt.room.curved &&
                (attempt.triesInside >= 4 || seed.roominess < 0.12f * attempt.room.height())) {
                return true;
            }
            return inSight(rays_, seed.point, attempt.room.middle) || inSight(rays_, seed.point, attempt.seed);
        });
    }

    bool tryFit(vec3 point) {
        const Room room = roomAround(rays_, point);
        std::vector<const Room*> others;
        for (Attempt& attempt : attempts_) {
            if (!attempt.accepted) continue;
            if (attempt.holds(point)) ++attempt.triesInside;
            if (!attempt.room.curved && room.box.mayTouch(attempt.room.box)) others.push_back(&attempt.room);
        }
        const bool accepted = shapedLikeARoom(room, horizon_) && addsSpace(rays_, room, others);
        if (accepted && !room.curved) lowest_ = lowest_ > 0 ? std::min(lowest_, room.height()) : room.height();
        attempts_.push_back({room, room.box.bounds(), point, accepted});
        return accepted;
    }

    const Rays& rays_;
    float horizon_;
    std::vector<Attempt> attempts_;
    float lowest_ = 0;  ///< The height of the lowest room so far.
};

/// Sorts by size, and drops sky domes, cupboards, voids in floors and rooms that larger ones cover.
std::vector<Room> realRooms(const Rays& rays, std::vector<Room> rooms) {
    std::stable_sort(rooms.begin(), rooms.end(), [](auto& a, auto& b) { return a.box.volume() > b.box.volume(); });
    std::vector<Room> kept;
    for (const Room& room : rooms) {
        const auto dwarfed = [&](const Room& other) {
            return !other.curved && room.box.contains(other.middle) && room.height() > 6 * other.height() &&
                   other.box.floorArea() > 2 * other.height() * other.height();
        };
        if (room.curved && std::any_of(rooms.begin(), rooms.end(), dwarfed)) continue;
        std::vector<const Room*> others;
        float storey = kept.empty() ? 0 : infinity;
        for (const Room& other : kept) {
            if (room.box.mayTouch(other.box)) others.push_back(&other);
            storey = std::min(storey, other.height());
        }
        const float main = kept.empty() ? 0 : kept.front().height();
        if (room.height() < 0.12f * main) continue;
        if (room.height() < 0.6f * storey &&
            (room.box.floorArea() < 0.3f * storey * storey || contentsOf(rays, room).openings == 0)) {
            continue;
        }
        if (!kept.empty() && isShaft(rays, room)) continue;
        if (kept.size() < limits::probes && addsSpace(rays, room, others)) kept.push_back(room);
    }
    dropCrates(rays, kept);
    return kept;
}

}  // namespace

std::vector<Room> findRooms(const Rays& rays, Progress* progress) {
    const SurfacePoints surfaces(rays.scene(), rays.pose());
    if (surfaces.empty()) return {};
    Search indoors(rays, indoorHorizon);
    // Each batch is as large as all before it, so a level of any size is searched until it gives nothing new.
    int tried = 1500;
    indoors.tryBatch(surfaces, 0, tried, progress);
    while (indoors.tryBatch(surfaces, tried, tried, progress) > 0 && tried < 50'000) tried *= 2;
    std::vector<Room> rooms = realRooms(rays, indoors.rooms());
    if (!rooms.empty()) return rooms;

    Search stage(rays, stageHorizon);
    stage.tryBatch(surfaces, 0, 500, progress);
    rooms = realRooms(rays, stage.rooms());
    // A set fills its scene. A nook in some object does not.
    std::erase_if(rooms, [&](const Room& room) {
        return room.walls() < 2 || largest(room.box.size) < 0.5f * largest(subjectBounds(rays).size());
    });
    return rooms;
}

Bounds subjectBounds(const Rays& rays) {
    Bounds subject;
    for (const Instance& instance : rays.scene().instances) {
        const Bounds bounds =
            rays.scene().meshes[instance.mesh].bounds.transformed(rays.pose().worldFromMesh(instance));
        const bool ground = bounds.size().y < 0.02f * smallest({bounds.size().x, bounds.size().z, infinity}) &&
                            largest(bounds.size()) > 0.5f * largest(rays.bounds().size());
        if (!ground) subject.add(bounds);
    }
    return !subject.empty() && largest(subject.size()) > 0 ? subject : rays.bounds();
}

}  // namespace mirrorbox
