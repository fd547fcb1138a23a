#pragma once

#include <string>

#include "engine/core/error.h"

namespace mirrorbox {

/// The message of the Error that `action` throws, or "no error".
template <typename Action>
std::string errorMessage(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace mirrorbox
