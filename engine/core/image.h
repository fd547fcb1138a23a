#pragma once

#include <glm/gtc/type_precision.hpp>
#include <vector>

#include "engine/core/error.h"
#include "engine/core/limits.h"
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

class ImageTooLarge : public Error {
public:
    using Error::Error;
};

/// Throws Error if an image of this size is empty, and ImageTooLarge if it is past the limit.
inline void checkImageSize(glm::i64vec2 size) {
    if (size.x < 1 || size.y < 1) fail("has no pixels");
    if (size.x > limits::imageSide || size.y > limits::imageSide) {
        throw ImageTooLarge(
            fmt::format("is {}x{} pixels, and the limit is {} a side", size.x, size.y, limits::imageSide));
    }
}

}  // namespace mirrorbox
