#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace mirrorbox {

/// A failure to show the user as it is: one line that names the file, if there is one, and the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace mirrorbox
