// Rooms and their ornament, added to the site's current object. Plans are (x, z).
#pragma once

#include <optional>

#include "assets/generator/finishes.h"

namespace mirrorbox::demos {

/// Each room brings its own walls, this thick, so two neighbours stand twice this apart.
inline constexpr float wallThickness = 0.3f;

/// A round-headed opening through whichever walls it is in. One with a sill is a glazed window.
struct Opening {
    vec2 position{0};  ///< On the outer face of the wall.
    float width = 0;
    float top = 0;
    float sill = 0;
};

struct Room {
    Outline plan;  ///< Convex, with sides that face inward, as a rectangle()'s do.
    float height = 0;
    float cornice = 0;  ///< The height of its top.
    Finish floor;
    Finish walls;
    Finish skirting;
    std::optional<Finish> ceiling;  ///< A courtyard has none.
};

/// Runs along the faces of a plan.
Mesh cornice(const Outline& plan, float top);

void addRoom(Site& site, const GalleryFinishes& finishes, const Room& room, const std::vector<Opening>& openings);

/// A painted panel in a moulded arch, about the origin of a facade().
void addBlindArch(Site& site, const GalleryFinishes& finishes, const mat4& frame, vec2 size, Finish panel);

/// A gilt star on a round panel, about the origin of a facade().
void addRoundel(Site& site, const GalleryFinishes& finishes, const mat4& frame, Finish panel);

/// A Tuscan column on a pedestal.
void addColumn(Site& site, const GalleryFinishes& finishes, vec2 position, float height);

/// A coffered half cylinder along X, about `center`.
void addVault(Site& site, const GalleryFinishes& finishes, vec3 center, float length, float radius, Finish field);

/// Beams across a ceiling, about the origin of `frame`, which has +Y up.
void addBeams(Site& site, const GalleryFinishes& finishes, const mat4& frame, vec2 size);

}  // namespace mirrorbox::demos
