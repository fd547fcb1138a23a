#include "app/editor/testing/room_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/scene/shapes.h"

namespace mirrorbox {

void writeRoom(const Path& file, vec3 size, bool animated) {
    std::string bytes;
    std::vector<std::string> views;
    std::vector<std::string> accessors;
    const auto addAccessor = [&](const auto& values, const std::string& rest) {
        const size_t length = values.size() * sizeof(values[0]);
        views.push_back(fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}}})", bytes.size(), length));
        bytes.append(reinterpret_cast<const char*>(values.data()), length);
        accessors.push_back(fmt::format(R"({{"bufferView":{},"componentType":5126,"count":{},{}}})", views.size() - 1,
                                        values.size(), rest));
        return accessors.size() - 1;
    };
    std::vector<std::string> primitives;
    const auto addPrimitive = [&](const Mesh& mesh, int material) {
        std::vector<vec3> corners;
        corners.reserve(mesh.indices.size());
        for (const uint32_t index : mesh.indices) corners.push_back(mesh.positions[index]);
        const auto [low, high] = mesh.bounds;
        const std::string rest = fmt::format(R"("type":"VEC3","min":[{},{},{}],"max":[{},{},{}])", low.x, low.y, low.z,
                                             high.x, high.y, high.z);
        primitives.push_back(
            fmt::format(R"({{"attributes":{{"POSITION":{}}},"material":{}}})", addAccessor(corners, rest), material));
    };

    std::vector<std::string> materials;
    for (const char* color : {"1,0.1,0.1", "0.1,1,0.1", "0.8,0.8,0.8", "", "1,1,0.1", "0.1,0.1,1"}) {
        const int face = static_cast<int>(materials.size());
        addPrimitive(boxFaceMesh({0, size.y / 2, 0}, size, face, true), face);
        materials.push_back(
            face == 3
                ? R"({"pbrMetallicRoughness":{"roughnessFactor":0}})"
                : fmt::format(
                      R"({{"pbrMetallicRoughness":{{"baseColorFactor":[{},1]}},"extensions":{{"KHR_materials_unlit":{{}}}}}})",
                      color));
    }
    const std::string room = fmt::format("{}", fmt::join(primitives, ","));
    addPrimitive(boxMesh({3, 0.25f, 2}, vec3(0.5f)), 0);
    const size_t times = addAccessor(std::vector{0.0f, 2.0f}, R"("type":"SCALAR","min":[0],"max":[2])");
    const size_t places = addAccessor(std::vector{vec3(0), vec3(0, 2, 0)}, R"("type":"VEC3")");
    const std::string animation = fmt::format(
        R"("animations":[{{"samplers":[{{"input":{},"output":{}}}],"channels":[{{"sampler":0,"target":{{"node":1,"path":"translation"}}}}]}}],)",
        times, places);

    const Path buffer = Path(file).replace_extension(".bin");
    writeFile(buffer, bytes);
    writeFile(file,
              fmt::format(R"({{"asset":{{"version":"2.0"}},"extensionsUsed":["KHR_materials_unlit"],{}
        "scenes":[{{"nodes":[0,1]}}],"nodes":[{{"name":"room","mesh":0}},{{"name":"crate","mesh":1}}],
        "meshes":[{{"primitives":[{}]}},{{"primitives":[{}]}}],"materials":[{}],"accessors":[{}],"bufferViews":[{}],
        "buffers":[{{"uri":"{}","byteLength":{}}}]}})",
                          animated ? animation : "", room, primitives.back(), fmt::join(materials, ","),
                          fmt::join(accessors, ","), fmt::join(views, ","), buffer.filename().string(), bytes.size()));
}

}  // namespace mirrorbox
