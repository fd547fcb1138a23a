// Everything that a key or a menu does. The key handler, the menus, the tooltips and the help all read this table.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace mirrorbox {

struct Editor;

struct Action {
    /// Where it stands in the menus: "File/Save", or "File/Export/Godot 4 scene". It also identifies the action.
    std::string path;
    /// Chords such as "Ctrl+Shift+Z". The menus show the first.
    std::vector<std::string> keys;
    std::string help;
    std::function<void(Editor&)> run;
    std::function<bool(const Editor&)> enabled;  ///< If empty, it always is.
    std::function<bool(const Editor&)> checked;  ///< Empty unless it is a switch.
    bool startsGroup = false;

    std::string_view menu() const { return std::string_view(path).substr(0, path.find('/')); }
    std::string_view label() const { return std::string_view(path).substr(path.rfind('/') + 1); }
    /// Empty if it stands in the menu itself.
    std::string_view submenu() const;
    bool available(const Editor& editor) const { return !enabled || enabled(editor); }
    /// Runs it if it is available, and shows any failure.
    void perform(Editor& editor) const;
};

/// In the order of the menus.
const std::vector<Action>& actions();
/// Throws std::out_of_range if there is none.
const Action& action(std::string_view path);
/// Null if the chord does nothing.
const Action* actionForKey(std::string_view chord);

/// What the pointer and held keys do.
struct Control {
    const char* input;
    const char* effect;
};
const std::vector<Control>& controls();

/// The key that shows the classic shading while it is held.
inline constexpr std::string_view classicKey = "C";

/// The paths of the tools' and the views' actions, in their enums' order.
const std::vector<std::string>& toolActions();
const std::vector<std::string>& viewActions();

}  // namespace mirrorbox
