#pragma once

#include "assets/generator/site.h"

namespace mirrorbox::demos {

Material dielectric(const std::string& name, vec3 color, float roughness);
Material metal(const std::string& name, vec3 color, float roughness);

/// The finishes that both demos use.
struct Finishes {
    Finish plaster;
    Finish stone;  ///< Smooth and pale, for mouldings.
    Finish paving;
    Finish wood;
    Finish chrome;
    Finish terracotta;
    Finish hedge;
    Finish leaves;

    explicit Finishes(Site& site);
};

/// And those of the gallery's rooms.
struct GalleryFinishes : Finishes {
    Finish ashlar;
    Finish whiteMarble;
    Finish blackMarble;
    Finish redMarble;
    Finish brass;
    Finish gilt;
    Finish copper;
    Finish bronze;
    Finish leather;
    Finish glass;
    Finish shade;  ///< Glows. It transmits a little, so that it casts no shadow from the light inside it.

    explicit GalleryFinishes(Site& site);
};

/// `material` with ripples that repeat every `repeat` metres.
Finish waterFinish(Site& site, Material material, float repeat);

}  // namespace mirrorbox::demos
