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

/// No room is lower than this part of the main one's height.
constexpr float lowestPart = 0.12f;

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

/// Parts of the rays from a room's middle.
struct Contents {
    float openings = 0;  ///< Those that leave by a door or a window.
    float things = 0;    ///< Those that end on something inside.
    float backs = 0;     ///< Those that end on the back of a surface, drawn or not.
};

Contents contentsOf(const Rays& rays, const Room& room) {
    constexpr int directions = 256;
    constexpr float part = 1.0f / directions;
    Contents contents;
    for (int i = 0; i < directions; ++i) {
        const std::optional<Hit> hit = rays.trace({room.middle, spreadDirection(i, directions)});
        const float outside = hit ? room.box.outside(hit->position) / room.height() : infinity;
        contents.openings += outside > 0.2f ? part : 0;
        contents.things += outside < -0.1f ? part : 0;
        contents.backs += hit && hit->backFace ? part : 0;
    }
    return contents;
}

/// The hollow of a thick wall or a chimney, in a building whose largest room is `main`. A room may be modelled inside
/// out, but hardly a narrow one, or where the others are not.
bool isHollow(const Rays& rays, const Room& room, const Room& main) {
    const Contents contents = contentsOf(rays, room);
    if (contents.things > 0.01f) return false;
    if (contents.openings == 0 && room.box.floorArea() < 0.15f * room.height() * room.height()) return true;
    const bool narrow = std::min(room.box.size.x, room.box.size.z) < 0.4f * room.height();
    return contents.backs > 0.75f && (narrow || contentsOf(rays, main).backs < 0.3f);
}

/// Whether the spaces found are those of a building, and not crates or the gaps and hollows of some object.
bool isBuilding(const Rays& rays, const std::vector<Room>& rooms) {
    float area = 0;
    float volume = 0;
    for (const Room& room : rooms) {
        for (const SceneCamera& camera : rays.scene().cameras) {
            if (room.box.contains(worldCamera(camera, rays.pose()).position)) return true;
        }
        const Contents contents = contentsOf(rays, room);
        const bool boxedIn = room.walls() + room.roofed() >= 4 && contents.openings < 0.3f;
        if (contents.things > 0.01f && contents.backs < 0.5f && boxedIn && !room.curved()) return true;
        // A bare room counts if it faces inward, or has a way in. A small one on open ground needs the way in.
        if (contents.backs > 0.6f && (room.flatWalls < 3 || contents.openings + contents.things == 0)) continue;
        volume += room.box.volume();
        area += contents.openings > 0 ? infinity : room.box.floorArea();
    }
    const vec3 subject = subjectBounds(rays).size();
    return volume > 0.2f * subject.x * subject.y * subject.z &&
           area > 0.1f * rays.bounds().size().x * rays.bounds().size().z;
}

bool shapedLikeARoom(const Rays& rays, const Room& room, float horizon) {
    const bool water = room.roofed() && room.sky > 0.25f && room.shallow();
    const bool amongTrees = !room.roofed() && room.sky > 0.25f && room.flatWalls < 3;
    const bool enclosed = !water && (horizon == indoorHorizon ? room.enclosed() && !amongTrees : room.walls() >= 1);
    const float width = std::min(room.box.size.x, room.box.size.z);
    return enclosed && room.levelFloor && width >= 0.27f * room.height() &&
           partInSight(rays, room.middle, room.box, 50) > 0.35f;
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
            if (seeds[i].roominess < std::max(0.07f * lowest_, 0.2f * lowestPart * firstHeight_)) break;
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
            if (attempt.accepted && !attempt.room.curved() &&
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
            if (!attempt.room.curved() && room.box.mayTouch(attempt.room.box)) others.push_back(&attempt.room);
        }
        const bool accepted = shapedLikeARoom(rays_, room, horizon_) && room.height() > lowestPart * firstHeight_ &&
                              addsSpace(rays_, room, others);
        if (accepted && !room.curved()) {
            if (firstHeight_ == 0) lowest_ = firstHeight_ = room.height();
            if (room.box.floorArea() > 0.02f * firstHeight_ * firstHeight_ + room.height() * room.height())
                lowest_ = std::min(lowest_, room.height());
        }
        attempts_.push_back({room, room.box.bounds(), point, accepted});
        return accepted;
    }

    const Rays& rays_;
    float horizon_;
    std::vector<Attempt> attempts_;
    float firstHeight_ = 0;  ///< Of the roomiest room.
    float lowest_ = 0;       ///< The height of the lowest so far that is too wide for a cupboard.
};

/// Sorts by size, and drops sky domes, cupboards, voids in floors and rooms that larger ones cover.
std::vector<Room> realRooms(const Rays& rays, std::vector<Room> rooms) {
    std::stable_sort(rooms.begin(), rooms.end(), [](auto& a, auto& b) { return a.box.volume() > b.box.volume(); });
    std::vector<Room> kept;
    for (const Room& room : rooms) {
        const auto dwarfed = [&](const Room& other) {
            return !other.curved() && room.box.contains(other.middle) && room.height() > 6 * other.height() &&
                   other.box.floorArea() > 2 * other.height() * other.height();
        };
        if (room.curved() && std::any_of(rooms.begin(), rooms.end(), dwarfed)) continue;
        std::vector<const Room*> others;
        float storey = kept.empty() ? 0 : infinity;
        for (const Room& other : kept) {
            if (room.box.mayTouch(other.box)) others.push_back(&other);
            storey = std::min(storey, other.height());
        }
        if (!kept.empty() && room.height() < lowestPart * kept.front().height()) continue;
        if (room.height() < 0.6f * storey &&
            (room.box.floorArea() < 0.3f * storey * storey || contentsOf(rays, room).openings == 0)) {
            continue;
        }
        const bool gutter = !kept.empty() && (room.height() < 0.4f * storey ||
                                              smallest(room.box.size) < 0.04f * largest(kept.front().box.size));
        if (gutter && !room.roofed()) continue;
        if (!kept.empty() && isHollow(rays, room, kept.front())) continue;
        if (kept.size() < limits::probes && addsSpace(rays, room, others)) kept.push_back(room);
    }
    if (!isBuilding(rays, kept)) kept.clear();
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
        const bool ground = bounds.size().y < 0.05f * smallest({bounds.size().x, bounds.size().z, infinity}) &&
                            largest(bounds.size()) > 0.5f * largest(rays.bounds().size());
        if (!ground) subject.add(bounds);
    }
    return !subject.empty() && largest(subject.size()) > 0 ? subject : rays.bounds();
}

}  // namespace mirrorbox
