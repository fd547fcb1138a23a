// Opening scenes, skies and probe files. Loading runs as the editor's task, and a failure leaves what was open.
#pragma once

#include "app/editor/editor.h"

namespace mirrorbox {

struct OpenRequest {
    Path scene;
    LevelOptions level;
    const Demo* demo = nullptr;
    /// Chooses the first view, on the loading thread. May throw Error.
    std::function<Camera(Level&)> view = firstView;
    bool required = false;       ///< If it does not load, the editor closes with `fatal` set.
    std::function<void()> then;  ///< Runs once it is open.
};

OpenRequest demoRequest(const Demo& demo);

/// Opens the editor's first scene, then offers back any work that an earlier editor left unsaved.
void start(Editor& editor, OpenRequest request);

/// Asks about unsaved work first.
void openScene(Editor& editor, const OpenRequest& request);

/// A scene, a sky or a probe file, by its extension. Throws Error for anything else.
void openFile(Editor& editor, const Path& file);

void browseForScene(Editor& editor);
void browseForSky(Editor& editor);
void browseForProbes(Editor& editor);

/// Where a file browser starts: beside the user's scene.
Path workingFolder(const Editor& editor);

}  // namespace mirrorbox
