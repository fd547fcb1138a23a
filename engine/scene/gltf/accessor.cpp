#include "engine/scene/gltf/accessor.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

namespace mirrorbox::gltf {
namespace {

/// Calls `action` with a value of the elements' component type.
template <typename Action>
void withComponentType(const Elements& elements, const Action& action) {
    switch (elements.componentType) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return action(int8_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return action(uint8_t{});
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return action(int16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return action(uint16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return action(uint32_t{});
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return action(float{});
        default:
            fail("accessors[{}] has the unknown component type {}", elements.accessor, elements.componentType);
    }
}

size_t elementBytes(const Elements& elements) {
    size_t bytes = 0;
    withComponentType(elements, [&](auto component) { bytes = sizeof component * elements.components; });
    return bytes;
}

template <typename T>
T load(const char* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

/// Points `elements` into a view. A stride of 0 means that they are packed.
void locate(Elements& elements, const Source& source, int view, size_t offset, size_t stride) {
    const size_t size = elementBytes(elements);
    elements.stride = stride == 0 ? size : stride;
    if (elements.stride < size) fail("accessors[{}] has elements wider than its view's stride", elements.accessor);
    const size_t end = offset + (elements.count == 0 ? 0 : (elements.count - 1) * elements.stride + size);
    if (end > source.views[view].size()) {
        fail("accessors[{}] ends at byte {}, past the end of its buffer view of {}", elements.accessor, end,
             source.views[view].size());
    }
    elements.data = source.views[view].data() + offset;
}

void addSparse(Elements& elements, const Source& source) {
    const auto& sparse = source.model.accessors[elements.accessor].sparse;
    Elements indices{.accessor = elements.accessor,
                     .count = static_cast<size_t>(sparse.count),
                     .componentType = sparse.indices.componentType};
    locate(indices, source, sparse.indices.bufferView, sparse.indices.byteOffset, 0);
    Elements values = elements;
    values.count = indices.count;
    locate(values, source, sparse.values.bufferView, sparse.values.byteOffset, 0);
    elements.sparseValues = values.data;
    elements.sparseIndices = readIndices(indices);
    for (const uint32_t index : elements.sparseIndices) {
        if (index < elements.count) continue;
        fail("accessors[{}] has the sparse index {}, but only {} elements", elements.accessor, index, elements.count);
    }
}

}  // namespace

Elements elementsOf(const Source& source, int accessor) {
    const tinygltf::Accessor& description = source.model.accessors[accessor];
    Elements elements{.accessor = accessor,
                      .count = description.count,
                      .componentType = description.componentType,
                      .components = tinygltf::GetNumComponentsInType(description.type),
                      .normalized = description.normalized};
    const int view = description.bufferView;
    if (view >= 0) {
        locate(elements, source, view, description.byteOffset, source.model.bufferViews[view].byteStride);
    } else if (elements.count > source.bytes * 64) {  // Even Draco spends bits on the vertices that a target moves.
        fail("accessors[{}] has {} elements and no data", accessor, elements.count);
    }
    if (description.sparse.isSparse) addSparse(elements, source);
    return elements;
}

void checkComponents(const Elements& elements, int fewest, int most, std::string_view use) {
    if (elements.components >= fewest && elements.components <= most) return;
    fail("accessors[{}] has {} components to an element, which does not suit {}", elements.accessor,
         elements.components, use);
}

std::vector<uint32_t> readIndices(const Elements& elements) {
    checkComponents(elements, 1, 1, "indices");
    std::vector<uint32_t> indices(elements.count);
    withComponentType(elements, [&]<typename T>(T) {
        if constexpr (std::is_unsigned_v<T>) {
            for (size_t i = 0; elements.data != nullptr && i < indices.size(); ++i) {
                indices[i] = load<T>(elements.data + i * elements.stride);
            }
            for (size_t i = 0; i < elements.sparseIndices.size(); ++i) {
                indices[elements.sparseIndices[i]] = load<T>(elements.sparseValues + i * sizeof(T));
            }
        } else {
            fail("accessors[{}] has indices that are not unsigned integers", elements.accessor);
        }
    });
    return indices;
}

std::vector<uint32_t> firstIndices(size_t count) {
    std::vector<uint32_t> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

void readFloats(const Elements& elements, std::span<const uint32_t> which, float* out, int width) {
    if (!which.empty() && which.back() >= elements.count) {
        fail("accessors[{}] has {} elements, and {} are needed", elements.accessor, elements.count, which.back() + 1);
    }
    const int components = std::min(width, elements.components);
    withComponentType(elements, [&]<typename T>(T) {
        const bool normalized = elements.normalized && std::is_integral_v<T>;
        const auto convert = [&](const char* element, size_t place) {
            for (int i = 0; i < components; ++i) {
                const float value = element == nullptr ? 0 : static_cast<float>(load<T>(element + i * sizeof(T)));
                out[place * width + i] =
                    normalized ? std::max(value / static_cast<float>(std::numeric_limits<T>::max()), -1.0f) : value;
            }
        };
        for (size_t i = 0; i < which.size(); ++i) {
            convert(elements.data == nullptr ? nullptr : elements.data + which[i] * elements.stride, i);
        }
        for (size_t i = 0; i < elements.sparseIndices.size(); ++i) {
            const auto found = std::lower_bound(which.begin(), which.end(), elements.sparseIndices[i]);
            if (found == which.end() || *found != elements.sparseIndices[i]) continue;
            convert(elements.sparseValues + i * elements.components * sizeof(T), found - which.begin());
        }
    });
}

std::vector<float> readFinite(const Source& source, int accessor, int components, std::string_view use) {
    const Elements elements = elementsOf(source, accessor);
    checkComponents(elements, components, components, use);
    checkGeometryBytes(elements.count * components * sizeof(float));
    std::vector<float> values(elements.count * components);
    readFloats(elements, firstIndices(elements.count), values.data(), components);
    if (!std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); })) {
        fail("accessors[{}] has {} that are not finite", accessor, use);
    }
    return values;
}

}  // namespace mirrorbox::gltf
