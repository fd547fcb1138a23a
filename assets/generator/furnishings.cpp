#include "assets/generator/furnishings.h"

#include "engine/scene/noise.h"

namespace mirrorbox::demos {
namespace {

vec3 onCircle(float radius, float turns) {
    return radius * vec3(std::cos(2 * pi * turns), std::sin(2 * pi * turns), 0);
}

/// Lifts a mesh until its lowest point is at the origin's height.
Mesh standing(Mesh mesh) {
    updateBounds(mesh);
    const float lift = -mesh.bounds.low.y;
    return transformed(std::move(mesh), placed({0, lift, 0}));
}

/// A flat band about +Y.
Mesh hoop(float radius, float width, float thickness, int segments) {
    const Outline section = rectangle({radius - thickness, -width / 2}, {radius, width / 2});
    return lathe(joined({section, {section.front()}}), segments);
}

Mesh rod(vec3 from, vec3 to, float radius) {
    const auto across = [&](float) { return perpendicularTo(glm::normalize(to - from)); };
    return tube(
        arc(vec2(0), radius, 0, 360, 8), 1, [&](float t) { return glm::mix(from, to, t); }, across);
}

/// Leaves scattered over an ellipsoid. Their normals lean outward, so that the crown shades as one form.
Mesh leafMesh(vec2 crown, int count) {
    Mesh mesh;
    for (int leaf = 0; leaf < count; ++leaf) {
        const auto random = [&](int which) { return 2 * hashed({leaf, which}, 5) - 1; };
        const float height = 1 - 2 * (static_cast<float>(leaf) + 0.5f) / static_cast<float>(count);
        const vec3 around = onCircle(std::sqrt(1 - height * height), 0.381966f * static_cast<float>(leaf));
        const vec3 outward(around.x, height, around.y);
        const vec3 root = outward * vec3(crown.x, crown.y, crown.x) * (0.92f + 0.07f * random(0));
        const vec3 normal = glm::normalize(outward + 0.6f * vec3(random(1), random(2), random(3)));
        const vec3 along = glm::normalize(glm::cross(normal, vec3(random(4), random(5), random(6))));
        const vec3 across = 0.032f * glm::cross(normal, along);
        const auto first = static_cast<uint32_t>(mesh.positions.size());
        mesh.positions.insert(mesh.positions.end(), {root - across, root + 0.13f * along, root + across});
        mesh.normals.insert(mesh.normals.end(), 3, normal);
        mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2});
    }
    return mesh;
}

}  // namespace

void addPedestal(Site& site, Finish finish, vec3 size) {
    site.add(bevelBox({0, 0.04f, 0}, {size.x + 0.06f, 0.12f, size.z + 0.06f}, 0.012f), finish);
    site.add(bevelBox({0, size.y / 2, 0}, size, 0.012f), finish);
}

void addDrum(Site& site, Finish finish, float radius, float height) {
    const Outline foot{{radius - 0.05f, 0}, {radius - 0.05f, 0.05f}, {radius, 0.05f}};
    site.add(lathe(joined({foot, arc({radius - 0.015f, height - 0.015f}, 0.015f, 0, 90, 2), {{0, height}}}), 32),
             finish);
}

void addBench(Site& site, const GalleryFinishes& finishes) {
    for (const float x : {-0.69f, -0.23f, 0.23f, 0.69f})
        site.add(bevelBox({x, 0.4f, 0}, {0.46f, 0.11f, 0.56f}, 0.03f), finishes.leather);
    site.add(bevelBox({0, 0.33f, 0}, {1.86f, 0.035f, 0.56f}, 0.005f), finishes.bronze);
    for (const vec2 leg : rectangle({-0.78f, -0.22f}, {0.78f, 0.22f}))
        site.add(rod({leg.x, 0, leg.y}, {leg.x, 0.32f, leg.y}, 0.017f), finishes.brass);
}

void addVitrine(Site& site, const GalleryFinishes& finishes, vec3 size, float pedestalHeight) {
    addPedestal(site, finishes.blackMarble, {size.x + 0.08f, pedestalHeight, size.z + 0.08f});
    const vec3 center(0, pedestalHeight + size.y / 2, 0);
    for (const int face : {0, 1, 2, 4, 5}) site.add(boxFaceMesh(center, size, face, false), finishes.glass);
    for (int axis = 0; axis < 3; ++axis) {
        for (const vec2 corner : rectangle(vec2(-0.5f), vec2(0.5f))) {
            vec3 place(0);
            place[(axis + 1) % 3] = corner.x;
            place[(axis + 2) % 3] = corner.y;
            vec3 bar(0.022f);
            bar[axis] += size[axis];
            site.add(boxMesh(center + place * size, bar), finishes.gilt);
        }
    }
}

void addFramed(Site& site, const GalleryFinishes& finishes, Finish picture, vec2 size) {
    const Outline profile{{0.09f, 0},      {0.09f, 0.07f},   {0.075f, 0.085f}, {0.06f, 0.075f},
                          {0.04f, 0.055f}, {0.015f, 0.048f}, {0, 0.052f},      {0, 0.03f}};
    site.add(sweep(profile, rectangle(-size / 2.0f, size / 2.0f), true), finishes.gilt);
    site.add(quadMesh({0, 0, 0.035f}, {size.x / 2, 0, 0}, {0, size.y / 2, 0}), picture);
}

void addChandelier(Site& site, const GalleryFinishes& finishes, float radius, float drop) {
    site.add(sphereMesh(0.17f, 16), finishes.shade);
    site.add(rod({0, 0.17f, 0}, {0, drop, 0}, 0.012f), finishes.brass);
    const mat4 ring = placed({0, 0.42f, 0});
    site.add(hoop(radius, 0.018f, 0.016f, 24), finishes.brass, ring);
    for (int i = 0; i < 6; ++i) {
        const mat4 arm = ring * placed(vec3(0), 60 * static_cast<float>(i));
        site.add(sphereMesh(0.09f, 10), finishes.shade, arm * placed({radius - 0.01f, 0.1f, 0}));
        if (i % 2 == 0)
            site.add(rod({radius - 0.01f, 0, 0}, {0, radius, 0}, 0.006f), finishes.brass, arm * placed(vec3(0), 30));
    }
}

void addSconce(Site& site, const GalleryFinishes& finishes, const mat4& frame) {
    site.add(bevelBox({0, 0, 0.012f}, {0.09f, 0.4f, 0.024f}, 0.006f), finishes.brass, frame);
    site.add(rod({0, -0.12f, 0}, {0, 0.02f, 0.17f}, 0.012f), finishes.brass, frame);
    site.add(sphereMesh(0.11f, 12), finishes.shade, frame * placed({0, 0.11f, 0.18f}));
}

void addPottedTree(Site& site, const Finishes& finishes, vec2 crown, float trunk) {
    site.add(lathe({{0.24f, 0},
                    {0.33f, 0.25f},
                    {0.37f, 0.55f},
                    {0.41f, 0.56f},
                    {0.41f, 0.64f},
                    {0.34f, 0.64f},
                    {0.34f, 0.56f},
                    {0, 0.56f}},
                   18),
             finishes.terracotta);
    const vec3 center(0, 0.56f + trunk + crown.y, 0);
    site.add(rod({0, 0.5f, 0}, center, 0.035f), finishes.wood);
    site.add(transformed(sphereMesh(0.88f, 12), Transform{center, noRotation, {crown.x, crown.y, crown.x}}.matrix()),
             finishes.hedge);
    site.add(leafMesh(crown, static_cast<int>(2000 * crown.x * crown.y)), finishes.leaves, placed(center));
}

Mesh cypressMesh(float height) {
    Outline profile{{0.04f, 0}, {0.1f, 0.1f}, {0.105f, 0.35f}, {0.075f, 0.65f}, {0.035f, 0.88f}, {0, 1}};
    for (vec2& point : profile) point *= height;
    return lathe(profile, 7);
}

Mesh ballMesh(float radius, int segments) {
    return standing(sphereMesh(radius, segments));
}

Mesh knotMesh(float radius) {
    // A trefoil: twice around a torus and three times through it.
    const auto core = [=](float t) { return onCircle(0.58f * radius, 2 * glm::fract(t) + 0.25f); };
    const auto outward = [=](float t) {
        const vec3 turn = onCircle(1, 3 * glm::fract(t));
        return turn.x * glm::normalize(core(t)) + vec3(0, 0, turn.y);
    };
    const auto curve = [=](float t) { return core(t) + 0.28f * radius * outward(t); };
    return standing(tube(arc(vec2(0), 0.16f * radius, 0, 360, 14), 120, curve, outward));
}

Mesh twistedRingMesh(float radius) {
    const float side = 0.15f * radius;
    const float round = 0.03f * radius;
    Outline section;
    for (int corner = 0; corner < 3; ++corner) {
        const float angle = 120 * static_cast<float>(corner);
        section = joined({section, arc(vec2(onCircle(1.4f * side, angle / 360)), round, angle - 60, angle + 60, 3)});
    }
    section.push_back(section.front());
    const auto up = [](float t) {
        const vec3 turn = onCircle(1, glm::fract(t));
        return turn.x * turn + vec3(0, 0, turn.y);
    };
    return standing(tube(
        section, 72, [=](float t) { return onCircle(0.8f * radius, glm::fract(t)); }, up));
}

Mesh zigzagColumnMesh(float height) {
    constexpr int steps = 11;
    Outline profile;
    for (int i = 0; i <= steps; ++i)
        profile.emplace_back(i % 2 == 0 ? 0.09f * height : 0.035f * height, height * static_cast<float>(i) / steps);
    Mesh mesh;
    for (size_t i = 0; i + 1 < profile.size(); ++i) append(mesh, lathe({profile[i], profile[i + 1]}, 4));
    append(mesh, lathe({profile.back(), {0, height}}, 4));
    return mesh;
}

Mesh armillaryMesh(float radius) {
    Mesh mesh;
    mat4 frame = turned(90, {1, 0, 0});
    for (int ring = 0; ring < 4; ++ring) {
        append(mesh,
               transformed(hoop(radius * (1 - 0.11f * static_cast<float>(ring)), 0.14f * radius, 0.03f * radius, 36),
                           frame));
        frame = frame * turned(55, ring % 2 == 0 ? vec3(0.4f, 0, 1) : vec3(1, 0, -0.3f));
    }
    return standing(std::move(mesh));
}

Mesh vaseMesh(float height, float belly) {
    constexpr int steps = 14;
    Outline profile;
    for (int i = 0; i <= steps; ++i) {
        const float t = static_cast<float>(i) / steps;
        const float swell = std::exp(-16 * (t - belly) * (t - belly));
        profile.emplace_back(height * (0.06f + 0.23f * swell + 0.07f * std::pow(t, 8.0f)), height * t);
    }
    profile.emplace_back(0, 0.85f * height);
    return lathe(profile, 20);
}

}  // namespace mirrorbox::demos
