// Sends the camera to things in the open scene.
#pragma once

#include "app/editor/editor.h"

namespace mirrorbox {

/// The view that a command line asks for: a camera by its own or its node's name, else the one from `from` to `to`,
/// else the level's first view. Throws Error if no camera has that name.
Camera chooseCamera(Level& level, const std::string& name, std::optional<vec3> from, std::optional<vec3> to);

/// To the active probe or, with none, to the first view.
void frameSelection(Editor& editor);
void goHome(Editor& editor);
void flyToFault(Editor& editor, const Fault& fault);
/// To a floor plan of the storey that the active probe or the camera is on, and back.
void togglePlan(Editor& editor);

}  // namespace mirrorbox
