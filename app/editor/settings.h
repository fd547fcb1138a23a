#pragma once

#include "app/editor/handles.h"
#include "engine/probes/place.h"
#include "engine/render/frame.h"

namespace mirrorbox {

/// How the editor shows and edits a scene. None of it is in the probe file, or undone.
struct Settings {
    Look look;
    bool splitting = false;
    Split split{.left = {classicShading}};
    bool classicHeld = false;
    int msaa = 4;
    float exposure = 0;  ///< Stops.
    bool solo = false;

    Tool tool = Tool::resize;
    bool snapToSurfaces = true;
    bool snapToGrid = false;
    float gridStep = 0.1f;
    float flySpeed = 1;  ///< A factor on the speed that suits the view.
    PlaceOptions place;

    bool gizmos = true;
    bool allBoxes = false;
    bool chromeBalls = true;
    bool cube = true;
    bool panels = true;
    bool performance = false;
    bool help = false;
    bool hint = true;
    float interfaceZoom = 1;

    /// The look of the picture, or of its right side.
    Look shownLook() const { return classicHeld ? Look{classicShading, look.view} : look; }
};

}  // namespace mirrorbox
