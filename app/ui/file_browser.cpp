#include <imgui.h>
#include <imgui_stdlib.h>

#include "app/ui/panels.h"

namespace mirrorbox {
namespace {

using Kind = FileRequest::Kind;

void enter(BrowserState& browser, const Path& folder) {
    try {
        browser.entries = listFolder(folder, browser.extensions);
        browser.folder = folder;
        browser.failure.clear();
    } catch (const std::exception& failure) {
        browser.failure = failure.what();
    }
}

std::string sizeText(uintmax_t bytes) {
    const double kilobytes = static_cast<double>(bytes) / 1000;
    return kilobytes < 1000 ? fmt::format("{:.0f} kB", std::ceil(kilobytes))
                            : fmt::format("{:.1f} MB", kilobytes / 1000);
}

void places(const Editor& editor, BrowserState& browser) {
    std::vector<Path> folders{typedPath("/", "~")};
    const auto add = [&](const Path& folder) {
        if (std::find(folders.begin(), folders.end(), folder) == folders.end()) folders.push_back(folder);
    };
    add(editor.fileRequest->folder);
    for (const Path& scene : editor.recent) add(scene.parent_path());
    for (const Path& folder : folders) {
        ImGui::PushID(folder.c_str());
        const std::string name = folder == folders.front() ? "Home"
                                 : folder.has_filename()   ? folder.filename().string()
                                                           : "/";
        if (listRow(name, Icon::folder, color::dim, folder == browser.folder)) enter(browser, folder);
        tooltip(folder.string());
        ImGui::PopID();
    }
}

/// Returns whether a file was double-clicked.
bool entries(BrowserState& browser) {
    std::optional<FolderEntry> clicked;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(browser.entries.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const FolderEntry& entry = browser.entries[i];
            if (listRow(entry.name, entry.folder ? Icon::folder : Icon::file,
                        entry.folder ? color::accent : color::text, entry.name == browser.name))
                clicked = entry;
            const std::string size = entry.folder ? "" : sizeText(entry.bytes);
            const vec2 corner = vec(ImGui::GetItemRectMax()) - vec2(textWidth(size) + px(10), px(20));
            ImGui::GetWindowDrawList()->AddText(im(corner), color::dim, size.c_str());
        }
    }
    if (browser.entries.empty()) label("Nothing of the right kind is here.", color::dim);
    if (!clicked) return false;
    const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    if (!clicked->folder) browser.name = clicked->name;
    if (clicked->folder && twice) enter(browser, browser.folder / clicked->name);
    return twice && !clicked->folder;
}

void accept(Editor& editor, BrowserState& browser) {
    const FileRequest request = *editor.fileRequest;
    const Path path = typedPath(browser.folder, browser.name);
    std::error_code missing;
    if (request.kind != Kind::folder && std::filesystem::is_directory(path, missing)) {
        browser.name = request.name;
        return enter(browser, path);
    }
    if (request.kind == Kind::open && !std::filesystem::exists(path, missing)) {
        browser.failure = "There is no " + path.string();
        return;
    }
    editor.fileRequest.reset();
    editor.attempt([&] { request.chosen(completed(path, request)); });
}

}  // namespace

void drawFileBrowser(Ui& ui) {
    Editor& editor = ui.editor;
    const FileRequest& request = *editor.fileRequest;
    if (!ui.state.browser) {
        ui.state.browser = {.extensions = request.extensions, .folder = request.folder, .name = request.name};
        enter(*ui.state.browser, request.folder);
    }
    BrowserState& browser = *ui.state.browser;
    label(request.title, color::text, Font::title);
    if (iconButton("up", Icon::up)) enter(browser, browser.folder.parent_path());
    tooltip("The folder above.");
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    label(fitted(browser.folder.string(), ImGui::GetContentRegionAvail().x), color::dim);

    ImGui::BeginChild("places", {px(160), px(300)}, true);
    places(editor, browser);
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginChild(browser.folder.c_str(), {0, px(300)}, true);
    bool accepted = entries(browser) || ui.enter;
    ImGui::EndChild();
    if (!browser.failure.empty()) paragraph(browser.failure, color::danger);

    // The caret returns to the name, so that a path can always be typed or pasted.
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) focusNextField();
    ImGui::SetNextItemWidth(-px(192));
    ImGui::InputTextWithHint("##name", "A name or a path", &browser.name, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine();
    accepted |= button(request.kind == Kind::open   ? "Open"
                       : request.kind == Kind::save ? "Save"
                                                    : "Choose",
                       true, px(90));
    ImGui::SameLine();
    if (button("Cancel", false, px(90)) || ui.escape) return editor.fileRequest.reset();
    if (accepted) accept(editor, browser);
}

}  // namespace mirrorbox
