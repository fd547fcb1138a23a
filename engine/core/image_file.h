// Images to and from files. Each function throws Error on failure.
#pragma once

#include "engine/core/files.h"
#include "engine/core/image.h"

namespace mirrorbox {

/// Decodes PNG, JPEG or WebP to 8-bit RGBA.
ByteImage decodeImage(std::string_view bytes);

/// The size that decodeImage() would give, from the header alone.
ivec2 decodedSize(std::string_view bytes);

std::string encodePng(const ByteImage& image);

/// Drops the alpha channel. `quality` runs from 1 to 100.
std::string encodeJpeg(const ByteImage& image, int quality);

/// Reads .hdr or .exr as it is, and .png or .jpg as sRGB. The result is finite and not negative.
RadianceImage readRadianceImage(const Path& file);

void writePng(const Path& file, const ByteImage& image);

/// Writes .hdr or .exr, by the extension.
void writeRadianceImage(const Path& file, const RadianceImage& image);

}  // namespace mirrorbox
