// Reads the members of a JSON object that someone typed, with messages that say what to change.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/math.h"

namespace mirrorbox {

/// For each key that has no effect, a warning about its first use.
using KeyWarnings = std::map<std::string, std::string>;

/// Each `read` leaves its value alone if the key is absent, and throws Error if the member is not of that kind.
class JsonFields {
public:
    enum class Sign { any, notNegative, positive };

    /// `place` begins each message, as in `probe "hall": `. `object` must outlive this.
    JsonFields(const nlohmann::json& object, std::string place);

    void read(const char* key, bool& value);
    void read(const char* key, std::string& value);
    void read(const char* key, std::vector<std::string>& values);
    void read(const char* key, int& value, int least, int most);
    void read(const char* key, float& value, Sign sign = Sign::any);
    void read(const char* key, vec3& value, Sign sign = Sign::any);
    void read(const char* key, quat& value);
    /// The member, or null.
    const nlohmann::json* find(const char* key);
    /// The elements of a list of at most `most`; none if the key is absent.
    std::vector<const nlohmann::json*> list(const char* key, size_t most);

    /// Call after the reads, so that a misspelling can be told from another key.
    void require(const char* key) const;
    /// The members that were not asked for, as a JSON object; empty if there are none.
    std::string unknownKeys(KeyWarnings& warnings) const;
    /// The key in the object that looks like a misspelling of this one.
    std::optional<std::string> misspelling(const char* key) const;

    [[noreturn]] void refuse(const char* key, std::string_view wanted) const;

private:
    bool readNumbers(const char* key, float* values, size_t count, Sign sign, std::string_view shape);
    bool asked(std::string_view key) const;

    const nlohmann::json& object_;
    std::string place_;
    std::vector<std::string_view> asked_;
};

/// Throws Error if an object in this valid JSON gives a key twice, since a save would lose one of the two.
void refuseDuplicateKeys(std::string_view text);

}  // namespace mirrorbox
