#include "engine/scene/gltf/nodes.h"

#include <algorithm>
#include <set>

#include "engine/scene/gltf/accessor.h"
#include "engine/scene/gltf/text.h"
#include "engine/scene/transform.h"

namespace mirrorbox::gltf {
namespace {

mat4 localTransform(const tinygltf::Node& node) {
    if (node.matrix.empty()) {
        return Transform{vectorOr(node.translation, vec3(0)), rotationOf(vectorOr(node.rotation, vec4(0, 0, 0, 1))),
                         vectorOr(node.scale, vec3(1))}
            .matrix();
    }
    mat4 matrix(1);
    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 3; ++row) matrix[column][row] = narrow(node.matrix[4 * column + row]);
    }
    return matrix;
}

std::vector<int> parentsOf(const std::vector<tinygltf::Node>& nodes) {
    std::vector<int> parents(nodes.size(), -1);
    for (int node = 0; node < static_cast<int>(nodes.size()); ++node) {
        for (const int child : nodes[node].children) {
            if (parents[child] >= 0)
                fail("nodes[{}] is a child twice over; nodes must form a tree, with no cycle", child);
            parents[child] = node;
        }
    }
    return parents;
}

/// Every node, each before its children. It does not recurse, as a chain can be as long as the file.
std::vector<int> depthFirst(const std::vector<tinygltf::Node>& nodes, const std::vector<int>& parents) {
    std::vector<int> pending;
    for (int node = static_cast<int>(nodes.size()) - 1; node >= 0; --node) {
        if (parents[node] < 0) pending.push_back(node);
    }
    std::vector<int> order;
    std::vector<bool> reached(nodes.size());
    while (!pending.empty()) {
        const int node = pending.back();
        pending.pop_back();
        order.push_back(node);
        reached[node] = true;
        pending.insert(pending.end(), nodes[node].children.rbegin(), nodes[node].children.rend());
    }
    if (order.size() < nodes.size()) {
        fail("nodes[{}] is in a cycle of nodes, or under one",
             std::find(reached.begin(), reached.end(), false) - reached.begin());
    }
    return order;
}

Camera lensOf(const tinygltf::Camera& camera, int index) {
    if (camera.type == "orthographic") {
        const tinygltf::OrthographicCamera& box = camera.orthographic;
        const Camera lens{.halfHeight = glm::abs(narrow(box.ymag)), .near = narrow(box.znear), .far = narrow(box.zfar)};
        if (lens.halfHeight > 0 && lens.far > lens.near) return lens;
        fail("cameras[{}] needs a ymag other than 0, and a zfar beyond its znear", index);
    }
    const Camera lens{.yfov = narrow(camera.perspective.yfov), .near = narrow(camera.perspective.znear)};
    if (lens.yfov > 0 && lens.yfov < pi && lens.near > 0) return lens;
    fail("cameras[{}] needs a yfov between 0 and pi radians, and a znear above 0", index);
}

void addLight(const tinygltf::Light& from, int node, Scene& scene) {
    Light light{.node = node, .intensity = glm::max(vectorOr(from.color, vec3(1)) * narrow(from.intensity), 0.0f)};
    if (narrow(from.range) > 0) light.range = narrow(from.range);
    if (from.type == "directional") {
        light.type = LightType::directional;
    } else if (from.type == "spot") {
        light.type = LightType::spot;
        light.outerCone = glm::clamp(narrow(from.spot.outerConeAngle), 1e-3f, pi / 2);
        light.innerCone = glm::clamp(narrow(from.spot.innerConeAngle), 0.0f, light.outerCone);
    } else if (from.type != "point") {
        scene.warnings.push_back(fmt::format("left out a light of the unknown type \"{}\"", printable(from.type)));
        return;
    }
    scene.lights.push_back(light);
}

void addAttachments(const tinygltf::Model& model, const tinygltf::Node& node, Scene& scene) {
    const int place = static_cast<int>(scene.nodes.size()) - 1;
    if (node.camera >= 0) {
        const tinygltf::Camera& camera = model.cameras[node.camera];
        scene.cameras.push_back(
            {camera.name.empty() ? scene.nodes[place].name : camera.name, place, lensOf(camera, node.camera)});
    }
    const int light = wholeOr(member(extension(node.extensions, "KHR_lights_punctual"), "light"), -1);
    if (light >= 0) addLight(model.lights[light], place, scene);
}

void readKeys(const Source& source, const tinygltf::AnimationSampler& sampler, Track& track) {
    if (sampler.interpolation == "STEP") track.interpolation = Track::Interpolation::step;
    if (sampler.interpolation == "CUBICSPLINE") track.interpolation = Track::Interpolation::cubic;
    track.times = readFinite(source, sampler.input, 1, "key times");
    if (track.times.empty() || !std::is_sorted(track.times.begin(), track.times.end())) {
        fail("accessors[{}] has no key times, or they go backwards", sampler.input);
    }
    const int components = track.property == Track::Property::rotation ? 4 : 3;
    const std::vector<float> numbers = readFinite(source, sampler.output, components, "key values");
    track.values.resize(track.times.size() * (track.interpolation == Track::Interpolation::cubic ? 3 : 1), vec4(0));
    if (numbers.size() != track.values.size() * components) {
        fail("accessors[{}] has {} key values, and {} are needed", sampler.output, numbers.size() / components,
             track.values.size());
    }
    for (size_t key = 0; key < track.values.size(); ++key) {
        std::copy_n(&numbers[key * components], components, &track.values[key][0]);
    }
}

}  // namespace

Hierarchy loadNodes(const Source& source, Scene& scene) {
    const tinygltf::Model& model = source.model;
    const size_t count = model.nodes.size();
    std::vector<bool> listed(count, model.scenes.empty());
    if (!model.scenes.empty()) {
        for (const int root : model.scenes[std::max(model.defaultScene, 0)].nodes) listed[root] = true;
    }

    const std::vector<int> parents = parentsOf(model.nodes);
    Hierarchy hierarchy{.placeInScene = std::vector<int>(count, -1), .worldFromNode = std::vector<mat4>(count)};
    for (const int index : depthFirst(model.nodes, parents)) {
        const tinygltf::Node& node = model.nodes[index];
        const int parent = parents[index];
        const int parentPlace = parent < 0 ? -1 : hierarchy.placeInScene[parent];
        const mat4 local = localTransform(node);
        const mat4 world = hierarchy.worldFromNode[index] =
            parent < 0 ? local : hierarchy.worldFromNode[parent] * local;
        if (!listed[index] && parentPlace < 0) continue;
        for (int column = 0; column < 4; ++column) {
            if (!withinReach(world[column]))
                fail("nodes[{}] is scaled or moved past the limit of {}", index, limits::coordinate);
        }
        hierarchy.placeInScene[index] = static_cast<int>(scene.nodes.size());
        hierarchy.shown.push_back(index);
        scene.nodes.push_back({node.name.empty() ? fmt::format("node {}", index) : node.name, parentPlace,
                               parentPlace < 0 ? world : local, source.nodeExtras[index]});
        addAttachments(model, node, scene);
    }
    return hierarchy;
}

void loadTracks(const Source& source, const Hierarchy& hierarchy, Scene& scene) {
    static const std::map<std::string, Track::Property> properties{{"translation", Track::Property::translation},
                                                                   {"rotation", Track::Property::rotation},
                                                                   {"scale", Track::Property::scale}};
    std::set<std::pair<int, Track::Property>> taken;
    size_t bytes = 0;
    for (const tinygltf::Animation& animation : source.model.animations) {
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            if (static_cast<size_t>(channel.sampler) >= animation.samplers.size()) {
                fail("an animation channel has the sampler {}, but its animation has {}", channel.sampler,
                     animation.samplers.size());
            }
            const auto property = properties.find(channel.target_path);
            const int node = channel.target_node < 0 ? -1 : hierarchy.placeInScene[channel.target_node];
            if (node < 0 || property == properties.end() || !taken.emplace(node, property->second).second) continue;
            const tinygltf::AnimationSampler& sampler = animation.samplers[channel.sampler];
            bytes += source.model.accessors[sampler.output].count * (sizeof(float) + sizeof(vec4));
            checkGeometryBytes(bytes);
            readKeys(source, sampler, scene.tracks.emplace_back(Track{.node = node, .property = property->second}));
        }
    }
}

}  // namespace mirrorbox::gltf
