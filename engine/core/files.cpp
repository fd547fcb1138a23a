#include "engine/core/files.h"

#include <unistd.h>

#include <cctype>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>

#include "engine/core/error.h"

namespace mirrorbox {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, CloseFile>;

std::error_code lastError() {
    return {errno, std::generic_category()};
}

/// Makes a new file and sees its bytes onto the disk.
std::error_code createFile(const Path& file, std::string_view bytes) {
    const Stream stream(std::fopen(file.c_str(), "wbx"));
    const bool written = stream && (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream.get()) == 1) &&
                         std::fflush(stream.get()) == 0 && fsync(fileno(stream.get())) == 0;
    return written ? std::error_code() : lastError();
}

}  // namespace

size_t checkFile(const Path& file, size_t maxBytes) {
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (error) fail("{}: cannot read: {}", file.string(), error.message());
    if (fs::is_directory(status)) fail("{}: is a folder, not a file", file.string());
    if (!fs::is_regular_file(status)) fail("{}: is not a regular file", file.string());
    const size_t size = fs::file_size(file, error);
    if (error) fail("{}: cannot read: {}", file.string(), error.message());
    if (size > maxBytes) fail("{}: is larger than the limit of {} MiB", file.string(), maxBytes >> 20);
    return size;
}

std::string readFile(const Path& file, size_t maxBytes) {
    std::string bytes(checkFile(file, maxBytes), '\0');
    const Stream stream(std::fopen(file.c_str(), "rb"));
    if (stream) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), stream.get()));
    if (!stream || std::ferror(stream.get()) != 0) fail("{}: cannot read: {}", file.string(), lastError().message());
    return bytes;
}

void writeFile(const Path& file, std::string_view bytes) {
    std::error_code error;
    const fs::file_status old = fs::status(file, error);
    Path target = file;
    if (fs::exists(old)) {
        // A rename would replace a device, a link or a read-only file without complaint.
        if (!fs::is_regular_file(old)) fail("{}: cannot write: it is not a regular file", file.string());
        if (access(file.c_str(), W_OK) != 0) fail("{}: cannot write: {}", file.string(), lastError().message());
        target = fs::canonical(file);
    }

    const Path draft = target.parent_path() / fmt::format(".mirrorbox-{:08x}.tmp", std::random_device()());
    error = createFile(draft, bytes);
    std::error_code ignored;
    if (!error && fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
    if (!error) fs::rename(draft, target, error);
    if (!error) return;
    fs::remove(draft, ignored);
    const bool noFolder = error == std::errc::no_such_file_or_directory;
    fail("{}: cannot write: {}", file.string(), noFolder ? "its folder does not exist" : error.message());
}

std::string extensionOf(const Path& file) {
    std::string extension = file.extension().string();
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return extension;
}

Path assetsFolder() {
    const Path programFolder = fs::canonical("/proc/self/exe").parent_path();
    const Path built = programFolder / "assets";
    return fs::is_directory(built) ? built : programFolder.parent_path() / "share" / "mirrorbox";
}

}  // namespace mirrorbox
