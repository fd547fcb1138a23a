#include "assets/generator/demos.h"
#include "assets/generator/furnishings.h"
#include "assets/generator/textures.h"
#include "engine/scene/noise.h"

namespace mirrorbox::demos {
namespace {

const vec2 poolHalf(5, 6);
const vec2 terraceHalf(9.5f, 10);
constexpr float waterLevel = -0.16f;
constexpr float crateHalf = 0.6f;

void addPool(Site& site, const Finishes& finishes) {
    const Outline edge = rectangle(-poolHalf, poolHalf);
    site.begin("pool");
    const Finish lining = site.finish(dielectric("pool tiles", vec3(1), 0.6f),
                                      mosaicTexture(paint(0x1c4c68), paint(0x2f7088), true), 2.4f);
    const Finish border = site.finish(dielectric("glazed tiles", vec3(1), 0.15f),
                                      mosaicTexture(paint(0x123a7a), paint(0x3f9ab8), false), 2);
    site.add(levelPolygon(edge, -1.3f), lining);
    site.add(sweepLevel({{0, -1.3f}, {0, waterLevel}}, edge, true), lining);
    site.add(sweepLevel({{0, waterLevel}, {0, -0.04f}}, edge, true), border);
    site.add(
        sweepLevel(joined({{{0, -0.04f}}, arc({0.02f, -0.005f}, 0.035f, -90, 90, 4), {{-0.375f, 0.03f}, {-0.375f, 0}}}),
                   edge, true),
        finishes.stone);
    site.add(sweepLevel({{-0.375f, 0.004f}, {-0.75f, 0.004f}}, edge, true), border);

    site.begin("water");
    Material water = dielectric("water", {0.3f, 0.62f, 0.7f}, 0.03f);
    water.transmission = 1;
    water.ior = 1.8f;
    water.normalScale = 0.13f;
    site.add(levelPolygon(edge, waterLevel), waterFinish(site, water, 4.5f));

    site.begin("ladder", placed({poolHalf.x, 0, -1}));
    const auto rail = [](float t) {
        const float angle = pi * glm::clamp(3 * t - 1, 0.0f, 1.0f);
        const float drop = 3.6f * glm::max(1 / 3.0f - t, 0.0f) + 1.7f * glm::max(t - 2 / 3.0f, 0.0f);
        return vec3(0.15f - 0.3f * std::cos(angle), 0.55f + 0.3f * std::sin(angle) - drop, 0);
    };
    for (const float z : {-0.27f, 0.27f}) {
        site.add(tube(arc(vec2(0), 0.024f, 0, 360, 10), 36, rail, [](float) { return vec3(0, 0, 1); }), finishes.chrome,
                 placed({0, 0, z}));
    }
    for (const float y : {-0.08f, -0.34f, -0.6f})
        site.add(bevelBox({-0.15f, y, 0}, {0.09f, 0.025f, 0.54f}, 0.006f), finishes.chrome);
}

void addTerrace(Site& site, const Finishes& finishes) {
    site.begin("terrace");
    const Outline inner = rectangle(-poolHalf - 0.3f, poolHalf + 0.3f);
    const Outline outer = rectangle(-terraceHalf, terraceHalf);
    for (size_t side = 0; side < 4; ++side) {
        const size_t next = (side + 1) % 4;
        site.addFlat(polygon({outer[side], outer[next], inner[next], inner[side]}), finishes.paving,
                     turned(-90, {1, 0, 0}));
    }
    site.add(sweepLevel({{0.3f, 0}, {0.3f, 1.25f}, {0, 1.25f}, {0, 0}}, outer, true),
             site.tinted(finishes.plaster, "limewash", paint(0xb8b2a6), 0.9f));
    site.add(sweepLevel({{0.3f, 1.25f}, {0.34f, 1.25f}, {0.34f, 1.32f}, {-0.04f, 1.32f}, {-0.04f, 1.25f}}, outer, true),
             finishes.terracotta);

    site.begin("screens");
    const Finish pink = site.tinted(finishes.plaster, "pink plaster", paint(0xc47c7a), 0.9f);
    site.add(bevelBox({-8.7f, 1.7f, -3}, {0.4f, 3.4f, 11}, 0.02f), pink);
    site.add(bevelBox({-6.4f, 1.25f, -8.9f}, {4.4f, 2.5f, 0.4f}, 0.02f),
             site.tinted(finishes.plaster, "ochre plaster", paint(0xc49c5e), 0.9f));

    int trees = 0;
    for (const vec2 place :
         Outline{{-2.6f, -8.7f}, {1, -8.7f}, {4.6f, -8.7f}, {8.2f, -8.7f}, {8.2f, -4.5f}, {8.2f, -0.3f}, {-7.6f, 4}}) {
        site.begin(fmt::format("tree {}", ++trees), placed({place.x, 0, place.y}, 40 * place.x));
        addPottedTree(site, finishes, {0.5f, 0.95f}, 0.25f);
    }
}

/// It faces +X.
void addLounger(Site& site, const Finishes& finishes, Finish cushion) {
    for (const float z : {-0.33f, 0.33f}) {
        site.add(bevelBox({0, 0.27f, z}, {2, 0.07f, 0.045f}, 0.008f), finishes.wood);
        for (const float x : {-0.8f, 0.8f})
            site.add(bevelBox({x, 0.125f, z}, {0.06f, 0.25f, 0.04f}, 0.006f), finishes.wood);
    }
    site.add(bevelBox({0.35f, 0.35f, 0}, {1.26f, 0.09f, 0.64f}, 0.03f), cushion);
    const mat4 back = placed({-0.27f, 0.34f, 0}) * turned(-38, {0, 0, 1});
    site.add(bevelBox({-0.38f, 0, 0}, {0.76f, 0.09f, 0.64f}, 0.03f), cushion, back);
    site.add(bevelBox({-0.38f, -0.06f, 0}, {0.76f, 0.03f, 0.66f}, 0.006f), finishes.wood, back);
}

/// One side, facing +Z. Its inside glows, so that a reflection of it cannot be missed.
void addCrateSide(Site& site, const mat4& side, int seed, Finish boards, Finish battens, Finish inside, Finish nails) {
    const auto plank = [&](Finish finish, vec3 size, const mat4& frame) {
        ++seed;
        const vec3 cut(hashed({seed, 0}, 1), hashed({seed, 1}, 1), 0);  // Each from another part of the tree.
        site.add(bevelBox(cut, size, 0.006f), finish, side * frame * placed(-cut));
    };
    constexpr float width = 2 * crateHalf;
    constexpr float rim = crateHalf - 0.035f;
    site.add(polygon(rectangle(vec2(-crateHalf), vec2(crateHalf))), nails, side * placed({0, 0, crateHalf - 0.02f}));
    site.add(polygon(rectangle(vec2(-crateHalf), vec2(crateHalf))), nails,
             side * placed({0, 0, crateHalf - 0.022f}, 180));
    for (int board = 0; board < 6; ++board) {
        const float y = width * ((static_cast<float>(board) + 0.5f) / 6 - 0.5f);
        plank(boards, {width, width / 6 - 0.008f, 0.02f}, placed({0, y, crateHalf - 0.01f}));
        plank(inside, {width - 0.06f, width / 6 - 0.03f, 0.02f}, placed({0, 0.97f * y, crateHalf - 0.04f}));
    }
    for (int edge = 0; edge < 4; ++edge) {
        const mat4 turn = turned(90 * static_cast<float>(edge), {0, 0, 1});
        plank(battens, {width - 0.07f, 0.13f, 0.03f}, turn * placed({-0.065f, rim, crateHalf + 0.014f}));
        for (const float x : {-rim, 0.0f, rim - 0.12f}) {
            site.add(lathe({{0.011f, 0}, {0, 0.005f}}, 8), nails,
                     side * turn * placed({x, rim, crateHalf + 0.029f}) * turned(90, {1, 0, 0}));
        }
    }
    plank(battens, {1.45f, 0.12f, 0.022f}, turned(45, {0, 0, 1}) * placed({0, 0, crateHalf + 0.011f}));
}

void addCrate(Site& site, const Finishes& finishes) {
    constexpr float period = 6;
    const auto poseAt = [](float seconds) {
        const float phase = 2 * pi * seconds / period;
        return placed({0, waterLevel + 0.36f + 0.05f * std::sin(2 * phase), 0}, 32 + 5 * std::sin(phase)) *
               turned(3.5f * std::cos(2 * phase), {1, 0, 0}) * turned(4 * std::cos(phase + 1), {0, 0, 1});
    };
    const int node = site.begin("crate", poseAt(0));
    Material glowing = site.builder().scene().materials[finishes.wood.material];
    glowing.name = "inside of the crate";
    glowing.baseColor = vec4(vec3(0.2f), 1);
    glowing.emissive = {2.6f, 1.3f, 0.55f};
    glowing.map(Map::emissive) = glowing.map(Map::baseColor);
    const Finish inside = site.finish(glowing);
    const Finish battens = site.tinted(finishes.wood, "battens", paint(0xc9a583), 0.7f);
    const Finish nails = site.finish(dielectric("tar and nails", paint(0x241a12), 0.6f));
    for (int side = 0; side < 6; ++side) {
        const mat4 frame =
            side < 4 ? placed(vec3(0), 90 * static_cast<float>(side)) : turned(side == 4 ? 90 : -90, {1, 0, 0});
        addCrateSide(site, frame, 100 * side, finishes.wood, battens, inside, nails);
    }

    Track move{.node = node};
    Track turn{.node = node, .property = Track::Property::rotation};
    constexpr int keys = 60;
    for (int key = 0; key <= keys; ++key) {
        move.times.push_back(period * static_cast<float>(key) / keys);
        const Transform pose = decompose(poseAt(move.times.back()));
        move.values.emplace_back(pose.translation, 0);
        turn.values.emplace_back(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
    }
    turn.times = move.times;
    site.builder().addTrack(move);
    site.builder().addTrack(turn);
}

}  // namespace

Demo poolAndCrate() {
    Site site;
    const Finishes finishes(site);
    addPool(site, finishes);
    addTerrace(site, finishes);
    const Finish cushion = site.finish(dielectric("canvas", paint(0xcfcabe), 0.9f));
    for (int lounger = 0; lounger < 3; ++lounger) {
        site.begin(fmt::format("lounger {}", lounger + 1),
                   placed({-7.1f, 0, -5.5f + 1.9f * static_cast<float>(lounger)}));
        addLounger(site, finishes, cushion);
    }
    addCrate(site, finishes);
    site.addCamera("pool", {1.3f, 1, 5}, {-0.45f, 0.3f, 0}, 0.8f);
    site.addCamera("above", {6.5f, 5, 8}, {0, -0.5f, 0}, 0.8f);

    ProbeDocument document;
    document.sky.sunAzimuth = 52;
    document.sky.sunElevation = 24;
    document.probes.push_back({.name = "crate",
                               .size = vec3(1.14f),
                               .capture = {0, 0.1f, 0},
                               .margin = 3.0f,
                               .note = "The only probe. It rides inside the crate, and its margin reaches the water.",
                               .node = "crate"});
    return {site.build(), document};
}

}  // namespace mirrorbox::demos
