#pragma once

#include <string>
#include <string_view>

namespace mirrorbox::gltf {

/// Text from a file, made fit for a one-line message: shortened, and without control characters.
inline std::string printable(std::string_view text, size_t maxBytes = 80) {
    size_t end = std::min(text.size(), maxBytes);
    while (end > 0 && end < text.size() && (text[end] & 0xc0) == 0x80) --end;  // Not inside a UTF-8 sequence.
    std::string line(text.substr(0, end));
    for (char& letter : line) {
        if (static_cast<unsigned char>(letter) < ' ') letter = ' ';
    }
    return end < text.size() ? line + "..." : line;
}

}  // namespace mirrorbox::gltf
