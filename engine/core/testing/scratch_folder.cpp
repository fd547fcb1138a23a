#include "engine/core/testing/scratch_folder.h"

#include <cstdlib>

#include "engine/core/error.h"

namespace mirrorbox {

ScratchFolder::ScratchFolder() {
    std::string pattern = (std::filesystem::temp_directory_path() / "mirrorbox-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) fail("{}: cannot make the folder", pattern);
    path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Path ScratchFolder::write(const Path& name, std::string_view bytes) const {
    Path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    writeFile(file, bytes);
    return file;
}

}  // namespace mirrorbox
