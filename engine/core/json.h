// JSON as people save it. This includes nlohmann-json, so keep it out of other headers where you can.
#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

#include "engine/core/error.h"

namespace mirrorbox {

/// Its message is "line N: cause"; the caller adds the file's name.
class JsonSyntaxError : public Error {
public:
    JsonSyntaxError(size_t lineNumber, const std::string& cause, bool comment)
        : Error(fmt::format("line {}: {}", lineNumber, cause)), line(lineNumber), atComment(comment) {}

    size_t line;
    bool atComment;  ///< The fault is a // or /* comment.
};

/// Throws JsonSyntaxError if the text is UTF-16 or nests deeper than limits::jsonDepth.
void checkJsonLimits(std::string_view text);

/// Throws the JsonSyntaxError for text that did not parse.
[[noreturn]] void failJsonSyntax(std::string_view text);

/// Parses as nlohmann::json or nlohmann::ordered_json, skipping a byte-order mark. Throws JsonSyntaxError.
template <typename Json = nlohmann::json>
Json parseJson(std::string_view text) {
    checkJsonLimits(text);
    Json json = Json::parse(text.data(), text.data() + text.size(), nullptr, false);
    if (json.is_discarded()) failJsonSyntax(text);
    return json;
}

}  // namespace mirrorbox
