#pragma once

#include <glm/gtc/type_precision.hpp>
#include <vector>

#include "engine/core/math.h"

namespace mirrorbox {

/// Rows run from top to bottom.
template <typename Pixel>
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels;

    Image() = default;
    Image(int columns, int rows, Pixel fill = Pixel(0))
        : width(columns), height(rows), pixels(static_cast<size_t>(columns) * rows, fill) {}

    Pixel& at(int x, int y) { return pixels[static_cast<size_t>(y) * width + x]; }
    const Pixel& at(int x, int y) const { return pixels[static_cast<size_t>(y) * width + x]; }
};

using ByteImage = Image<glm::u8vec4>;
using RadianceImage = Image<vec3>;  ///< Linear.

}  // namespace mirrorbox
