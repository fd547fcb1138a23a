// The parts of the interface, each drawn by one function. Those below `drawDialogs` need an open scene.
#pragma once

#include "app/editor/folder_listing.h"
#include "app/editor/pointer.h"
#include "app/ui/scene_view.h"
#include "app/ui/widgets.h"

namespace mirrorbox {

struct BrowserState {
    std::vector<std::string> extensions;
    Path folder;

    std::string name;
    std::vector<FolderEntry> entries;
    std::string failure;
};

/// What the panels remember from frame to frame.
struct PanelState {
    enum Tab { probeTab, sceneTab, surfaceTab };

    int tab = probeTab;
    Selection selection;            ///< As it was, to notice a change.
    std::optional<vec3> inspected;  ///< Likewise.
    bool selectionChanged = false;
    bool problemsFolded = false;
    std::string nodeFilter;
    float cubeMip = 0;
    bool cubeEnlarged = false;
    std::optional<BrowserState> browser;

    std::optional<CubeRequest> cube;  ///< What the last frame left a hole for,
    ivec2 cubeCorner{0};              ///< and where.
};

struct Ui {
    Editor& editor;
    Pointer& pointer;
    PanelState& state;
    const RenderReport& report;
    bool enter = false;
    bool escape = false;
    /// The part of the window that is still free. Each panel takes its share.
    vec2 low{0};
    vec2 high{0};

    float middle() const { return (low.x + high.x) / 2; }
};

/// The gap between panels, unscaled.
inline constexpr float panelGap = 8;

void drawMenuBar(Ui& ui);
void drawStatusBar(Ui& ui);
void drawNotices(Ui& ui);
void drawHelp(Ui& ui);
void drawDialogs(Ui& ui);
/// The inside of the file dialog.
void drawFileBrowser(Ui& ui);

/// The probe list, the problems and the unfolded cube, down the left.
void drawProbeColumn(Ui& ui);
/// Call it last. The cube lies under all that ImGui draws, so this cuts it out of the gizmos.
void keepGizmosOffCube(const PanelState& state);
/// Returns the height that it took at the foot of the column.
float drawCubePanel(Ui& ui, float width);
void drawProblems(Ui& ui, vec2 corner, float width, float maxHeight);

/// Down the right, with a tab for each of the next three.
void drawInspector(Ui& ui);
void drawProbeFields(Ui& ui);
void drawSceneFields(Ui& ui);
void drawSurfaceReport(Ui& ui);
/// For a field of lengths in the open scene: the range of any coordinate, and a format that suits its scale.
Range coordinateRange(const Editor& editor);
const char* lengthFormat(const Editor& editor);
/// The inside of a popup that lists the scene's nodes. Returns the one that was picked.
std::optional<std::string> pickNode(Ui& ui);

void drawToolbar(Ui& ui);
void drawSplit(Ui& ui);
void drawPerformance(Ui& ui);
/// These stack up from the foot of the picture.
void drawTimeline(Ui& ui);
void drawStory(Ui& ui);
void drawLegend(Ui& ui);
void drawHint(Ui& ui);

/// Boxes, handles, markers and rays, under the panels.
void drawGizmos(Ui& ui);

}  // namespace mirrorbox
