#include "app/editor/user_state.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <sstream>

#include "engine/core/error.h"
#include "engine/probes/probe_file.h"

namespace mirrorbox {
namespace {

namespace fs = std::filesystem;

/// Both kinds of file hold fields that each end in a zero byte, which no path contains.
std::vector<std::string> readFields(const Path& file) {
    std::istringstream text(readFile(file));
    std::vector<std::string> fields;
    for (std::string field; std::getline(text, field, '\0');) fields.push_back(field);
    return fields;
}

void writeFields(const Path& file, const std::vector<std::string>& fields) {
    std::string text;
    for (const std::string& field : fields) text += field + '\0';
    writeFile(file, text);
}

void makeFolder(const Path& folder) {
    std::error_code reportedByTheWrite;
    fs::create_directories(folder, reportedByTheWrite);
}

Path lockFor(Path file) {
    return file.replace_extension(".lock");
}

}  // namespace

Path stateFolder() {
    const char* state = std::getenv("XDG_STATE_HOME");
    if (state != nullptr && Path(state).is_absolute()) return Path(state) / "mirrorbox";
    const char* home = std::getenv("HOME");
    return Path(home != nullptr ? home : ".") / ".local/state/mirrorbox";
}

std::vector<Path> recentScenes(const Path& folder) {
    std::vector<Path> scenes;
    try {
        std::error_code gone;
        for (const std::string& field : readFields(folder / "recent")) {
            if (fs::exists(field, gone)) scenes.emplace_back(field);
        }
    } catch (const Error&) {
        return {};
    }
    return scenes;
}

void noteRecentScene(const Path& folder, const Path& scene) {
    constexpr size_t most = 10;
    std::vector<std::string> fields{scene.string()};
    for (const Path& old : recentScenes(folder)) {
        if (old != scene && fields.size() < most) fields.push_back(old.string());
    }
    makeFolder(folder);
    try {
        writeFields(folder / "recent", fields);
    } catch (const Error&) {
        return;
    }
}

RecoveryFile::RecoveryFile(const Path& folder)
    : file_(folder /
            fmt::format("{}-{}.unsaved", std::chrono::system_clock::now().time_since_epoch().count(), getpid())) {}

RecoveryFile::~RecoveryFile() {
    unlock();
}

void RecoveryFile::unlock() {
    if (lock_ < 0) return;
    unlink(lockFor(file_).c_str());
    close(lock_);
    lock_ = -1;
}

bool RecoveryFile::lock() {
    if (lock_ >= 0) return true;
    lock_ = open(lockFor(file_).c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600);
    if (lock_ >= 0 && flock(lock_, LOCK_EX | LOCK_NB) != 0) {
        close(lock_);
        lock_ = -1;
    }
    return lock_ >= 0;
}

std::shared_ptr<RecoveryFile> RecoveryFile::findAbandoned(const Path& folder, const Path& scene) {
    std::vector<Path> files;
    std::error_code noFolder;
    for (const auto& entry : fs::directory_iterator(folder, noFolder)) {
        if (entry.path().extension() == ".unsaved") files.push_back(entry.path());
    }
    std::sort(files.rbegin(), files.rend());
    std::shared_ptr<RecoveryFile> latest;
    for (const Path& file : files) {
        auto copy = std::make_shared<RecoveryFile>(folder);
        copy->file_ = file;
        if (!copy->lock()) continue;
        try {
            if (copy->read().sceneFile == scene) return copy;
        } catch (const Error&) {
            continue;  // Perhaps a newer version's, so it stays.
        }
        if (!latest) latest = copy;
    }
    return latest;
}

void RecoveryFile::keep(const UnsavedWork& work) {
    makeFolder(file_.parent_path());
    lock();
    writeFields(file_, {work.sceneFile.string(), work.probeFile.string(), probeFileText(work.document, file_)});
}

UnsavedWork RecoveryFile::read() const {
    const std::vector<std::string> fields = readFields(file_);
    if (fields.size() != 3) fail("{}: not a copy of unsaved work", file_.string());
    return {fields[0], fields[1], parseProbeFile(fields[2], file_)};
}

void RecoveryFile::discard() {
    unlink(file_.c_str());
    unlock();
}

}  // namespace mirrorbox
