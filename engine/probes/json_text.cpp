#include "engine/probes/json_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

namespace mirrorbox {

std::string jsonString(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string jsonNumber(float number) {
    return fmt::format("{}", number + 0.0f);  // Adding zero turns -0 into 0.
}

std::string jsonVector(vec3 vector) {
    return jsonArray({jsonNumber(vector.x), jsonNumber(vector.y), jsonNumber(vector.z)});
}

std::string jsonQuaternion(quat rotation) {
    return jsonArray({jsonNumber(rotation.x), jsonNumber(rotation.y), jsonNumber(rotation.z), jsonNumber(rotation.w)});
}

std::string jsonArray(const std::vector<std::string>& values) {
    return fmt::format("[{}]", fmt::join(values, ", "));
}

std::string jsonRows(const std::vector<std::string>& values) {
    return values.empty() ? "[]" : fmt::format("[\n    {}\n  ]", fmt::join(values, ",\n    "));
}

JsonObject& JsonObject::add(std::string_view key, std::string_view value) {
    members_.push_back(fmt::format("{}: {}", jsonString(key), value));
    return *this;
}

JsonObject& JsonObject::addAll(std::string_view object) {
    if (object.empty()) return *this;
    const nlohmann::json parsed = nlohmann::json::parse(object);
    for (const auto& member : parsed.items()) add(member.key(), member.value().dump());
    return *this;
}

std::string JsonObject::line() const {
    return fmt::format("{{{}}}", fmt::join(members_, ", "));
}

std::string JsonObject::lines() const {
    return fmt::format("{{\n  {}\n}}\n", fmt::join(members_, ",\n  "));
}

}  // namespace mirrorbox
