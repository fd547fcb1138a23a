#pragma once

#include <nlohmann/json.hpp>

#include "app/cli/arguments.h"

namespace mirrorbox {

using Report = nlohmann::ordered_json;

/// Prints a command's result: with --json the report, and otherwise the text.
inline void print(const Arguments& arguments, const Report& report, const std::string& text) {
    // A name from a file need not be UTF-8.
    fmt::print("{}\n", arguments.json ? report.dump(2, ' ', false, Report::error_handler_t::replace) : text);
}

/// To a few decimals, so that a float's noise stays out of a report.
inline double rounded(double value, int decimals) {
    return std::round(value * std::pow(10, decimals)) / std::pow(10, decimals);
}

}  // namespace mirrorbox
