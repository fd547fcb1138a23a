#pragma once

#include <exception>
#include <string>

namespace mirrorbox::gpu {

/// One line for the user. For a Vulkan failure, such as running out of memory, it says what to do.
std::string explain(const std::exception& failure);

}  // namespace mirrorbox::gpu
