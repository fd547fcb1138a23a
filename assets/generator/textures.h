// Textures painted from noise. All but the paintings repeat seamlessly.
#pragma once

#include <functional>

#include "engine/core/image.h"

namespace mirrorbox::demos {

/// The linear colour of 0xRRGGBB.
vec3 paint(uint32_t srgb);

/// An sRGB image of a function from the unit square to linear colour.
ByteImage paintImage(ivec2 size, const std::function<vec3(vec2)>& colorAt);

ByteImage marbleTexture(vec3 body, vec3 veins);
ByteImage chequerTexture();  ///< Four by four slabs of dark and light marble.
ByteImage terrazzoTexture();
ByteImage plasterTexture();  ///< Nearly white, to be tinted.
ByteImage ashlarTexture();   ///< Eight courses of travertine blocks.
ByteImage pavingTexture();   ///< Four by four limestone flags.
ByteImage woodTexture();     ///< Pale, with the grain along u.
ByteImage parquetTexture();
ByteImage foliageTexture();
ByteImage mosaicTexture(vec3 dark, vec3 light, bool underwater);  ///< Sixteen by sixteen glazed tiles.
ByteImage rippleNormals();

}  // namespace mirrorbox::demos
