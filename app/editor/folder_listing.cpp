#include "app/editor/folder_listing.h"

#include <strings.h>

#include <algorithm>

namespace mirrorbox {

bool hasExtension(const Path& file, const std::vector<std::string>& extensions) {
    return std::ranges::count(extensions, extensionOf(file)) > 0;
}

std::vector<FolderEntry> listFolder(const Path& folder, const std::vector<std::string>& extensions) {
    std::error_code error;
    const std::filesystem::directory_iterator found(folder, error);
    if (error) fail("{}: {}", folder.string(), error.message());
    std::vector<FolderEntry> entries;
    for (const auto& entry : found) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with('.')) continue;
        if (entry.is_directory(error)) {
            entries.push_back({name, true});
        } else if (hasExtension(name, extensions) && entry.is_regular_file(error)) {
            entries.push_back({name, false, entry.file_size(error)});
        }
    }
    std::ranges::sort(entries, [](const FolderEntry& a, const FolderEntry& b) {
        return a.folder != b.folder ? a.folder : strcasecmp(a.name.c_str(), b.name.c_str()) < 0;
    });
    return entries;
}

Path typedPath(const Path& folder, std::string text) {
    constexpr const char* wrapping = " \t\r\n\"'";
    text.erase(text.find_last_not_of(wrapping) + 1);
    text.erase(0, text.find_first_not_of(wrapping));
    const char* home = std::getenv("HOME");
    if (home != nullptr && (text == "~" || text.starts_with("~/"))) text.replace(0, 1, home);
    const Path path = (folder / text).lexically_normal();
    return path.has_filename() ? path : path.parent_path();
}

Path completed(Path file, const FileRequest& request) {
    if (request.kind == FileRequest::Kind::save && !hasExtension(file, request.extensions)) {
        file += request.extensions.front();
    }
    return file;
}

}  // namespace mirrorbox
