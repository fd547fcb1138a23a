#include "assets/generator/site.h"

#include <map>

namespace mirrorbox::demos {
namespace {

/// Projects each triangle along the axis that it faces most. The triangles stop sharing vertices.
Mesh withProjectedUvs(const Mesh& mesh, Finish finish) {
    const glm::mat2 turn(turned(finish.degrees, {0, 0, 1}));
    Mesh result;
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](size_t i) { return mesh.positions[mesh.indices[first + i]]; };
        const vec3 facing = glm::abs(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
        for (size_t i = 0; i < 3; ++i) {
            const vec3 at = corner(i);
            const vec2 projected = facing.z == largest(facing)   ? vec2(at.x, -at.y)
                                   : facing.y == largest(facing) ? vec2(at.x, at.z)
                                                                 : vec2(at.z, -at.y);
            result.indices.push_back(result.positions.size());
            result.positions.push_back(at);
            result.normals.push_back(mesh.normals[mesh.indices[first + i]]);
            result.uvs[0].push_back(turn * projected / finish.repeat);
        }
    }
    return result;
}

}  // namespace

Finish Site::finish(Material material, ByteImage colors, float repeat) {
    if (colors.width > 0) material.map(Map::baseColor).image = builder_.addImage(std::move(colors));
    return {builder_.addMaterial(material), repeat};
}

Finish Site::tinted(Finish base, const std::string& name, vec3 tint, float roughness) {
    Material material = builder_.scene().materials[base.material];
    material.name = name;
    material.baseColor = vec4(tint, 1);
    material.roughness = roughness;
    base.material = builder_.addMaterial(material);
    return base;
}

int Site::begin(const std::string& name, const mat4& worldFromObject) {
    return node_ = builder_.addNode(name, worldFromObject);
}

void Site::add(Mesh mesh, Finish finish, const mat4& objectFromMesh) {
    if (finish.repeat > 0) mesh = withProjectedUvs(mesh, finish);
    parts_.push_back({std::move(mesh), finish.material, node_, objectFromMesh});
}

void Site::addFlat(Mesh mesh, Finish finish, const mat4& objectFromMesh) {
    updateBounds(mesh);
    charts_.push_back(
        {builder_.scene().nodes[node_].parentFromNode * objectFromMesh, mesh.bounds.low, mesh.bounds.high});
    add(std::move(mesh), finish, objectFromMesh);
    parts_.back().chart = static_cast<int>(charts_.size()) - 1;
}

void Site::addCamera(const std::string& name, vec3 from, vec3 to, float yfov) {
    Camera camera = lookAt(from, to, 0.05f);
    camera.yfov = yfov;
    builder_.addCamera(name, camera);
}

Scene Site::build() {
    const ivec2 atlasSize = packCharts(charts_);
    const int atlas = builder_.addImage({});
    // Flat parts get a copy of their material that has the occlusion map.
    std::map<int, int> occluded;
    std::map<std::pair<int, int>, Mesh> merged;  // By node and material.
    for (Part& part : parts_) {
        if (part.chart >= 0) {
            for (const vec3 position : part.mesh.positions) {
                part.mesh.uvs[1].push_back(charts_[part.chart].texelOf(position) / vec2(atlasSize));
            }
            if (!occluded.contains(part.material)) {
                Material material = builder_.scene().materials[part.material];
                material.name += ", occluded";
                material.map(Map::occlusion) = {.image = atlas, .uvSet = 1};
                occluded[part.material] = builder_.addMaterial(material);
            }
            part.material = occluded[part.material];
        }
        append(merged[{part.node, part.material}], transformed(std::move(part.mesh), part.objectFromMesh));
    }
    for (auto& [key, mesh] : merged) builder_.addInstance(builder_.addMesh(std::move(mesh), key.second), key.first);
    Scene scene = builder_.build();
    scene.images[atlas] = bakeOcclusion(scene, charts_, atlasSize);
    return scene;
}

}  // namespace mirrorbox::demos
