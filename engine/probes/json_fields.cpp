#include "engine/probes/json_fields.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "engine/core/error.h"
#include "engine/probes/json_text.h"

namespace mirrorbox {
namespace {

using nlohmann::json;

/// Lengths get squared, which must still fit a float.
constexpr double largestNumber = 1e18;

/// Levenshtein's distance, ignoring case.
size_t editDistance(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j < row.size(); ++j) {
            const size_t replaced = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

bool looksLike(std::string_view typed, std::string_view key) {
    return typed.size() <= key.size() + 2 && editDistance(typed, key) <= 2;
}

std::string excerpt(const json& value) {
    constexpr size_t most = 60;
    const std::string text = value.dump(-1, ' ', true);
    return text.size() > most ? text.substr(0, most) + "..." : text;
}

bool hasSign(float value, JsonFields::Sign sign) {
    return sign == JsonFields::Sign::any || value > 0 || (value == 0 && sign == JsonFields::Sign::notNegative);
}

}  // namespace

JsonFields::JsonFields(const json& object, std::string place) : object_(object), place_(std::move(place)) {
    if (!object.is_object()) fail("{}expected an object in {{braces}}, not {}", place_, excerpt(object));
}

const json* JsonFields::find(const char* key) {
    asked_.emplace_back(key);
    const auto member = object_.find(key);
    return member == object_.end() ? nullptr : &*member;
}

void JsonFields::refuse(const char* key, std::string_view wanted) const {
    fail("{}\"{}\" must be {}, not {}", place_, key, wanted, excerpt(object_.at(key)));
}

void JsonFields::read(const char* key, bool& value) {
    const json* member = find(key);
    if (member == nullptr) return;
    if (!member->is_boolean()) refuse(key, "true or false");
    value = member->get<bool>();
}

void JsonFields::read(const char* key, std::string& value) {
    const json* member = find(key);
    if (member == nullptr) return;
    if (!member->is_string()) refuse(key, "text in quotes");
    value = member->get<std::string>();
}

void JsonFields::read(const char* key, std::vector<std::string>& values) {
    for (const json* element : list(key, std::numeric_limits<size_t>::max())) {
        if (!element->is_string()) refuse(key, "a list of names in quotes");
        values.push_back(element->get<std::string>());
    }
}

void JsonFields::read(const char* key, int& value, int least, int most) {
    const json* member = find(key);
    if (member == nullptr) return;
    const double number = member->is_number() ? member->get<double>() : std::nan("");
    if (!(number == std::floor(number) && number >= least && number <= most)) {
        refuse(key, fmt::format("a whole number from {} to {}", least, most));
    }
    value = static_cast<int>(number);
}

bool JsonFields::readNumbers(const char* key, float* values, size_t count, Sign sign, std::string_view shape) {
    const json* member = find(key);
    if (member == nullptr) return false;
    if (member->is_array() != (count > 1) || member->size() != count) refuse(key, shape);
    for (size_t i = 0; i < count; ++i) {
        const json& number = count > 1 ? (*member)[i] : *member;
        if (!number.is_number()) refuse(key, shape);
        if (std::abs(number.get<double>()) > largestNumber) refuse(key, fmt::format("within {} of 0", largestNumber));
        values[i] = number.get<float>();
        if (!hasSign(values[i], sign)) refuse(key, sign == Sign::positive ? "positive" : "0 or more");
    }
    return true;
}

void JsonFields::read(const char* key, float& value, Sign sign) {
    readNumbers(key, &value, 1, sign, "a number");
}

void JsonFields::read(const char* key, vec3& value, Sign sign) {
    readNumbers(key, &value.x, 3, sign, "a list of 3 numbers");
}

void JsonFields::read(const char* key, quat& value) {
    vec4 xyzw{0};
    if (!readNumbers(key, &xyzw.x, 4, Sign::any, "a quaternion, [x, y, z, w]")) return;
    const float length = glm::length(xyzw);
    if (length == 0) refuse(key, "a quaternion that is not zero ([0, 0, 0, 1] is no rotation)");
    // One that is already of unit length keeps its digits, so that a save does not change it.
    if (std::abs(length - 1) > 1e-5f) xyzw /= length;
    value = quat(xyzw.w, xyzw.x, xyzw.y, xyzw.z);
}

std::vector<const json*> JsonFields::list(const char* key, size_t most) {
    std::vector<const json*> elements;
    const json* member = find(key);
    if (member == nullptr) return elements;
    if (!member->is_array()) refuse(key, "a list in [brackets]");
    if (member->size() > most) fail("{}\"{}\" has {} entries; the limit is {}", place_, key, member->size(), most);
    for (const json& element : *member) elements.push_back(&element);
    return elements;
}

bool JsonFields::asked(std::string_view key) const {
    return std::find(asked_.begin(), asked_.end(), key) != asked_.end();
}

std::optional<std::string> JsonFields::misspelling(const char* key) const {
    for (const auto& member : object_.items()) {
        if (!asked(member.key()) && looksLike(member.key(), key)) return member.key();
    }
    return std::nullopt;
}

void JsonFields::require(const char* key) const {
    if (object_.contains(key)) return;
    if (const auto typed = misspelling(key)) {
        fail("{}unknown key {}; did you mean \"{}\"?", place_, jsonString(*typed), key);
    }
    fail("{}\"{}\" is missing", place_, key);
}

std::string JsonFields::unknownKeys(KeyWarnings& warnings) const {
    constexpr size_t mostWarnings = 20;
    json unknown = json::object();
    for (const auto& member : object_.items()) {
        const std::string& key = member.key();
        if (asked(key)) continue;
        unknown[key] = member.value();
        if (warnings.size() >= mostWarnings || warnings.contains(key)) continue;
        std::string_view meant;
        for (const std::string_view known : asked_) {
            if (looksLike(key, known) && (meant.empty() || editDistance(key, known) < editDistance(key, meant))) {
                meant = known;
            }
        }
        warnings[key] = fmt::format("{}unknown key {} has no effect{}", place_, excerpt(key),
                                    meant.empty() ? "" : fmt::format("; did you mean \"{}\"?", meant));
    }
    return unknown.empty() ? "" : unknown.dump();
}

void refuseDuplicateKeys(std::string_view text) {
    struct OpenObject {
        std::set<std::string> keys;
        std::string lastKey;
        std::string name;
    };
    std::vector<OpenObject> open;
    // Each finished value is discarded, which keeps the parser's search for discarded ones from being quadratic.
    const auto watch = [&open](int depth, json::parse_event_t event, const json& parsed) {
        using Event = json::parse_event_t;
        if (event == Event::object_start) open.emplace_back();
        if (event == Event::object_end) open.pop_back();
        if (event == Event::value && parsed.is_string() && !open.empty() && open.back().lastKey == "name") {
            open.back().name = excerpt(parsed);
        }
        if (event == Event::key) {
            OpenObject& object = open.back();
            object.lastKey = parsed.get<std::string>();
            if (!object.keys.insert(object.lastKey).second) {
                const std::string owner = object.name.empty() ? "one object" : object.name;
                fail("key {} is given twice{}; keep one", excerpt(parsed), depth > 1 ? " in " + owner : "");
            }
        }
        return event == Event::object_start || event == Event::array_start || event == Event::key;
    };
    [[maybe_unused]] const json discarded = json::parse(text, watch);
}

}  // namespace mirrorbox
