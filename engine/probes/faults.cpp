#include "engine/probes/faults.h"

#include "engine/probes/redundancy.h"
#include "engine/probes/sampling.h"
#include "engine/probes/surroundings.h"

namespace mirrorbox {
namespace {

constexpr std::array sideNames{"a wall", "a wall", "the ceiling", "the floor", "a wall", "a wall"};

std::string placeText(vec3 point, float scale) {
    const vec3 at = rounded(point, 100 * scale);
    return fmt::format("{:.7g},{:.7g},{:.7g}", at.x + 0.0f, at.y + 0.0f, at.z + 0.0f);
}

/// The side of a room at which a box is furthest off.
struct Misfit {
    int side = 0;
    float length = 0;
    vec3 spot{0};  ///< On the room's side.
};

/// `sign` is 1 for how far the box reaches past a closed side, and -1 for how far it stops short of one.
Misfit misfit(const Room& room, const TurnedBox& box, float sign) {
    Bounds local;
    for (int i = 0; i < 8; ++i) local.add(room.box.toLocal(box.corner(i)));
    Misfit worst;
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        const float length = sign * ((side % 2 == 0 ? local.high[axis] : -local.low[axis]) - room.box.size[axis] / 2);
        if (!room.closed[side] || length <= worst.length) continue;
        vec3 at = glm::clamp(local.center() / room.box.size, -0.4f, 0.4f);
        at[axis] = side % 2 == 0 ? 0.5f : -0.5f;
        worst = {side, length, room.box.at(at)};
    }
    return worst;
}

std::vector<TurnedBox> withNiches(std::vector<TurnedBox> rooms) {
    for (TurnedBox& room : rooms) room.size += 2 * allowedMisfit(room);
    return rooms;
}

class Inspection {
public:
    Inspection(const Survey& survey, const ProbeDocument& document, Shading shading)
        : survey_(survey), document_(document), shading_(shading) {}

    std::vector<Fault> run(Progress* progress) {
        const auto count = static_cast<int>(probes_.size());
        // The last first, so that of two twins it is the copy that goes.
        for (int i = count - 1; i >= 0; --i) {
            report(progress, "Looking for faults", 1 - static_cast<float>(i + 1) / static_cast<float>(count));
            const Room* room = roomOf(i);
            if (!checkBuried(i, room) && !(room != nullptr && checkFit(i, *room))) checkUseless(i);
        }
        for (const Room& room : survey_.rooms) checkCovered(room);
        std::stable_sort(faults_.begin(), faults_.end(), [](const Fault& a, const Fault& b) {
            return std::pair(a.kind, a.probe) < std::pair(b.kind, b.probe);
        });
        return std::move(faults_);
    }

private:
    /// Of the rooms that hold the capture point, the one that the box is most like.
    const Room* roomOf(int probe) const {
        const Room* best = nullptr;
        float least = infinity;
        for (const int index : roomIndex_.holding(probes_[probe].capture)) {
            const Room& room = survey_.rooms[index];
            const float off = misfit(room, boxes_[probe], 1).length + misfit(room, boxes_[probe], -1).length;
            if (off < least) std::tie(best, least) = std::pair(&room, off);
        }
        return best;
    }

    /// `replacement` is in world space.
    void add(Fault fault, const std::string& complaint) {
        const Probe& given = document_.probes[fault.probe];
        fault.message = fmt::format("{} {}", probeLabel(given.name, fault.probe), complaint);
        if (fault.replacement) {
            fault.replacement->margin = given.margin;
            fault.replacement = inNodeSpace(*fault.replacement, rays_.scene(), rays_.pose());
        } else {
            deleted_[fault.probe] = true;
        }
        faults_.push_back(std::move(fault));
    }

    Probe fitted(int index, const Room& room) const {
        const Probe box = probeFilling(room.box, room.middle);
        Probe probe = probes_[index];
        std::tie(probe.center, probe.size, probe.rotation) = std::tie(box.center, box.size, box.rotation);
        return probe;
    }

    bool checkBuried(int index, const Room* room) {
        const Probe& probe = probes_[index];
        const RayFilter captured{.skipNodes = &excluded_};
        const Surroundings around = lookAround(rays_, probe.capture, 64, captured);
        // From outside a one-sided shell, backs fill at most half of the view.
        const bool inSolid = around.insideSolid() && around.open < 0.3f;
        if (!inSolid && !shutIn(rays_, probe.capture, room != nullptr ? &room->box : nullptr, captured)) return false;

        Fault fault{.kind = FaultKind::buriedCapture, .probe = index, .spot = probe.capture};
        if (room != nullptr) {
            const bool small = boxes_[index].volume() < 0.2f * room->box.volume();
            fault.replacement = small ? fitted(index, *room) : probe;
            fault.replacement->capture = rounded(room->middle, room->height());
            fault.viewpoint = room->middle;
            fault.fix = "Move it into the room";
        } else {
            const float size = std::min(around.typical, largest(rays_.bounds().size()));
            fault.viewpoint = probe.capture + size * vec3(4, 2, 5);
            fault.fix = "Delete it";
        }
        add(fault, inSolid ? "is captured from inside solid geometry"
                           : "is captured from inside a small closed object, and shows only that");
        return true;
    }

    /// The part of the room's open space that no box holds.
    float uncoveredPart(const Room& room, vec3* spot = nullptr) const {
        int open = 0;
        int uncovered = 0;
        for (int i = 0; i < 200; ++i) {
            const vec3 point = room.box.at(spreadInCube(i));
            if (!inSight(rays_, room.middle, point)) continue;
            ++open;
            if (!probeIndex_.holding(point).empty()) continue;
            if (uncovered++ == 0 && spot != nullptr) *spot = point;
        }
        return static_cast<float>(uncovered) / static_cast<float>(std::max(open, 1));
    }

    bool checkFit(int index, const Room& room) {
        const Misfit over = misfit(room, boxes_[index], 1);
        const Misfit under = misfit(room, boxes_[index], -1);
        const float allowed = allowedMisfit(room.box);
        const bool leaks = over.length > allowed;
        // A box may serve part of a room if others serve the rest.
        if (!leaks && (under.length <= allowed || uncoveredPart(room) < 0.04f)) return false;
        const Misfit& worst = leaks ? over : under;
        add({.kind = leaks ? FaultKind::leakingBox : FaultKind::shortBox,
             .probe = index,
             .spot = worst.spot,
             .viewpoint = room.middle,
             .fix = "Fit it to the room",
             .replacement = fitted(index, room)},
            fmt::format(fmt::runtime(leaks ? "reaches {:g} through {}" : "stops {:g} short of {}"),
                        rounded(vec3(worst.length), 30 * worst.length).x, sideNames[worst.side]));
        refitted_.push_back(&room);
        return true;
    }

    void checkUseless(int index) {
        const Probe& probe = probes_[index];
        if (!probe.node.empty()) return;  // It may be needed where the node goes.
        const bool adrift = reachesNoSurface(rays_, probe);
        if (!adrift && (probe.live || !redundancy_.othersSuffice(index, deleted_))) return;
        const Room* room = roomOf(index);
        add({.kind = FaultKind::uselessProbe,
             .probe = index,
             .spot = probe.capture,
             .viewpoint = room != nullptr
                              ? openPlaceNear(rays_, room->box, room->box.at({0.3f, 0.1f, 0.3f}), room->middle)
                              : probe.capture + largest(probe.size) * vec3(0.8f, 0.5f, 1),
             .fix = "Delete it"},
            adrift ? "adds nothing: its box reaches no surface" : "adds nothing: other probes see all that it sees");
    }

    void checkCovered(const Room& room) {
        if (!room.interior() || std::find(refitted_.begin(), refitted_.end(), &room) != refitted_.end()) return;
        vec3 spot = room.middle;
        const float part = uncoveredPart(room, &spot);
        if (part < 0.25f) return;
        Probe probe = probeFilling(room.box, room.middle);
        probe.name = unusedProbeName(document_, fmt::format("room {}", &room - survey_.rooms.data() + 1));
        faults_.push_back({.kind = FaultKind::uncoveredInterior,
                           .message = fmt::format("no probe covers {}the room at {}",
                                                  part > 0.95f ? "" : fmt::format("{:.0f}% of ", 100 * part),
                                                  placeText(room.middle, room.height())),
                           .spot = spot,
                           .viewpoint = openPlaceNear(rays_, room.box, room.box.at({0.35f, 0.1f, 0.35f}), room.middle),
                           .fix = "Add a probe",
                           .replacement = probe});
    }

    const Survey& survey_;
    const ProbeDocument& document_;
    Shading shading_;
    const Rays& rays_ = *survey_.rays;
    std::vector<bool> excluded_ = nodesUnder(rays_.scene(), document_.exclude);
    std::vector<Probe> probes_ = worldProbes(document_, rays_.scene(), rays_.pose());
    std::vector<TurnedBox> boxes_ = boxesOf(probes_);
    BoxIndex probeIndex_{boxes_};
    BoxIndex roomIndex_{withNiches(boxesOf(survey_.rooms))};
    Redundancy redundancy_{survey_, probes_, document_.resolution, shading_};
    std::vector<bool> deleted_ = std::vector<bool>(probes_.size());
    std::vector<const Room*> refitted_;
    std::vector<Fault> faults_;
};

}  // namespace

std::vector<Fault> findFaults(const Survey& survey, const ProbeDocument& document, Shading shading,
                              Progress* progress) {
    return Inspection(survey, document, shading).run(progress);
}

void applyFix(const Fault& fault, ProbeDocument& document) {
    if (fault.probe < 0) {
        if (fault.replacement) document.probes.push_back(*fault.replacement);
    } else if (fault.replacement) {
        document.probes.at(fault.probe) = *fault.replacement;
    } else {
        document.probes.erase(document.probes.begin() + fault.probe);
    }
}

}  // namespace mirrorbox
