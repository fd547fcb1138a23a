#pragma once

#include "engine/core/image.h"

namespace mirrorbox::demos {

/// An abstract painting. Each number gives another, going through five styles and four palettes.
ByteImage painting(int number, vec2 metres);

}  // namespace mirrorbox::demos
