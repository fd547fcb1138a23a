#include "engine/scene/gltf_container.h"

#include <strings.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

#include "engine/core/error.h"

namespace mirrorbox {
namespace {

namespace fs = std::filesystem;

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie");

constexpr size_t headerBytes = 12;
constexpr size_t chunkHeaderBytes = 8;
constexpr std::string_view jsonChunk = "JSON";
constexpr std::string_view binaryChunk{"BIN\0", 4};

size_t wordAt(std::string_view bytes, size_t offset) {
    size_t word = 0;
    for (size_t i = 0; i < 4; ++i) word |= size_t{static_cast<uint8_t>(bytes.at(offset + i))} << 8 * i;
    return word;
}

void appendWord(std::string& bytes, size_t value) {
    const auto word = static_cast<uint32_t>(value);
    bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
}

size_t padded(size_t size) {
    return (size + 3) / 4 * 4;
}

void appendChunk(std::string& bytes, std::string_view type, std::string_view data, char padding) {
    appendWord(bytes, padded(data.size()));
    bytes.append(type).append(data).append(padded(data.size()) - data.size(), padding);
}

/// Takes the binary chunk out of `bytes` without a copy.
GltfContainer unpackGlb(std::string& bytes) {
    if (bytes.size() < headerBytes + chunkHeaderBytes) fail("is cut short, inside its header");
    if (wordAt(bytes, 4) != 2) fail("is GLB version {}; only version 2 is supported", wordAt(bytes, 4));
    const size_t length = wordAt(bytes, 8);
    if (length > bytes.size()) fail("is cut short: it has {} of its {} bytes", bytes.size(), length);
    if (bytes.compare(headerBytes + 4, 4, jsonChunk) != 0) fail("does not start with a JSON chunk");

    GltfContainer container;
    for (size_t chunk = headerBytes; chunk + chunkHeaderBytes <= length;) {
        const size_t start = chunk + chunkHeaderBytes;
        const size_t size = wordAt(bytes, chunk);
        if (size > length - start) fail("is cut short: a chunk runs past the end of the file");
        if (chunk == headerBytes) container.json = bytes.substr(start, size);
        if (bytes.compare(chunk + 4, 4, binaryChunk) == 0) {
            bytes.erase(0, start).resize(size);
            container.binary = std::move(bytes);
            break;
        }
        chunk = start + size;
    }
    return container;
}

std::string percentDecoded(std::string_view text) {
    std::string decoded;
    for (size_t i = 0; i < text.size(); ++i) {
        const char* digits = text.data() + i + 1;
        uint8_t byte = 0;
        const bool escape =
            text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += escape ? static_cast<char>(byte) : text[i];
        if (escape) i += 2;
    }
    return decoded;
}

/// `name` under `folder`, each of its parts in whichever letter case is on the disk.
Path inAnyCase(const Path& folder, const Path& name) {
    Path found = folder.empty() ? "." : folder;
    for (const Path& part : name) {
        Path next = found / part;
        std::error_code error;
        if (!fs::exists(next, error)) {
            for (const fs::directory_entry& entry : fs::directory_iterator(found, error)) {
                if (strcasecmp(entry.path().filename().c_str(), part.c_str()) == 0) next = entry.path();
            }
        }
        found = next;
    }
    return found;
}

bool isDataUri(std::string_view uri) {
    return uri.size() >= 5 && strncasecmp(uri.data(), "data:", 5) == 0;
}

}  // namespace

GltfContainer unpackGltf(std::string bytes) {
    if (bytes.empty()) fail("is empty");
    if (bytes.starts_with("glTF")) return unpackGlb(bytes);
    if (bytes.starts_with("version https://git-lfs")) fail("is a Git LFS pointer, not the scene; run git lfs pull");
    if (bytes.starts_with("PK\x03\x04")) fail("is a ZIP archive; unpack it and open the .gltf or .glb file inside");
    const size_t first = bytes.find_first_not_of(" \t\r\n\xef\xbb\xbf\xfe\xff");  // Space and byte-order marks.
    if (first == std::string::npos || (bytes[first] != '{' && bytes[first] != '\0')) fail("is not a glTF or GLB file");
    return {.json = std::move(bytes)};
}

std::string packGlb(std::string_view json, std::string_view binary) {
    const size_t length = headerBytes + chunkHeaderBytes + padded(json.size()) +
                          (binary.empty() ? 0 : chunkHeaderBytes + padded(binary.size()));
    if (length > limits::fileBytes) fail("would be larger than the limit of {} MiB", limits::fileBytes >> 20);
    std::string bytes = "glTF";
    bytes.reserve(length);
    appendWord(bytes, 2);
    appendWord(bytes, length);
    appendChunk(bytes, jsonChunk, json, ' ');
    if (!binary.empty()) appendChunk(bytes, binaryChunk, binary, '\0');
    return bytes;
}

std::string readDataUri(std::string_view uri) {
    const size_t comma = uri.find(',');
    if (!isDataUri(uri) || comma == std::string_view::npos || !uri.substr(0, comma).ends_with(";base64")) {
        fail("the URI does not hold base64 data");
    }
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int, 256> values{};
    values.fill(-1);
    for (int value = 0; value < 64; ++value) values[static_cast<uint8_t>(alphabet[value])] = value;

    std::string bytes;
    bytes.reserve(uri.size() / 4 * 3);
    uint32_t bits = 0;
    int bitCount = 0;
    for (const char letter : uri.substr(comma + 1)) {
        const int value = values[static_cast<uint8_t>(letter)];
        if (value < 0 && (letter == '=' || letter == '\n' || letter == '\r')) continue;
        if (value < 0) fail("the URI's base64 data is damaged");
        bits = bits << 6 | value;
        bitCount += 6;
        if (bitCount < 8) continue;
        bitCount -= 8;
        bytes += static_cast<char>(bits >> bitCount);
    }
    return bytes;
}

std::string readUri(std::string_view uri, const Path& folder) {
    if (isDataUri(uri)) return readDataUri(uri);
    std::string literal(uri.starts_with("file:///") ? uri.substr(7) : uri);
    std::replace(literal.begin(), literal.end(), '\\', '/');
    const std::string decoded = percentDecoded(literal);
    if (std::any_of(decoded.begin(), decoded.end(), [](uint8_t letter) { return letter < ' '; })) {
        fail("the URI has a control character in it");
    }
    if (literal.starts_with("//") || literal.find("://") != std::string::npos) {
        fail("{}: is not a local file; download it and give its relative path", uri);
    }
    std::error_code ignored;
    for (const std::string& name : {decoded, literal}) {
        if (fs::exists(folder / name, ignored)) return readFile(folder / name);
    }
    const Path recased = inAnyCase(folder, decoded);
    return readFile(fs::exists(recased, ignored) ? recased : folder / decoded);
}

}  // namespace mirrorbox
