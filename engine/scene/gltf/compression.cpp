#include "engine/scene/gltf/compression.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include <cstring>

#include "engine/scene/gltf/text.h"

namespace mirrorbox::gltf {
namespace {

/// The library asserts these conditions, which are the extension's, instead of checking them.
bool isValidLayout(const std::string& mode, const std::string& filter, size_t count, size_t stride) {
    const bool unfiltered = filter.empty() || filter == "NONE";
    if (mode == "ATTRIBUTES") {
        return stride > 0 && stride <= 256 && stride % 4 == 0 &&
               (unfiltered || filter == "EXPONENTIAL" || (filter == "OCTAHEDRAL" && stride <= 8) ||
                (filter == "QUATERNION" && stride == 8));
    }
    return unfiltered && (stride == 2 || stride == 4) && (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0));
}

int componentTypeOf(draco::DataType type) {
    switch (type) {
        case draco::DT_INT8:
            return TINYGLTF_COMPONENT_TYPE_BYTE;
        case draco::DT_UINT8:
            return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
        case draco::DT_INT16:
            return TINYGLTF_COMPONENT_TYPE_SHORT;
        case draco::DT_UINT16:
            return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
        case draco::DT_UINT32:
            return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
        case draco::DT_FLOAT32:
            return TINYGLTF_COMPONENT_TYPE_FLOAT;
        default:
            fail("a Draco attribute has a type that glTF does not allow");
    }
}

/// One value a point, where Draco lets points share them.
std::vector<char> valuesOf(const draco::PointAttribute& attribute, uint32_t points) {
    const auto stride = static_cast<size_t>(attribute.byte_stride());
    std::vector<char> values(points * stride);
    for (uint32_t point = 0; point < points; ++point) {
        const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(point));
        if (value.value() >= attribute.size()) fail("a Draco attribute has too few values");
        std::memcpy(values.data() + point * stride, attribute.GetAddress(value), stride);
    }
    return values;
}

}  // namespace

std::string decodeMeshopt(std::string_view packed, const Value& meshopt, size_t length, size_t view) {
    const size_t count = wholeOr(member(meshopt, "count"), 0);
    const size_t stride = wholeOr(member(meshopt, "byteStride"), 0);
    const auto& mode = member(meshopt, "mode").Get<std::string>();
    const auto& filter = member(meshopt, "filter").Get<std::string>();
    constexpr size_t bestRatio = 1024;  // No version of the codec does better, even on zeros.
    if (!isValidLayout(mode, filter, count, stride) || count * stride > length || length > bestRatio * packed.size()) {
        fail("bufferViews[{}] has an invalid meshopt mode, filter, count or stride", view);
    }

    std::string bytes(length, '\0');
    auto* decode = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
    if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()), packed.size()) !=
        0) {
        fail("bufferViews[{}] has damaged meshopt data", view);
    }
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
    return bytes;
}

DracoMesh decodeDraco(const Source& source, const tinygltf::Primitive& primitive, const Value& draco) {
    const int view = wholeOr(member(draco, "bufferView"), 0);
    draco::DecoderBuffer buffer;
    buffer.Init(source.views[view].data(), source.views[view].size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok() || decoded.value()->num_faces() == 0) fail("bufferViews[{}] has damaged Draco data", view);
    const draco::Mesh& mesh = *decoded.value();

    DracoMesh result;
    result.indices.reserve(3 * static_cast<size_t>(mesh.num_faces()));
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face)) result.indices.push_back(corner.value());
    }
    for (const auto& [name, accessor] : primitive.attributes) {
        const int id = wholeOr(member(member(draco, "attributes"), name.c_str()), -1);
        if (id < 0) continue;
        const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
        if (attribute == nullptr) fail("the Draco data in bufferViews[{}] has no {}", view, printable(name));
        result.storage.push_back(valuesOf(*attribute, mesh.num_points()));
        result.attributes[name] = {.accessor = accessor,
                                   .data = result.storage.back().data(),
                                   .stride = static_cast<size_t>(attribute->byte_stride()),
                                   .count = mesh.num_points(),
                                   .componentType = componentTypeOf(attribute->data_type()),
                                   .components = attribute->num_components(),
                                   .normalized = source.model.accessors[accessor].normalized};
    }
    return result;
}

}  // namespace mirrorbox::gltf
