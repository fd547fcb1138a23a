// Writes JSON for people to read and diff: keys in the order given, and floats as short as will read back exactly.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/core/math.h"

namespace mirrorbox {

/// In quotes, with everything escaped that could end the string or the line.
std::string jsonString(std::string_view text);

std::string jsonNumber(float number);
std::string jsonVector(vec3 vector);
/// As x y z w.
std::string jsonQuaternion(quat rotation);

/// An array of JSON values, on one line.
std::string jsonArray(const std::vector<std::string>& values);
/// An array with each value on a line of its own, for a member of JsonObject::lines().
std::string jsonRows(const std::vector<std::string>& values);

class JsonObject {
public:
    /// `value` is JSON text.
    JsonObject& add(std::string_view key, std::string_view value);
    /// Adds each member of a JSON object given as text, which may be empty.
    JsonObject& addAll(std::string_view object);

    std::string line() const;
    /// A whole file, with each member on a line of its own.
    std::string lines() const;

private:
    std::vector<std::string> members_;
};

}  // namespace mirrorbox
