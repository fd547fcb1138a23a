// Typed data out of buffer views. Each function throws Error.
#pragma once

#include <span>

#include "engine/scene/gltf/source.h"

namespace mirrorbox::gltf {

/// An accessor whose ranges have been checked, or an attribute that Draco decoded.
struct Elements {
    int accessor = 0;            ///< For messages.
    const char* data = nullptr;  ///< Null if all are zero.
    size_t stride = 0;
    size_t count = 0;
    int componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
    int components = 1;
    bool normalized = false;
    std::vector<uint32_t> sparseIndices;
    const char* sparseValues = nullptr;
};

Elements elementsOf(const Source& source, int accessor);

/// Refuses elements with fewer than `fewest` or more than `most` components. `use` says what they are.
void checkComponents(const Elements& elements, int fewest, int most, std::string_view use);

std::vector<uint32_t> readIndices(const Elements& elements);

/// 0, 1, ... `count` - 1.
std::vector<uint32_t> firstIndices(size_t count);

/// Writes the elements at `which`, an increasing list, `width` floats apart.
void readFloats(const Elements& elements, std::span<const uint32_t> which, float* out, int width);

/// `T` is made of floats. Components that the elements lack are those of `fill`.
template <typename T>
std::vector<T> readAt(const Elements& elements, std::span<const uint32_t> which, T fill = T(0)) {
    std::vector<T> values(which.size(), fill);
    readFloats(elements, which, reinterpret_cast<float*>(values.data()), sizeof(T) / 4);
    return values;
}

/// A whole accessor of finite numbers with `components` to an element.
std::vector<float> readFinite(const Source& source, int accessor, int components, std::string_view use);

}  // namespace mirrorbox::gltf
