// A glTF file as tinygltf parses it, checked, with its buffers read and unpacked.
#pragma once

#include <tiny_gltf.h>

#include "engine/scene/gltf.h"

namespace mirrorbox::gltf {

struct Source {
    /// Its indices are valid, except an animation channel's sampler. It has no buffers, and its images no pixels.
    tinygltf::Model model;
    std::vector<std::string_view> views;  ///< The bytes of each buffer view.
    size_t bytes = 0;                     ///< Of all buffers, unpacked.
    std::vector<std::string> nodeExtras;
    std::vector<std::string> warnings;

    /// Throws Error.
    Source(std::string file, const UriReader& read);
    Source(const Source&) = delete;

private:
    std::vector<std::string> buffers_;
    std::vector<std::string> unpackedViews_;
};

using Value = tinygltf::Value;

/// These two give a null value for what is absent.
const Value& extension(const tinygltf::ExtensionMap& extensions, const char* name);
const Value& member(const Value& object, const char* key);

int wholeOr(const Value& value, int fallback);
float numberOr(const Value& value, float fallback);
std::vector<double> numbersOf(const Value& list);

/// Clamped so that the product of two is finite.
float narrow(double number);

template <typename Vector>
Vector vectorOr(const std::vector<double>& numbers, Vector fallback) {
    for (int i = 0; i < Vector::length() && i < static_cast<int>(numbers.size()); ++i) fallback[i] = narrow(numbers[i]);
    return fallback;
}

inline bool withinReach(vec3 point) {
    return glm::all(glm::lessThanEqual(glm::abs(point), vec3(limits::coordinate)));
}

/// Throws Error if this many bytes of decoded geometry are past the limit.
void checkGeometryBytes(size_t bytes);

}  // namespace mirrorbox::gltf
