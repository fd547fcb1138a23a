#include "engine/core/json.h"

#include <algorithm>

#include "engine/core/limits.h"

namespace mirrorbox {
namespace {

size_t lineAt(std::string_view text, size_t offset) {
    const std::string_view before = text.substr(0, offset);
    return 1 + std::count(before.begin(), before.end(), '\n');
}

/// Listens to a parse for its error alone. Unlike the library's exceptions, it gets a position for every fault.
struct FaultFinder final : nlohmann::json::json_sax_t {
    size_t offset = 0;
    std::string message;

    bool null() override { return true; }
    bool boolean(bool) override { return true; }
    bool number_integer(number_integer_t) override { return true; }
    bool number_unsigned(number_unsigned_t) override { return true; }
    bool number_float(number_float_t, const string_t&) override { return true; }
    bool string(string_t&) override { return true; }
    bool binary(binary_t&) override { return true; }
    bool start_object(size_t) override { return true; }
    bool key(string_t&) override { return true; }
    bool end_object() override { return true; }
    bool start_array(size_t) override { return true; }
    bool end_array() override { return true; }
    bool parse_error(size_t position, const std::string&, const nlohmann::json::exception& error) override {
        offset = std::max<size_t>(position, 1) - 1;
        message = error.what();
        return false;
    }
};

/// The library's message without its error code, its position and its echo of the input, which can be megabytes.
std::string causeIn(const std::string& message) {
    const size_t start = message.find(" - ");
    if (start == std::string::npos) return "a number is too large";
    return message.substr(start + 3, message.find("; last read") - start - 3);
}

}  // namespace

void checkJsonLimits(std::string_view text) {
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        throw JsonSyntaxError(1, "the text is UTF-16; save it as UTF-8", false);
    }
    ptrdiff_t depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (letter == '"') {
            quoted = !quoted;
        } else if (quoted) {
            if (letter == '\\') ++i;
        } else if (letter == ']' || letter == '}') {
            --depth;
        } else if ((letter == '[' || letter == '{') && ++depth > limits::jsonDepth) {
            throw JsonSyntaxError(lineAt(text, i), fmt::format("nested deeper than the limit of {}", limits::jsonDepth),
                                  false);
        }
    }
}

void failJsonSyntax(std::string_view text) {
    FaultFinder fault;
    nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &fault);
    const size_t line = lineAt(text, fault.offset);
    if (fault.offset >= text.size()) throw JsonSyntaxError(line, "the text ends too soon", false);
    const std::string_view rest = text.substr(fault.offset);
    if (rest.starts_with("//") || rest.starts_with("/*")) throw JsonSyntaxError(line, "JSON has no comments", true);
    const size_t previous = text.substr(0, fault.offset).find_last_not_of(" \t\r\n");
    if ((rest[0] == ']' || rest[0] == '}') && previous != std::string_view::npos && text[previous] == ',') {
        throw JsonSyntaxError(lineAt(text, previous), "a comma after the last item", false);
    }
    throw JsonSyntaxError(line, causeIn(fault.message), false);
}

}  // namespace mirrorbox
