// The plan, with +X to the east and +Z to the south:
//
//     green room | hall      | red room
//                | courtyard |
//                          pavilion, turned 45 degrees
#include "assets/generator/architecture.h"
#include "assets/generator/demos.h"
#include "assets/generator/furnishings.h"
#include "assets/generator/paintings.h"
#include "assets/generator/textures.h"
#include "engine/scene/noise.h"

namespace mirrorbox::demos {
namespace {

constexpr std::array bays{-7.2f, -3.6f, 0.0f, 3.6f, 7.2f};
constexpr float wingHeight = 5;
constexpr float wingX = 12.6f;  ///< The middle of the red room; the green one mirrors it.
constexpr float wingZ = 3.6f;
const vec2 wingSize(6, 13.2f);
constexpr float pavilionHalf = 2.5f;

/// The pavilion's middle, with the courtyard towards its -Z.
mat4 pavilionFrame() {
    return placed({7.2f, 0, 12.6f}, 45) * placed({0, 0, 2 * wallThickness + pavilionHalf});
}

vec2 inPavilion(vec2 point) {
    const vec3 world = transformPoint(pavilionFrame(), {point.x, 0, point.y});
    return {world.x, world.z};
}

std::vector<Opening> planOpenings() {
    std::vector<Opening> openings;
    for (const float x : bays) {
        openings.push_back({{x, 3.3f}, 2.3f, 4.1f});
        if (x < 5) openings.push_back({{x, 14.7f}, 2.3f, 4.1f});
    }
    for (const float side : {-1.0f, 1.0f}) {
        openings.push_back({{side * 9.3f, 0}, 2.6f, 4.1f});
        for (const float z : {5.4f, 8.7f}) openings.push_back({{side * 9.3f, z}, 1.9f, 3.9f});
        openings.push_back({{side * (wingX + 1), 10.5f}, 1.7f, 3.9f, 0.8f});
    }
    for (const float z : {3.6f, 7.2f}) openings.push_back({{-15.9f, z}, 1.5f, 3.9f, 0.8f});
    constexpr float outer = pavilionHalf + wallThickness;
    openings.push_back({inPavilion({0, -outer}), 2.3f, 4.1f});
    openings.push_back({inPavilion({0, outer}), 2.1f, 4.1f, 0.6f});
    openings.push_back({inPavilion({-outer, 0.6f}), 2.1f, 4.1f, 0.6f});
    return openings;
}

class Gallery {
public:
    Demo build() {
        addHall();
        furnishHall();
        addRedRoom();
        addGreenRoom();
        addPavilion();
        addCourtyard();
        addGrounds();
        site_.addCamera("hall", {-8.0f, 1.2f, -0.35f}, {9, 2.2f, -0.1f}, 1);
        site_.addCamera("courtyard", {-6.9f, 1.5f, 13}, {1.5f, 1.9f, 4.6f}, 0.9f);
        site_.addCamera("red room", {11.1f, 1.4f, 9.2f}, {15.2f, 1.5f, 0}, 0.9f);
        site_.addCamera("green room", {-10.5f, 1.4f, 7.6f}, {-14.4f, 1.4f, 1.4f}, 0.9f);
        site_.addCamera("pavilion", transformPoint(pavilionFrame(), {1.5f, 1.45f, -2.2f}),
                        transformPoint(pavilionFrame(), {-0.4f, 1.5f, 0.4f}), 1.05f);
        site_.addCamera("chrome ball", {-5.9f, 1.1f, 0.3f}, {-3.4f, 0.95f, 0.9f}, 0.75f);
        document_.sky.sunAzimuth = 116;
        document_.sky.sunElevation = 46;
        return {site_.build(), document_};
    }

private:
    Finish painted(const std::string& name, uint32_t color) {
        return site_.tinted(finishes_.plaster, name, paint(color), 0.85f);
    }

    Probe& addProbe(const std::string& name, vec3 center, vec3 size, vec3 capture) {
        return document_.probes.emplace_back(Probe{.name = name, .center = center, .size = size, .capture = capture});
    }

    void hangPainting(vec3 center, float degrees, vec2 size) {
        const std::string name = fmt::format("painting {}", ++paintings_);
        site_.begin(name, placed(center, degrees));
        addFramed(site_, finishes_, site_.finish(dielectric(name, vec3(1), 0.6f), painting(paintings_ - 1, size), 0),
                  size);
    }

    void hangChandelier(vec3 center, float ceiling, float candela) {
        site_.begin(fmt::format("chandelier {}", ++chandeliers_), placed(center));
        addChandelier(site_, finishes_, 0.62f, ceiling - center.y);
        site_.builder().addLight({.intensity = candela * vec3(1, 0.9f, 0.77f), .range = 11}, center);
    }

    void addSconces(vec3 middle, float degrees, float apart) {
        for (const float side : {-0.5f, 0.5f})
            addSconce(site_, finishes_, placed(middle, degrees) * placed({side * apart, 0, 0}));
    }

    void addHall() {
        site_.begin("hall");
        Finish floor =
            site_.finish(dielectric("marble floor", vec3(1), 0.07f), chequerTexture(), 3.6f * std::sqrt(8.0f) / 3);
        floor.degrees = 45;
        addRoom(
            site_, finishes_,
            {rectangle({-9, -3}, {9, 3}), 8.1f, 5, floor, finishes_.plaster, finishes_.blackMarble, finishes_.plaster},
            openings_);
        const Finish teal = painted("teal plaster", 0x3f6269);
        for (const float x : bays) {
            addBlindArch(site_, finishes_, placed({x, 0, -3}), {2.3f, 4.1f}, teal);
            if (x > 5) continue;
            for (const float z : {-2.66f, 2.66f}) addColumn(site_, finishes_, {x + 1.8f, z}, 4.5f);
        }
        for (const float side : {-1.0f, 1.0f}) addSconces({9 * side, 2.3f, 0}, -90 * side, 4.2f);
        site_.add(cornice(reversed(rectangle({-9.3f, -3.3f}, {9.3f, 3.3f})), 8.4f), finishes_.stone);
        for (const float x : bays) addRoundel(site_, finishes_, placed({x, 6.65f, 3.3f}), teal);
        for (const float side : {-1.0f, 1.0f})
            addRoundel(site_, finishes_, placed({9 * side, 6.2f, 0}, -90 * side), teal);
        site_.begin("vault");
        addVault(site_, finishes_, {0, 5, 0}, 18, 3, painted("blue plaster", 0x435e8c));
        // Low captures see the undersides that the floor reflects.
        addProbe("hall west", {-6, 4, 0}, {6, 8, 6}, {-5.4f, 0.7f, 0.5f});
        addProbe("hall middle", {0, 4, 0}, {6, 8, 6}, {-0.4f, 1.1f, 0.6f});
        addProbe("hall east", {6, 4, 0}, {6, 8, 6}, {6, 1.1f, -0.2f});
    }

    void furnishHall() {
        for (const float x : bays) hangPainting({x, 2.05f, -2.99f}, 0, {1.5f, 2});
        for (const float x : {-1.8f, 5.4f}) hangChandelier({x, 4.2f, 0}, 7.7f, 12);
        site_.begin("chrome ball", placed({-3.4f, 0, 1.05f}));
        addDrum(site_, finishes_.blackMarble, 0.5f, 0.3f);
        site_.add(ballMesh(0.62f, 56), finishes_.chrome, placed({0, 0.29f, 0}));
        site_.begin("brass knot", placed({-1.6f, 0, -1.35f}, -70));
        addPedestal(site_, finishes_.whiteMarble, {0.9f, 0.85f, 0.6f});
        site_.add(knotMesh(0.78f), finishes_.brass, placed({0, 0.84f, 0}));
        site_.begin("brass column", placed({4.4f, 0, 1.5f}, 20));
        addPedestal(site_, finishes_.blackMarble, {0.6f, 0.4f, 0.6f});
        site_.add(zigzagColumnMesh(2.7f), finishes_.brass, placed({0, 0.4f, 0}));
        site_.begin("hall bench", placed({3.6f, 0, -1.2f}));
        addBench(site_, finishes_);
    }

    void addWing(const std::string& name, float x, Finish floor, Finish walls) {
        const vec2 middle(x, wingZ);
        site_.begin(name);
        addRoom(site_, finishes_,
                {rectangle(middle - wingSize / 2.0f, middle + wingSize / 2.0f), wingHeight, wingHeight - 0.02f, floor,
                 walls, finishes_.stone, finishes_.plaster},
                openings_);
        addBeams(site_, finishes_, placed({x, wingHeight, wingZ}), wingSize);
        addSconces({x, 2.3f, -3}, 0, 4.4f);
        addProbe(name, {x, wingHeight / 2, wingZ}, {wingSize.x, wingHeight, wingSize.y}, {x * 0.92f, 1.9f, 2.6f});
    }

    void addRedRoom() {
        addWing("red room", wingX, site_.finish(dielectric("terrazzo", vec3(1), 0.06f), terrazzoTexture(), 1.5f),
                painted("red plaster", 0x8f4e47));
        hangChandelier({wingX - 0.6f, 3.4f, 0.6f}, wingHeight, 14);
        hangPainting({wingX, 2.25f, -3}, 0, {3, 2.1f});
        for (const float z : {3.6f, 7.2f}) hangPainting({15.6f, 2.1f, z}, -90, {2, 1.6f});

        site_.begin("armillary", placed({13.9f, 0, 0}, -75));
        addDrum(site_, finishes_.whiteMarble, 0.5f, 0.9f);
        site_.add(armillaryMesh(0.95f), finishes_.brass, placed({0, 0.9f, 0}));
        site_.add(sphereMesh(0.3f, 24), finishes_.chrome, placed({0, 1.85f, 0}));

        const vec3 place(13.2f, 0, 5.6f);
        const vec3 size(0.9f, 1.1f, 2);
        site_.begin("glass case", placed(place));
        addVitrine(site_, finishes_, size, 0.8f);
        site_.add(vaseMesh(0.62f, 0.55f), site_.finish(dielectric("celadon", paint(0x7fb5a3), 0.05f)),
                  placed({0, 0.8f, 0.62f}));
        site_.add(vaseMesh(0.8f, 0.35f), finishes_.brass, placed({0, 0.8f, 0}));
        site_.add(vaseMesh(0.55f, 0.45f), site_.finish(dielectric("cobalt glaze", paint(0x16308a), 0.05f)),
                  placed({0, 0.8f, -0.62f}));
        hangChandelier({wingX - 0.6f, 3.4f, 6.6f}, wingHeight, 12);
        const vec3 center = place + vec3(0, 0.8f + size.y / 2, 0);
        addProbe("glass case", center, size, center + vec3(-0.2f, 0.25f, 0.33f)).note =
            "Nested in the red room's box, so it wins here.";
    }

    void addGreenRoom() {
        addWing("green room", -wingX, site_.finish(dielectric("parquet", vec3(1), 0.16f), parquetTexture(), 2),
                painted("green plaster", 0x586f66));
        hangChandelier({-wingX, 3.4f, 1.8f}, wingHeight, 14);
        hangPainting({-wingX, 2.25f, -3}, 0, {3, 2.1f});
        hangPainting({-11.2f, 2.2f, 10.2f}, 180, {1.4f, 1.9f});
        site_.begin("mirror", placed({-15.6f, 2.05f, 0}, 90));
        addFramed(site_, finishes_, finishes_.chrome, {2, 2.9f});

        site_.begin("roughness study", placed({-12.9f, 0, 3.6f}));
        addPedestal(site_, finishes_.whiteMarble, {0.7f, 0.7f, 3.7f});
        for (int i = 0; i < 5; ++i) {
            const float roughness = 0.15f * static_cast<float>(i);
            const Finish gold =
                site_.finish(metal(fmt::format("gold {:.2f}", roughness), {1, 0.77f, 0.36f}, roughness));
            site_.add(ballMesh(0.27f, 24), gold, placed({0, 0.7f, 0.72f * static_cast<float>(i - 2)}));
        }
        site_.begin("green room bench", placed({-12.9f, 0, 8}));
        addBench(site_, finishes_);
    }

    void addPavilion() {
        Outline plan = rectangle(vec2(-pavilionHalf), vec2(pavilionHalf));
        for (vec2& corner : plan) corner = inPavilion(corner);
        site_.begin("pavilion");
        addRoom(site_, finishes_,
                {plan, wingHeight, wingHeight - 0.02f, finishes_.blackMarble, painted("sand plaster", 0xc4b49a),
                 finishes_.whiteMarble, finishes_.plaster},
                openings_);
        addBeams(site_, finishes_, pavilionFrame() * placed({0, wingHeight, 0}), vec2(2 * pavilionHalf));
        hangPainting(transformPoint(pavilionFrame(), {pavilionHalf, 2.2f, 0}), -45, {2.2f, 2.2f});
        hangChandelier(transformPoint(pavilionFrame(), {0, 3.4f, -0.6f}), wingHeight, 6);
        site_.begin("copper ring", pavilionFrame() * placed({0, 0, 0.5f}, -15));
        addDrum(site_, finishes_.whiteMarble, 0.55f, 0.6f);
        site_.add(twistedRingMesh(0.85f), finishes_.copper, placed({0, 0.59f, 0}));
        const vec3 center = transformPoint(pavilionFrame(), {0, wingHeight / 2, 0});
        addProbe("pavilion", center, {2 * pavilionHalf, wingHeight, 2 * pavilionHalf},
                 transformPoint(pavilionFrame(), {0.3f, 1.7f, -0.9f}))
            .rotation = decompose(pavilionFrame()).rotation;
    }

    void addCourtyard() {
        site_.begin("courtyard");
        const Outline plan{{-9, 3.6f}, {9, 3.6f}, {9, 10.8f}, {5.4f, 14.4f}, {-9, 14.4f}};
        addRoom(site_, finishes_, {plan, 5.4f, 5.1f, finishes_.paving, finishes_.ashlar, finishes_.stone}, openings_);

        site_.begin("basin", placed({0, 0, 9}));
        const Outline basin = rectangle({-4.6f, -2}, {4.6f, 2});
        const Outline kerb{{0.3f, 0},      {0.3f, 0.16f},  {0.34f, 0.16f}, {0.34f, 0.23f},
                           {0.32f, 0.25f}, {0.02f, 0.25f}, {0, 0.23f},     {0, 0.1f}};
        site_.add(sweepLevel(kerb, reversed(basin), true), finishes_.stone);
        Material water = dielectric("water", paint(0x0a2422), 0.02f);
        water.normalScale = 0.05f;
        water.ior = 1.9f;
        site_.add(levelPolygon(basin, 0.19f), waterFinish(site_, water, 4));
        site_.begin("steel spheres", placed({1.6f, 0.1f, 9}));
        site_.add(ballMesh(0.95f, 48), finishes_.chrome);
        site_.add(ballMesh(0.45f, 28), finishes_.brass, placed({-1.3f, 0, 1}));

        int trees = 0;
        for (const vec2 place :
             Outline{{-5.4f, 4.7f}, {-1.8f, 4.7f}, {1.8f, 4.7f}, {5.4f, 4.7f}, {7.7f, 7.1f}, {-7.7f, 7.1f}}) {
            site_.begin(fmt::format("bay tree {}", ++trees), placed({place.x, 0, place.y}, 50 * place.x));
            addPottedTree(site_, finishes_, {0.55f, 0.55f}, 0.9f);
        }
        addProbe("courtyard", {0, 4.2f, 9}, {18, 8.4f, 10.8f}, {-1.8f, 1.6f, 8.6f});
    }

    void addGrounds() {
        site_.begin("grounds");
        const Outline edge = rectangle({-21, -5}, {19, 22});
        site_.add(levelPolygon(edge, -0.02f), site_.tinted(finishes_.plaster, "lawn", paint(0x55663c), 1));
        site_.add(sweepLevel({{0.8f, -0.02f}, {0.75f, 0.8f}, {0.6f, 0.95f}, {0.2f, 0.95f}, {0, -0.02f}}, edge, true),
                  finishes_.hedge);
        for (int i = 0; i < 20; ++i) {
            const float along = 2.9f * static_cast<float>(i);
            const vec3 foot = i < 7 ? vec3(-19.4f, 0, along + 0.5f) : vec3(along - 38.5f, 0, 20.4f);
            site_.add(cypressMesh(6.5f + 2 * hashed({i, 0}, 1)), finishes_.hedge, placed(foot, 40 * along));
        }
    }

    Site site_;
    GalleryFinishes finishes_{site_};
    std::vector<Opening> openings_ = planOpenings();
    ProbeDocument document_;
    int paintings_ = 0;
    int chandeliers_ = 0;
};

}  // namespace

Demo gallery() {
    return Gallery().build();
}

}  // namespace mirrorbox::demos
