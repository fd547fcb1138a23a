// Grows a box from a point. In each round, every side sends a grid of parallel rays across the box's current section
// and moves to the wall that they find. As the section widens, doorways and furniture become small parts of it.
#include "engine/probes/room.h"
#include "engine/probes/sampling.h"
#include "engine/probes/surroundings.h"

namespace mirrorbox {
namespace {

constexpr int ceilingSide = 2;
constexpr int floorSide = 3;

/// Heights of the rows of rays sent to a wall, as fractions of the room's. The last is above doors and furniture.
constexpr std::array wallRows{0.17f, 0.38f, 0.56f, 0.72f, 0.84f, 0.94f};
constexpr int wallColumns = 14;
constexpr int floorGrid = 7;

struct Sounding {
    float distance = infinity;
    bool square = false;  ///< The surface faces the ray.
    bool top = false;     ///< From the top row.
};

/// Soundings that ended on one plane.
struct Plane {
    float distance = 0;
    float part = 0;     ///< Of all the soundings.
    float topPart = 0;  ///< Of the top row.
};

/// The nearest first.
std::vector<Plane> planesOf(std::vector<Sounding> soundings, float tolerance) {
    const auto total = static_cast<float>(soundings.size());
    std::erase_if(soundings, [](const Sounding& sounding) { return !sounding.square; });
    std::sort(soundings.begin(), soundings.end(), [](auto& a, auto& b) { return a.distance < b.distance; });
    std::vector<Plane> planes;
    for (auto first = soundings.begin(); first != soundings.end();) {
        const float reach = first->distance + tolerance;
        const auto last = std::find_if(first, soundings.end(), [&](auto& other) { return other.distance > reach; });
        const auto top = std::count_if(first, last, [](auto& sounding) { return sounding.top; });
        planes.push_back({first[(last - first) / 2].distance, static_cast<float>(last - first) / total,
                          static_cast<float>(top) / wallColumns});
        first = last;
    }
    return planes;
}

float distanceQuantile(const std::vector<Sounding>& soundings, float fraction) {
    std::vector<float> distances(soundings.size());
    std::transform(soundings.begin(), soundings.end(), distances.begin(), [](auto& s) { return s.distance; });
    return quantile(std::move(distances), fraction);
}

float partWithin(const std::vector<Sounding>& soundings, float distance) {
    const auto count =
        std::count_if(soundings.begin(), soundings.end(), [&](auto& s) { return s.distance <= distance; });
    return static_cast<float>(count) / static_cast<float>(soundings.size());
}

/// The turn about +Y, within 45 degrees of none, that most of the upright surfaces share.
quat wallRotation(const std::vector<Hit>& hits) {
    constexpr float quarter = pi / 2;
    std::vector<vec2> votes;  // An angle and a weight; far surfaces are larger, and likelier to be walls.
    for (const Hit& hit : hits) {
        if (std::abs(hit.faceNormal.y) > 0.2f) continue;
        votes.emplace_back(std::remainder(std::atan2(-hit.faceNormal.z, hit.faceNormal.x), quarter), hit.distance);
    }
    float angle = 0;
    float most = 0;
    for (const vec2 vote : votes) {
        float support = 0;
        for (const vec2 other : votes) {
            const float apart = std::abs(vote.x - other.x);
            support += other.y * std::max(0.0f, 1 - std::min(apart, quarter - apart) / 0.03f);
        }
        if (support > most) std::tie(most, angle) = std::pair(support, vote.x);
    }
    return std::abs(angle) < 0.002f ? noRotation : glm::angleAxis(angle, vec3(0, 1, 0));
}

class GrowingBox {
public:
    GrowingBox(const Rays& rays, vec3 point) : rays_(rays), origin_(point) {
        constexpr int directions = 160;
        std::vector<Hit> hits;
        std::vector<float> heights{0};
        for (int i = 0; i < directions; ++i) {
            const auto hit = rays.trace({point, spreadDirection(i, directions)}, infinity, solidSurfaces);
            if (!hit) continue;
            hits.push_back(*hit);
            heights.push_back(hit->position.y - point.y);
        }
        room_.box.rotation = wallRotation(hits);
        axes_ = glm::mat3_cast(room_.box.rotation);

        const TurnedBox all{rays.bounds().center(), rays.bounds().size()};
        for (int side = 0; side < 6; ++side) {
            for (int i = 0; i < 8; ++i) {
                sceneEnd_[side] = std::max(sceneEnd_[side], glm::dot(all.corner(i) - point, outward(side)));
            }
        }
        room_.closed[ceilingSide] = rays.distance({point, {0, 1, 0}}, infinity, solidSurfaces) < infinity;
        reach_[ceilingSide] = std::max(quantile(heights, 0.95f), 0.0f);
        reach_[floorSide] = std::max({-quantile(heights, 0.05f), 16 * rays.epsilon()});
        for (const int side : {0, 1, 4, 5}) reach_[side] = 0.01f * height();
    }

    Room grow() {
        float limit = 0.4f * height();
        for (int round = 0; round < 16; ++round, limit *= 1.6f) {
            const std::array<float, 6> before = reach_;
            room_.flatWalls = 0;
            for (const int side : {0, 1, 4, 5}) moveToWall(side, limit);
            for (const int side : {floorSide, ceilingSide}) moveToFloorOrCeiling(side);
            const auto same = [&](float a, float b) { return std::abs(a - b) < 0.01f * height(); };
            const bool cramped = std::max({reach_[0], reach_[1], reach_[4], reach_[5]}) >= limit;
            if (!cramped && (round >= 7 || std::equal(before.begin(), before.end(), reach_.begin(), same))) break;
        }
        room_.box.center = origin_ + axes_ * local(vec3(0.5f));
        const vec3 size = local(vec3(1)) - local(vec3(0));
        room_.box.size = glm::max(size, std::max(0.01f * largest(size), rays_.epsilon()));
        room_.box.size.y = std::max(size.y, rays_.epsilon());

        return room_;
    }

private:
    float height() const { return reach_[ceilingSide] + reach_[floorSide]; }
    vec3 outward(int side) const { return side % 2 == 0 ? axes_[side / 2] : -axes_[side / 2]; }

    /// `fraction` runs from 0 to 1 across the box.
    vec3 local(vec3 fraction) const {
        return glm::mix(-vec3(reach_[1], reach_[3], reach_[5]), vec3(reach_[0], reach_[2], reach_[4]), fraction);
    }

    /// Sends a ray towards a side, from the section of the box that holds the origin.
    Sounding sound(int side, vec3 fraction) const {
        vec3 start = local(fraction);
        start[side / 2] = 0;
        const auto hit = rays_.trace({origin_ + axes_ * start, outward(side)}, infinity, solidSurfaces);
        if (!hit) return {};
        return {hit->distance, glm::dot(hit->faceNormal, outward(side)) < -0.97f, fraction.y == wallRows.back()};
    }

    bool risesToTheTop(const Plane& plane, const std::vector<Sounding>& soundings) const {
        float vault = 0;
        float behind = 0;
        for (const Sounding& sounding : soundings) {
            if (!sounding.top) continue;
            vault += !sounding.square && sounding.distance < plane.distance ? 1.0f / wallColumns : 0;
            behind += sounding.distance < plane.distance + height() ? 1.0f / wallColumns : 0;
        }
        // A wall may end where a vault or a pitched roof starts. Round a courtyard, one may be lower than the rest;
        // unlike furniture, it then has no wall close behind it.
        return plane.topPart + vault >= 0.33f || (!room_.roofed() && behind < 0.5f);
    }

    /// A wall is the nearest plane that fills much of the section and rises to its top. Beams fail the one test and
    /// furniture the other. Without such a plane, the side goes to where most of the rays have ended.
    void moveToWall(int side, float limit) {
        std::vector<Sounding> soundings;
        for (const float row : wallRows) {
            for (int column = 0; column < wallColumns; ++column) {
                const float across = (static_cast<float>(column) + 0.5f) / wallColumns;
                soundings.push_back(sound(side, {across, row, across}));
            }
        }
        float wall = distanceQuantile(soundings, 0.75f);
        for (const Plane& plane : planesOf(soundings, 0.03f * height())) {
            if (plane.part < 0.27f || plane.distance > wall + 0.03f * height()) continue;
            if (!risesToTheTop(plane, soundings)) continue;
            wall = plane.distance;
            ++room_.flatWalls;
            break;
        }
        reach_[side] = endOfEnclosure(side, std::min({wall, limit, sceneEnd_[side]}));
        room_.closed[side] = partWithin(soundings, reach_[side] + 0.1f * height()) >= 0.4f;
    }

    /// The farthest plane of some size: what is nearer is furniture or a fitting.
    void moveToFloorOrCeiling(int side) {
        std::vector<Sounding> soundings;
        for (int row = 0; row < floorGrid; ++row) {
            for (int column = 0; column < floorGrid; ++column) {
                soundings.push_back(sound(side, (vec3(column, 0, row) + 0.5f) / static_cast<float>(floorGrid)));
            }
        }
        room_.closed[side] = partWithin(soundings, sceneEnd_[side] + rays_.epsilon()) >= 0.55f;
        if (side == floorSide) {
            const auto level = std::count_if(soundings.begin(), soundings.end(), [](auto& s) { return s.square; });
            room_.levelFloor = room_.closed[side] && 100 * level >= 45 * std::ssize(soundings);
        }
        if (!room_.closed[side]) {
            reach_[side] = endOfEnclosure(side, sceneEnd_[side]);
            return;
        }
        std::erase_if(soundings, [](const Sounding& sounding) { return sounding.distance == infinity; });
        reach_[side] = distanceQuantile(soundings, 0.85f);
        for (const Plane& plane : planesOf(soundings, 0.01f * height())) {
            if (plane.part >= 0.2f && plane.distance > reach_[side] - 0.15f * height()) reach_[side] = plane.distance;
        }
    }

    /// How many of a ring of rays, sent at right angles to a side's axis from a distance along it, end near the box.
    int enclosure(int side, float distance) const {
        constexpr int ring = 16;
        const int axis = side / 2;
        const vec3 start = origin_ + distance * outward(side);
        int hits = 0;
        for (int i = 0; i < ring; ++i) {
            const float angle = (static_cast<float>(i) + 0.5f) * 2 * pi / ring;
            vec3 toward{0};
            toward[(axis + 1) % 3] = std::cos(angle);
            toward[(axis + 2) % 3] = std::sin(angle);
            toward /= largest(glm::abs(toward));
            vec3 rim = local(0.5f + 0.5f * toward);
            rim[axis] = 0;
            const float length = glm::length(rim);
            // Walls that the box has not grown to yet still tell how tall the room is.
            const float reach =
                axis == 1 && room_.walls() < 4 ? 3 * (length + height()) : 1.2f * length + 0.1f * height();
            hits += rays_.distance({start, axes_ * rim / length}, reach, solidSurfaces) < infinity ? 1 : 0;
        }
        return hits;
    }

    /// Whether there is still a wall to the left or the right, at a distance along the way to a side.
    bool flanked(int side, float distance) const {
        const int left = side < 2 ? 4 : 0;
        if (!room_.closed[left] || !room_.closed[left + 1]) return true;
        for (const float row : wallRows) {
            const vec3 start = origin_ + distance * outward(side) + vec3(0, local(vec3(row)).y, 0);
            for (const int flank : {left, left + 1}) {
                const float reach = reach_[flank] + 0.25f * height();
                if (rays_.distance({start, outward(flank)}, reach, solidSurfaces) < infinity) return true;
            }
        }
        return false;
    }

    /// Where the surfaces around the box stop, as at a missing wall or the mouth of a corridor; at most `farthest`.
    float endOfEnclosure(int side, float farthest) const {
        const int atStart = enclosure(side, 0);
        const auto enclosed = [&](float distance) {
            return 100 * enclosure(side, distance) >= 60 * atStart && (side / 2 == 1 || flanked(side, distance));
        };
        if (enclosed(0.97f * farthest)) return farthest;
        float inside = 0;
        float outside = farthest;
        for (int step = 0; step < 16 && outside - inside > 0.004f * height(); ++step) {
            const float between = (inside + outside) / 2;
            (enclosed(between) ? inside : outside) = between;
        }
        return outside;
    }

    const Rays& rays_;
    vec3 origin_;
    mat3 axes_{1};
    std::array<float, 6> reach_{};  ///< From the origin to each side.
    std::array<float, 6> sceneEnd_{};
    Room room_;
};

}  // namespace

vec3 openPlaceNear(const Rays& rays, const TurnedBox& box, vec3 wanted, vec3 from) {
    const float enough = 0.2f * smallest(box.size);
    const auto merit = [&](vec3 place) {
        const Surroundings around = lookAround(rays, place, 24);
        if (around.insideSolid()) return -infinity;
        return std::min(around.nearest, enough) - 0.1f * glm::distance(place, wanted);
    };
    vec3 best = from;
    float bestMerit = merit(from);
    // Each better place is also a place to look on from, which leads out from under a table.
    for (int i = 0; i < 48; ++i) {
        const vec3 span = glm::min(box.size, 2 * smallest(box.size)) * (i < 24 ? 0.45f : 0.8f);
        const vec3 place = wanted + box.rotation * (spreadInCube(i % 47) * span);
        if (enough - 0.1f * glm::distance(place, wanted) <= bestMerit || !box.contains(place)) continue;
        if (!inSight(rays, best, place) && !inSight(rays, from, place)) continue;
        const float placeMerit = merit(place);
        if (placeMerit > bestMerit) std::tie(best, bestMerit) = std::pair(place, placeMerit);
    }
    return best;
}

Room roomAround(const Rays& rays, vec3 point) {
    Room room = GrowingBox(rays, point).grow();
    vec3 from = point;
    // A roof with open sides may be a table. If so, the room beside it holds this point too.
    for (const int side : {0, 1, 4, 5}) {
        if (!room.roofed() || room.closed[side]) continue;
        vec3 offset{0};
        offset[side / 2] = (side % 2 == 0 ? 1.0f : -1.0f) * (0.5f + 0.5f * room.height() / room.box.size[side / 2]);
        const vec3 beside = room.box.at(offset);
        if (!inSight(rays, point, beside)) continue;
        const Room outer = GrowingBox(rays, beside).grow();
        if (!outer.enclosed() || outer.height() < 1.5f * room.height() || !outer.box.contains(point)) continue;
        room = outer;
        from = beside;
        break;
    }
    room.middle = openPlaceNear(rays, room.box, room.box.center, from);
    // From the middle, less is hidden than from a corner or from behind a sofa.
    Room again = GrowingBox(rays, room.middle).grow();
    if (again.box.contains(point)) {
        again.middle = openPlaceNear(rays, again.box, again.box.center, room.middle);
        room = again;
    }
    std::vector<float> skies(5);
    for (int i = 0; i < 5; ++i)
        skies[i] = lookAround(rays, room.box.at(spreadInCube(i) * vec3(0.6f, 0, 0.6f)), 60, {}).open;
    room.sky = quantile(skies, 0.5f);
    return room;
}

}  // namespace mirrorbox
