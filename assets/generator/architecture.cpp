#include "assets/generator/architecture.h"

#include <algorithm>

namespace mirrorbox::demos {
namespace {

constexpr int archSegments = 14;

/// An opening as a wall sees it.
struct Hole {
    float middle = 0;
    float radius = 0;
    float sill = 0;
    float spring = 0;  ///< The height at which the arch starts.

    Outline arch() const { return arc({middle, spring}, radius, 0, 180, archSegments); }
    /// Anticlockwise, from the foot of the right jamb.
    Outline outline() const { return joined({{{middle + radius, sill}}, arch(), {{middle - radius, sill}}}); }
};

std::vector<Hole> holesIn(vec2 from, vec2 to, const std::vector<Opening>& openings) {
    const mat4 wallFromWorld = glm::inverse(facade(from, to));
    std::vector<Hole> holes;
    for (const Opening& opening : openings) {
        const vec3 at = transformPoint(wallFromWorld, {opening.position.x, 0, opening.position.y});
        if (glm::abs(at.z) > 1.1f * wallThickness || at.x < 0 || at.x > glm::distance(from, to)) continue;
        holes.push_back({at.x, opening.width / 2, opening.sill, opening.top - opening.width / 2});
    }
    std::sort(holes.begin(), holes.end(), [](const Hole& a, const Hole& b) { return a.middle < b.middle; });
    return holes;
}

/// Its pieces meet only at their corners, so that no cracks show between them.
Mesh wallFace(vec2 size, std::vector<Hole> holes) {
    holes.push_back({.middle = size.x});
    Mesh mesh;
    Hole before;
    for (const Hole& hole : holes) {
        const float left = before.middle + before.radius;
        const float right = hole.middle - hole.radius;
        addPolygon(mesh, {{left, 0}, {right, 0}, {right, hole.sill}, {left, before.sill}});
        addPolygon(mesh, {{left, before.sill}, {right, hole.sill}, {right, hole.spring}, {left, before.spring}});
        addPolygon(mesh, {{left, before.spring}, {right, hole.spring}, {right, size.y}, {left, size.y}});
        addPolygon(mesh, rectangle({right, 0}, {hole.middle + hole.radius, hole.sill}));
        const Outline arch = hole.arch();
        for (size_t i = 0; i + 1 < arch.size(); ++i) {
            addPolygon(mesh, {arch[i + 1], arch[i], {arch[i].x, size.y}, {arch[i + 1].x, size.y}});
        }
        before = hole;
    }
    return mesh;
}

/// A frame of three steps, which runs back into the wall by `depth`.
Mesh architrave(const Hole& hole, float depth) {
    const Outline profile{{0.22f, 0},      {0.22f, 0.085f}, {0.17f, 0.085f}, {0.15f, 0.045f},
                          {0.07f, 0.045f}, {0.07f, 0.025f}, {0, 0.025f},     {0, -depth}};
    return sweep(profile, hole.outline(), hole.sill > 0);
}

void addWindow(Site& site, const GalleryFinishes& finishes, const mat4& wall, const Hole& hole) {
    const mat4 frame = wall * placed({0, 0, -0.2f});
    const float top = hole.spring + hole.radius;
    site.add(polygon(hole.outline()), finishes.glass, frame);
    site.add(boxMesh({hole.middle, (hole.sill + top) / 2, 0}, {0.045f, top - hole.sill, 0.05f}), finishes.bronze,
             frame);
    for (const float share : {1 / 3.0f, 2 / 3.0f, 1.0f}) {
        const vec3 middle(hole.middle, glm::mix(hole.sill, hole.spring, share), 0);
        site.add(boxMesh(middle, {2 * hole.radius, 0.035f, 0.04f}), finishes.bronze, frame);
    }
}

void addSkirting(Site& site, Finish finish, const mat4& wall, float from, float to) {
    const Outline profile{{0.024f, 0}, {0.024f, 0.22f}, {0.012f, 0.25f}, {0.012f, 0.28f}, {0, 0.28f}};
    site.add(sweepLevel(profile, {{from, 0}, {to, 0}}, false), finish, wall);
}

void addInnerWall(Site& site, const GalleryFinishes& finishes, const Room& room, vec2 from, vec2 to,
                  const std::vector<Hole>& holes) {
    const mat4 wall = facade(from, to);
    const float length = glm::distance(from, to);
    site.addFlat(wallFace({length, room.height}, holes), room.walls, wall);
    float skirted = 0;
    for (const Hole& hole : holes) {
        site.add(architrave(hole, wallThickness), finishes.stone, wall);
        const vec3 keystone(hole.middle, hole.spring + hole.radius + 0.14f, 0.03f);
        site.add(boxMesh(keystone, {0.22f, 0.34f, 0.18f}), finishes.stone, wall);
        if (hole.sill > 0) {
            addWindow(site, finishes, wall, hole);
            continue;
        }
        addSkirting(site, room.skirting, wall, skirted, hole.middle - hole.radius - 0.2f);
        skirted = hole.middle + hole.radius + 0.2f;
    }
    addSkirting(site, room.skirting, wall, skirted, length);
}

/// A floor or a ceiling, with its pattern centred and square to the plan's first side.
void addLevel(Site& site, const Outline& plan, float height, bool facesUp, Finish finish) {
    const vec2 middle = (plan[0] + plan[2]) / 2.0f;
    const mat4 frame =
        placed({0, height, 0}) * facade(middle, middle + plan[1] - plan[0]) * turned(facesUp ? -90 : 90, {1, 0, 0});
    Outline corners;
    for (const vec2 corner : plan)
        corners.emplace_back(transformPoint(glm::inverse(frame), {corner.x, height, corner.y}));
    site.addFlat(polygon(facesUp ? reversed(corners) : corners), finish, frame);
}

}  // namespace

Mesh cornice(const Outline& plan, float top) {
    Outline profile = joined({{{0, -0.5f}, {0.05f, -0.5f}, {0.05f, -0.36f}, {0.08f, -0.36f}},
                              arc({0.28f, -0.3f}, 0.2f, 180, 90, 4),
                              {{0.34f, -0.1f}, {0.34f, -0.04f}, {0.38f, -0.04f}, {0.38f, 0}, {0, 0}}});
    for (vec2& point : profile) point.y += top;
    return sweepLevel(profile, plan, true);
}

void addRoom(Site& site, const GalleryFinishes& finishes, const Room& room, const std::vector<Opening>& openings) {
    const Outline outside = offset(room.plan, wallThickness, true);
    const float roof = room.height + (room.ceiling ? wallThickness : 0);
    for (size_t side = 0; side < room.plan.size(); ++side) {
        const size_t next = (side + 1) % room.plan.size();
        addInnerWall(site, finishes, room, room.plan[side], room.plan[next],
                     holesIn(room.plan[side], room.plan[next], openings));
        const Mesh face = wallFace({glm::distance(outside[side], outside[next]), roof},
                                   holesIn(outside[next], outside[side], openings));
        site.add(face, finishes.ashlar, facade(outside[next], outside[side]));
    }
    site.add(cornice(room.plan, room.cornice), finishes.stone);
    addLevel(site, outside, 0, true, room.floor);
    if (room.ceiling) {
        addLevel(site, outside, room.height, false, *room.ceiling);
        site.add(levelPolygon(outside, roof), finishes.paving);
    } else {
        site.add(
            sweepLevel(
                {{0, roof}, {0.05f, roof}, {0.05f, roof + 0.1f}, {-wallThickness, roof + 0.1f}, {-wallThickness, roof}},
                room.plan, true),
            finishes.stone);
    }
}

void addBlindArch(Site& site, const GalleryFinishes& finishes, const mat4& frame, vec2 size, Finish panel) {
    const Hole hole{.radius = size.x / 2, .spring = size.y - size.x / 2};
    site.add(architrave(hole, 0), finishes.stone, frame);
    site.addFlat(polygon(hole.outline()), panel, frame * placed({0, 0, 0.008f}));
}

void addRoundel(Site& site, const GalleryFinishes& finishes, const mat4& frame, Finish panel) {
    const mat4 lying = frame * turned(90, {1, 0, 0});
    site.add(lathe({{0.8f, 0}, {0.8f, 0.1f}, {0.7f, 0.1f}, {0.6f, 0.02f}}, 24), finishes.stone, lying);
    site.add(lathe({{0.6f, 0.02f}, {0, 0.02f}}, 24), panel, lying);
    for (const float turn : {0.0f, 90.0f, 45.0f, 135.0f}) {
        const Mesh ray = transformed(lathe({{0.54f, 0.02f}, {0, 0.1f}}, 4), Transform{.scale = {1, 1, 0.2f}}.matrix());
        site.add(ray, finishes.gilt, lying * placed(vec3(0), turn));
    }
}

void addColumn(Site& site, const GalleryFinishes& finishes, vec2 position, float height) {
    const mat4 frame = placed({position.x, 0, position.y});
    site.add(bevelBox({0, 0.13f, 0}, {0.62f, 0.3f, 0.62f}, 0.012f), finishes.blackMarble, frame);
    site.add(
        lathe(joined(
                  {arc({0.245f, 0.33f}, 0.05f, -90, 90, 4), arc({0.225f, 0.42f}, 0.028f, -90, 90, 3), {{0.2f, 0.45f}}}),
              20),
        finishes.gilt, frame);
    const float neck = height - 0.36f;
    site.add(lathe({{0.215f, 0.44f}, {0.215f, height / 3}, {0.2f, 2 * height / 3}, {0.175f, neck}}, 24),
             finishes.redMarble, frame);
    site.add(lathe(joined({arc({0.18f, neck}, 0.025f, -90, 90, 2),
                           {{0.18f, neck + 0.13f}},
                           arc({0.19f, neck + 0.24f}, 0.1f, -80, 0, 3)}),
                   20),
             finishes.gilt, frame);
    site.add(bevelBox({0, height - 0.06f, 0}, {0.6f, 0.12f, 0.6f}, 0.01f), finishes.stone, frame);
    site.add(bevelBox({0, height + 0.2f, 0}, {0.48f, 0.4f, 0.48f}, 0.01f), finishes.stone, frame);
    site.add(bevelBox({0, height + 0.46f, 0}, {0.7f, 0.12f, 0.7f}, 0.02f), finishes.stone, frame);
}

void addVault(Site& site, const GalleryFinishes& finishes, vec3 center, float length, float radius, Finish field) {
    constexpr int across = 9;
    constexpr float pitch = 1.2f;
    const mat4 frame = placed(center, 90);  // The arches lie in its XY plane.
    const Outline arch = arc(vec2(0), radius, 180, 0, 2 * across);
    site.add(sweep({{0, -length / 2}, {0, length / 2}}, arch, false), field, frame);

    const auto rib = [](float half, float depth) {
        return Outline{{0, -half - 0.05f}, {0.05f, -half - 0.05f}, {0.05f, -half},        {depth, -half},
                       {depth, half},      {0.05f, half},          {0.05f, half + 0.05f}, {0, half + 0.05f}};
    };
    const int along = static_cast<int>(std::round(length / pitch));
    for (int i = 0; i <= along; ++i) {
        const mat4 station = frame * placed({0, 0, pitch * static_cast<float>(i) - length / 2});
        site.add(sweep(i % 3 == 0 ? rib(0.22f, 0.36f) : rib(0.07f, 0.16f), arch, false), finishes.stone, station);
        for (int coffer = 0; coffer < across && i < along; ++coffer) {
            const mat4 boss = station * turned((static_cast<float>(coffer) + 0.5f) * 180 / across + 90, {0, 0, 1}) *
                              placed({0, -radius, pitch / 2});
            site.add(lathe({{0.12f, 0.02f}, {0, 0.11f}}, 8), finishes.gilt, boss);
        }
    }
    for (int i = 1; i < across; ++i) {
        const mat4 spoke = frame * turned(static_cast<float>(i) * 180 / across, {0, 0, 1}) * placed({radius, 0, 0}) *
                           turned(-90, {1, 0, 0});
        site.add(sweep(rib(0.07f, 0.14f), {{0, length / 2}, {0, -length / 2}}, false), finishes.stone, spoke);
    }
}

void addBeams(Site& site, const GalleryFinishes& finishes, const mat4& frame, vec2 size) {
    for (int axis = 0; axis < 2; ++axis) {
        const int bays = static_cast<int>(std::round(size[axis] / 1.9f));
        for (int i = 1; i < bays; ++i) {
            const float along = size[axis] * (static_cast<float>(i) / static_cast<float>(bays) - 0.5f);
            const vec3 beam(0.2f, axis == 0 ? 0.36f : 0.32f, size[1 - axis]);
            site.add(bevelBox({along, 0, 0}, beam, 0.02f), finishes.stone,
                     frame * placed(vec3(0), 90 * static_cast<float>(axis)));
        }
    }
}

}  // namespace mirrorbox::demos
