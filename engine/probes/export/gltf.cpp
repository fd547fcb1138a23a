// A copy of the level's glTF with probe nodes. The JSON is edited in place, so that all that Mirrorbox does not read,
// such as compression and unknown extensions, passes through as it is.
#include "engine/core/json.h"
#include "engine/probes/export/targets.h"
#include "engine/probes/json_text.h"
#include "engine/probes/probe_nodes.h"
#include "engine/scene/gltf_container.h"

namespace mirrorbox {
namespace {

using nlohmann::json;

/// The list under `key`, or an empty one that is not added to the object, since glTF forbids empty lists.
json& listOrNone(json& object, const char* key) {
    thread_local json none = json::array();
    return object.contains(key) ? object[key] : none;
}

size_t append(std::string& binary, std::string_view bytes) {
    binary.resize((binary.size() + 3) / 4 * 4);
    binary += bytes;
    return binary.size() - bytes.size();
}

/// Joins the buffers that have data into one, which comes first. Meshopt's fallback buffers have none, and stay.
std::string joinBuffers(json& root, std::string_view chunk, const Path& folder) {
    std::string binary;
    json buffers = json::array({json::object()});
    std::vector<std::pair<size_t, size_t>> moved;  // Each buffer's new index and offset.
    for (const json& buffer : listOrNone(root, "buffers")) {
        const bool fallback =
            buffer.contains("extensions") && buffer["extensions"].dump().find("\"fallback\":true") != std::string::npos;
        if (!buffer.contains("uri") && (fallback || !moved.empty())) {
            moved.emplace_back(buffers.size(), 0);
            buffers.push_back(buffer);
            continue;
        }
        const std::string bytes = buffer.contains("uri") ? readUri(buffer["uri"].get<std::string>(), folder) : "";
        const std::string_view data = buffer.contains("uri") ? std::string_view(bytes) : chunk;
        moved.emplace_back(0, append(binary, data.substr(0, buffer.at("byteLength").get<size_t>())));
    }
    const auto repoint = [&](json& range) {
        const auto [buffer, offset] = moved.at(range.at("buffer").get<size_t>());
        range["buffer"] = buffer;
        range["byteOffset"] = range.value("byteOffset", size_t{0}) + offset;
    };
    for (json& view : listOrNone(root, "bufferViews")) {
        repoint(view);
        for (json& extension : listOrNone(view, "extensions")) {
            if (extension.contains("buffer")) repoint(extension);
        }
    }
    root["buffers"] = buffers;
    return binary;
}

const char* mimeType(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return "image/png";
    if (bytes.starts_with("\xff\xd8")) return "image/jpeg";
    if (bytes.starts_with("RIFF")) return "image/webp";
    if (bytes.starts_with("\xabKTX")) return "image/ktx2";
    fail("not an image that glTF can embed");
}

void embedImages(json& root, const Path& folder, std::string& binary, std::vector<std::string>& notes) {
    for (json& image : listOrNone(root, "images")) {
        if (!image.contains("uri")) continue;
        const std::string uri = image["uri"].get<std::string>();
        try {
            const std::string bytes = readUri(uri, folder);
            image["mimeType"] = mimeType(bytes);
            root["bufferViews"].push_back(
                {{"buffer", 0}, {"byteOffset", append(binary, bytes)}, {"byteLength", bytes.size()}});
            image["bufferView"] = root["bufferViews"].size() - 1;
            image.erase("uri");
        } catch (const Error& error) {
            notes.push_back(
                fmt::format("The image {} is not in the copy: {}.", jsonString(uri.substr(0, 80)), error.what()));
        }
    }
}

/// Undoes an earlier export. Returns the indices of the nodes that are now free.
std::vector<size_t> removeProbeNodes(json& root) {
    json& nodes = listOrNone(root, "nodes");
    std::vector<bool> freed(nodes.size());
    std::vector<size_t> indices;
    for (size_t i = 0; i < nodes.size(); ++i) {
        json& node = nodes[i];
        if (!node.contains("extras") || !node["extras"].is_object()) continue;
        if (node["extras"].erase(probeExtrasKey) + node["extras"].erase(settingsExtrasKey) == 0) continue;
        const auto has = [&](const char* key) { return node.contains(key); };
        freed[i] = node["extras"].empty() && !root.contains("animations") &&
                   !(has("children") || has("mesh") || has("camera") || has("extensions"));
        if (freed[i]) indices.push_back(i);
    }
    const auto unlink = [&](json& owner, const char* key) {
        json& list = listOrNone(owner, key);
        list.erase(std::remove_if(list.begin(), list.end(), [&](const json& i) { return freed.at(i.get<size_t>()); }),
                   list.end());
        if (list.empty()) owner.erase(key);
    };
    for (json& node : nodes) unlink(node, "children");
    for (json& scene : listOrNone(root, "scenes")) unlink(scene, "nodes");
    for (const size_t i : indices) nodes[i] = json::object();
    return indices;
}

json probeNode(const Probe& probe) {
    JsonObject node;
    node.add("name", jsonString(probe.name.empty() ? "Probe" : probe.name));
    node.add("translation", jsonVector(probe.center)).add("rotation", jsonQuaternion(glm::normalize(probe.rotation)));
    node.add("scale", jsonVector(probe.size / 2.0f));
    return json::parse(node.add("extras", JsonObject().add(probeExtrasKey, probeExtras(probe)).line()).line());
}

void addProbeNodes(json& root, const ProbeDocument& document, const Path& output) {
    const std::vector<size_t> freed = removeProbeNodes(root);
    json& nodes = root["nodes"];
    std::map<std::string, size_t> named;
    for (size_t i = 0; i < nodes.size(); ++i) named.emplace(nodes[i].value("name", fmt::format("node {}", i)), i);

    size_t reused = 0;
    const auto add = [&](json node, const std::string& parent) {
        const size_t index = reused < freed.size() ? freed[reused++] : nodes.size();
        nodes[index] = std::move(node);
        if (const auto found = named.find(parent); !parent.empty() && found != named.end()) {
            nodes[found->second]["children"].push_back(index);
        } else if (!listOrNone(root, "scenes").empty()) {
            root["scenes"].at(root.value("scene", size_t{0}))["nodes"].push_back(index);
        }
    };
    add({{"name", "Mirrorbox settings"}, {"extras", {{settingsExtrasKey, settingsExtras(document, output)}}}}, "");
    for (const Probe& probe : document.probes) add(probeNode(probe), probe.node);
}

std::string dataUri(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string uri = "data:application/octet-stream;base64,";
    for (size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view group = bytes.substr(at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < group.size(); ++i) bits |= static_cast<uint8_t>(group[i]) << (16 - 8 * i);
        for (size_t i = 0; i < 4; ++i) uri += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return uri;
}

}  // namespace

Exported gltfWithProbes(const Level& level, const Path& output) {
    const bool glb = extensionOf(output) == ".glb";
    if (!glb && extensionOf(output) != ".gltf")
        fail("{}: a glTF file's name must end in .glb or .gltf", output.string());
    Exported exported{
        .notes = {"glTF has no probes: they are empty nodes with \"extras\", which other tools carry along "
                  "but do not light with. In Blender, export with Custom Properties on."}};
    if (!level.document.sky.file.empty())
        exported.notes.emplace_back("The copy names the sky's file but does not hold it.");
    std::string source = readFile(level.sceneFile);
    try {
        const GltfContainer container = unpackGltf(std::move(source));
        json root = parseJson(container.json);
        std::string binary = joinBuffers(root, container.binary, level.sceneFile.parent_path());
        embedImages(root, level.sceneFile.parent_path(), binary, exported.notes);
        addProbeNodes(root, level.document, output);
        root["buffers"][0]["byteLength"] = binary.size();
        if (!glb) root["buffers"][0]["uri"] = dataUri(binary);
        if (binary.empty()) root.erase("buffers");
        const std::string text = root.dump(glb ? -1 : 2, ' ', false, json::error_handler_t::replace);
        exported.bytes = glb ? packGlb(text, binary) : text + "\n";
    } catch (const std::exception& error) {
        // The file was sound when it was loaded, but may have changed since.
        fail("{}: cannot be copied: {}", level.sceneFile.string(), error.what());
    }
    return exported;
}

}  // namespace mirrorbox
