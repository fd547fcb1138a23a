// OpenEXR, for image_file.cpp. These throw the library's own exceptions as well as Error.
#pragma once

#include "engine/core/files.h"
#include "engine/core/image.h"

namespace mirrorbox {

RadianceImage readExr(const Path& file);
std::string encodeExr(const RadianceImage& image);

}  // namespace mirrorbox
