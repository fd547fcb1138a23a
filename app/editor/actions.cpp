#include "app/editor/actions.h"

#include <algorithm>
#include <numeric>

#include "app/editor/navigation.h"
#include "app/editor/opening.h"
#include "app/editor/probe_edits.h"
#include "app/editor/saving.h"

namespace mirrorbox {
namespace {

using Table = std::vector<Action>;

bool hasScene(const Editor& editor) {
    return editor.open != nullptr;
}

bool hasProbes(const Editor& editor) {
    return editor.open && !editor.stage().document().probes.empty();
}

bool hasSelection(const Editor& editor) {
    return editor.open && editor.history().active() >= 0;
}

void add(Table& table, const char* path, std::initializer_list<const char*> keys, const char* help,
         std::function<void(Editor&)> run, bool (*enabled)(const Editor&) = hasScene) {
    table.push_back({path, {keys.begin(), keys.end()}, help, std::move(run), enabled});
}

void addSwitch(Table& table, const char* path, std::initializer_list<const char*> keys, const char* help,
               bool Settings::*flag) {
    add(
        table, path, keys, help, [flag](Editor& editor) { editor.settings.*flag = !(editor.settings.*flag); }, nullptr);
    table.back().checked = [flag](const Editor& editor) { return editor.settings.*flag; };
}

void addFile(Table& table) {
    add(table, "File/Open scene…", {"Ctrl+O"}, "Open a .glb or .gltf file. You can also drop one on the window.",
        browseForScene, nullptr);
    add(table, "File/Open sky…", {}, "Light the scene with an equirectangular .hdr, .exr, .png or .jpg.", browseForSky);
    add(table, "File/Import probes…", {}, "Replace the probes and settings with those of another probe file.",
        browseForProbes);
    add(table, "File/Save", {"Ctrl+S"}, "Write the probe file.", [](Editor& editor) { save(editor); });
    table.back().startsGroup = true;
    add(table, "File/Save as…", {"Ctrl+Shift+S"}, "Write the probes to another file.",
        [](Editor& editor) { saveAs(editor); });

    const auto bake = [&](const char* path, const char* help, BakeFormat format) {
        add(
            table, path, {}, help, [format](Editor& editor) { bakeToFiles(editor, format); }, hasProbes);
    };
    bake("File/Bake/KTX2 cubes…", "Write each probe's prefiltered cube, with a manifest.", BakeFormat::ktx2);
    table.back().startsGroup = true;
    bake("File/Bake/HDR panoramas…", "Write each probe as equirectangular .hdr, with a manifest.", BakeFormat::hdr);
    bake("File/Bake/EXR panoramas…", "Write each probe as equirectangular .exr, with a manifest.", BakeFormat::exr);
    const auto send = [&](const char* path, const char* help, ExportTarget target) {
        add(
            table, path, {}, help, [target](Editor& editor) { exportTo(editor, target); }, hasProbes);
    };
    send("File/Export/Godot 4 scene…", "Write the probes as ReflectionProbe nodes.", ExportTarget::godot);
    send("File/Export/Blender script…", "Write a script that creates the probes in Blender.", ExportTarget::blender);
    send("File/Export/glTF with probes…", "Write a copy of the scene with the probes as nodes.", ExportTarget::gltf);
    add(table, "File/Quit", {"Ctrl+Q"}, "Close Mirrorbox. It asks about unsaved edits.", quit, nullptr);
    table.back().startsGroup = true;
}

void selectAll(Editor& editor) {
    Selection all(editor.stage().document().probes.size());
    std::iota(all.begin(), all.end(), 0);
    editor.history().select(all);
}

void dismiss(Editor& editor) {
    if (editor.settings.help) {
        editor.settings.help = false;
    } else if (editor.open->inspection) {
        editor.open->inspection.reset();
    } else {
        editor.history().select({});
    }
}

void addEdit(Table& table) {
    add(
        table, "Edit/Undo", {"Ctrl+Z"}, "Take back the last edit. A drag is one edit.",
        [](Editor& editor) { editor.history().undo(); },
        [](const Editor& editor) { return editor.open && !editor.history().undoLabel().empty(); });
    add(
        table, "Edit/Redo", {"Ctrl+Y", "Ctrl+Shift+Z"}, "Make the edit again.",
        [](Editor& editor) { editor.history().redo(); },
        [](const Editor& editor) { return editor.open && !editor.history().redoLabel().empty(); });
    add(table, "Edit/Select all", {"Ctrl+A"}, "Select every probe.", selectAll, hasProbes);
    table.back().startsGroup = true;
    add(table, "Edit/Deselect", {"Esc"}, "Cancel a drag, close the inspection, or else select nothing.", dismiss);

    constexpr std::array helps{"Drag one face of the box. The others and the capture point stay.",
                               "Drag the box, with its capture point.",
                               "Turn the box. It snaps to the walls around it.",
                               "Drag the point that the cube is captured from. The box stays.",
                               "Drag the shell across which the probe fades out.",
                               "Click an object to leave it out of the captures, or to let it back in."};
    for (size_t i = 0; i < helps.size(); ++i) {
        const auto tool = static_cast<Tool>(i);
        add(table, toolActions()[i].c_str(), {std::to_string(i + 1).c_str()}, helps[i],
            [tool](Editor& editor) { editor.settings.tool = tool; });
        table.back().checked = [tool](const Editor& editor) { return editor.settings.tool == tool; };
        table.back().startsGroup = i == 0;
    }
    addSwitch(table, "Edit/Snap to surfaces", {"M"},
              "Dragged faces stick to walls, floors and ceilings. Hold Ctrl to drag freely.",
              &Settings::snapToSurfaces);
    table.back().startsGroup = true;
    addSwitch(table, "Edit/Snap to grid", {"G"},
              "Drags go in steps of the grid, and turns in steps of 15°. Hold Ctrl to drag freely.",
              &Settings::snapToGrid);
}

void addProbeMenu(Table& table) {
    add(table, "Probe/Add", {"N"}, "Add a probe fitted to the room under the pointer.", addProbe);
    add(table, "Probe/Place automatically", {"Ctrl+P"},
        "Find the rooms, and place probes to lower the measured error. Undoable.", placeAutomatically);
    add(table, "Probe/Refit", {"R"}, "Fit the box to the room around its capture point.", refitSelection, hasSelection);
    table.back().startsGroup = true;
    add(table, "Probe/Duplicate", {"Ctrl+D"}, "Copy the selected probes, ready to move.", duplicateSelection,
        hasSelection);
    add(
        table, "Probe/Rename", {"F2"}, "Type a new name.",
        [](Editor& editor) { editor.renaming = editor.settings.panels = true; }, hasSelection);
    add(table, "Probe/Delete", {"Delete", "Backspace"}, "Delete the selected probes.", deleteSelection, hasSelection);
    add(table, "Probe/Frame", {"F"}, "Fly to the selected probe.", frameSelection, hasSelection);
    table.back().startsGroup = true;
    addSwitch(table, "Probe/Solo", {"I"}, "Shade with the selected probe alone.", &Settings::solo);
    table.back().enabled = hasSelection;
}

void addViews(Table& table) {
    constexpr std::array helps{"The finished picture.",
                               "What serves each point: probes, the fade, the sky, or the nearest probe as a fallback.",
                               "Each probe's colour, by its share of the reflection.",
                               "How many probes reach each point.",
                               "Every surface as chrome, which shows each flaw.",
                               "The specular light alone.",
                               "The shading normals.",
                               "The materials' roughness.",
                               "How far a mirror's reflection would be from the traced truth."};
    for (size_t i = 0; i < helps.size(); ++i) {
        const auto view = static_cast<View>(i);
        add(table, viewActions()[i].c_str(), {fmt::format("Ctrl+{}", i + 1).c_str()}, helps[i],
            [view](Editor& editor) { editor.settings.look.view = view; });
        table.back().checked = [view](const Editor& editor) { return editor.settings.look.view == view; };
    }
    add(table, "View/Next view", {"V"}, "Go through the views in turn.", [](Editor& editor) {
        View& view = editor.settings.look.view;
        view = static_cast<View>((static_cast<size_t>(view) + 1) % viewNames.size());
    });
}

void zoomInterface(Editor& editor, float step) {
    editor.settings.interfaceZoom = glm::clamp(editor.settings.interfaceZoom + step, 0.75f, 2.5f);
}

void addView(Table& table) {
    addViews(table);
    addSwitch(table, "View/Split compare", {"X"}, "Show two settings side by side, with a line to drag.",
              &Settings::splitting);
    add(table, "View/Floor plan", {"T"}, "Look straight down, with the ceiling cut away.", togglePlan);
    table.back().checked = [](const Editor& editor) { return editor.rig.inPlan(); };
    table.back().startsGroup = true;
    add(table, "View/First view", {"Home"}, "Fly back to where the scene opened.", goHome);
    add(
        table, "View/Play animation", {"Space"}, "Play or pause the scene's animation.",
        [](Editor& editor) { editor.stage().play(!editor.stage().playing()); },
        [](const Editor& editor) { return editor.open && editor.stage().duration() > 0; });
    table.back().checked = [](const Editor& editor) { return editor.open && editor.stage().playing(); };
    addSwitch(table, "View/Gizmos", {"H"}, "Show the boxes, handles and capture points.", &Settings::gizmos);
    table.back().startsGroup = true;
    addSwitch(table, "View/All boxes", {"O"}, "Outline every probe's box, selected or not.", &Settings::allBoxes);
    addSwitch(table, "View/Chrome balls", {"B"}, "Show each probe's cube on a ball at its capture point.",
              &Settings::chromeBalls);
    addSwitch(table, "View/Unfolded cube", {"U"}, "Show the selected probe's cube, mip by mip.", &Settings::cube);
    addSwitch(table, "View/Panels", {"Tab"}, "Show the panels, or the picture alone.", &Settings::panels);
    addSwitch(table, "View/Performance", {"F3"}, "Show the GPU's time for each pass.", &Settings::performance);
    add(
        table, "View/Larger interface", {"Ctrl+="}, "Enlarge the text and panels.",
        [](Editor& editor) { zoomInterface(editor, 0.25f); }, nullptr);
    table.back().startsGroup = true;
    add(
        table, "View/Smaller interface", {"Ctrl+-"}, "Shrink the text and panels.",
        [](Editor& editor) { zoomInterface(editor, -0.25f); }, nullptr);
}

Table makeTable() {
    Table table;
    addFile(table);
    addEdit(table);
    addProbeMenu(table);
    addView(table);
    for (const Demo& demo : demos) {
        add(
            table, fmt::format("Demos/{}", demo.title).c_str(), {}, "Open this demo.",
            [&demo](Editor& editor) { openScene(editor, demoRequest(demo)); }, nullptr);
        table.back().checked = [&demo](const Editor& editor) { return editor.open && editor.open->demo == &demo; };
    }
    addSwitch(table, "Help/Keys and controls", {"F1"}, "List every key.", &Settings::help);
    return table;
}

}  // namespace

std::string_view Action::submenu() const {
    const size_t first = path.find('/');
    const size_t last = path.rfind('/');
    return first == last ? std::string_view() : std::string_view(path).substr(first + 1, last - first - 1);
}

void Action::perform(Editor& editor) const {
    if (available(editor)) editor.attempt([&] { run(editor); });
}

const std::vector<Action>& actions() {
    static const Table table = makeTable();
    return table;
}

const Action& action(std::string_view path) {
    return actions().at(std::ranges::find(actions(), path, &Action::path) - actions().begin());
}

const Action* actionForKey(std::string_view chord) {
    for (const Action& candidate : actions()) {
        if (std::ranges::count(candidate.keys, chord) > 0) return &candidate;
    }
    return nullptr;
}

const std::vector<Control>& controls() {
    static const std::vector<Control> list{
        {"Right drag", "Look around"},
        {"W A S D", "Fly; faster with Shift"},
        {"Q E", "Fly down and up"},
        {"Left drag", "Orbit what you point at"},
        {"Middle drag", "Pan; also Shift+left drag"},
        {"Wheel", "Zoom; while looking, set the speed"},
        {"Click a probe", "Select it; several with Shift"},
        {"Click a surface", "Explain its reflection"},
        {"Double-click", "Select the probe that serves it"},
        {"Hold Ctrl", "Drag without snapping"},
        {"Hold C", "See a box-projection engine's picture"},
    };
    return list;
}

const std::vector<std::string>& toolActions() {
    static const std::vector<std::string> paths{"Edit/Resize",        "Edit/Move",   "Edit/Rotate",
                                                "Edit/Capture point", "Edit/Margin", "Edit/Exclude objects"};
    return paths;
}

const std::vector<std::string>& viewActions() {
    static const std::vector<std::string> paths{"View/Show/Shaded",  "View/Show/Tier",      "View/Show/Probes",
                                                "View/Show/Overlap", "View/Show/Mirror",    "View/Show/Reflections",
                                                "View/Show/Normals", "View/Show/Roughness", "View/Show/Error"};
    return paths;
}

}  // namespace mirrorbox
