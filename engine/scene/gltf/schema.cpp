#include "engine/scene/gltf/schema.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/core/json.h"
#include "engine/core/limits.h"
#include "engine/scene/gltf/text.h"

namespace mirrorbox::gltf {
namespace {

using Json = nlohmann::json;

enum class Kind { whole, index, number, numbers, text, flag };

/// Each key of `keys` in every object at `path` has a value of one kind. In a path, `*` stands for each item of an
/// array, `%` for each member of an object, and `@` before a name for an extension. A key that ends in `!` is required.
struct Rule {
    std::string path;
    std::string keys;
    Kind kind;
    std::string list;   ///< For an index: the path of the array that it points into.
    size_t length = 0;  ///< For numbers: how many.
};

std::vector<Rule> geometryRules() {
    const std::string meshopt = "bufferViews.*.@EXT_meshopt_compression";
    const std::string primitive = "meshes.*.primitives.*";
    return {
        {"buffers.*", "byteLength!", Kind::whole},
        {"buffers.*", "uri", Kind::text},
        {"bufferViews.*", "buffer!", Kind::index, "buffers"},
        {"bufferViews.*", "byteOffset byteLength! byteStride", Kind::whole},
        {meshopt, "buffer!", Kind::index, "buffers"},
        {meshopt, "byteOffset byteLength! byteStride! count!", Kind::whole},
        {meshopt, "mode! filter", Kind::text},
        {"accessors.*", "bufferView sparse.indices.bufferView! sparse.values.bufferView!", Kind::index, "bufferViews"},
        {"accessors.*", "byteOffset componentType! count!", Kind::whole},
        {"accessors.*", "type!", Kind::text},
        {"accessors.*", "normalized", Kind::flag},
        {"accessors.*.sparse", "count! indices.byteOffset indices.componentType! values.byteOffset", Kind::whole},
        {primitive, "attributes.% indices targets.*.%", Kind::index, "accessors"},
        {primitive, "material", Kind::index, "materials"},
        {primitive, "mode @KHR_draco_mesh_compression.attributes.%", Kind::whole},
        {primitive, "@KHR_draco_mesh_compression.bufferView!", Kind::index, "bufferViews"},
        {"", "meshes.*.weights.* nodes.*.weights.*", Kind::number},
    };
}

std::vector<Rule> nodeRules() {
    const std::string lights = "@KHR_lights_punctual.lights";
    return {
        {"", "scene", Kind::index, "scenes"},
        {"", "scenes.*.nodes.* nodes.*.children.* skins.*.joints.*", Kind::index, "nodes"},
        {"nodes.*", "mesh", Kind::index, "meshes"},
        {"nodes.*", "skin", Kind::index, "skins"},
        {"nodes.*", "camera", Kind::index, "cameras"},
        {"nodes.*", "@KHR_lights_punctual.light!", Kind::index, lights},
        {"nodes.*", "@EXT_mesh_gpu_instancing.attributes.%", Kind::index, "accessors"},
        {"nodes.*", "matrix", Kind::numbers, "", 16},
        {"nodes.*", "rotation", Kind::numbers, "", 4},
        {"nodes.*", "translation scale", Kind::numbers, "", 3},
        {"skins.*", "inverseBindMatrices", Kind::index, "accessors"},
        {"cameras.*", "type!", Kind::text},
        {"cameras.*.perspective", "yfov! znear!", Kind::number},
        {"cameras.*.orthographic", "xmag! ymag! znear! zfar!", Kind::number},
        {lights + ".*", "type!", Kind::text},
        {lights + ".*", "color", Kind::numbers, "", 3},
        {lights + ".*", "intensity range spot.innerConeAngle spot.outerConeAngle", Kind::number},
        {"animations.*.channels.*", "sampler!", Kind::whole},
        {"animations.*.channels.*", "target.node", Kind::index, "nodes"},
        {"animations.*.samplers.*", "input! output!", Kind::index, "accessors"},
        {"animations.*.samplers.*", "interpolation", Kind::text},
    };
}

std::vector<Rule> materialRules() {
    const std::string core = "materials.*.pbrMetallicRoughness";
    const std::string glossy = "materials.*.@KHR_materials_pbrSpecularGlossiness";
    const std::string specular = "materials.*.@KHR_materials_specular";
    const std::string clearcoat = "materials.*.@KHR_materials_clearcoat";
    std::vector<Rule> rules{
        {"images.*", "bufferView", Kind::index, "bufferViews"},
        {"images.*", "uri", Kind::text},
        {"textures.*", "source extensions.%.source", Kind::index, "images"},
        {"textures.*", "sampler", Kind::index, "samplers"},
        {"samplers.*", "magFilter wrapS wrapT", Kind::whole},
        {"materials.*", "alphaMode", Kind::text},
        {"materials.*", "doubleSided", Kind::flag},
        {"materials.*", "emissiveFactor", Kind::numbers, "", 3},
        {"materials.*", "alphaCutoff normalTexture.scale occlusionTexture.strength", Kind::number},
        {"materials.*", "@KHR_materials_emissive_strength.emissiveStrength @KHR_materials_ior.ior", Kind::number},
        {"materials.*", "@KHR_materials_transmission.transmissionFactor", Kind::number},
        {core, "baseColorFactor", Kind::numbers, "", 4},
        {core, "metallicFactor roughnessFactor", Kind::number},
        {glossy, "diffuseFactor", Kind::numbers, "", 4},
        {glossy, "specularFactor", Kind::numbers, "", 3},
        {glossy, "glossinessFactor", Kind::number},
        {specular, "specularFactor", Kind::number},
        {specular, "specularColorFactor", Kind::numbers, "", 3},
        {clearcoat, "clearcoatFactor clearcoatRoughnessFactor clearcoatNormalTexture.scale", Kind::number},
    };
    for (const std::string& map : std::vector<std::string>{
             "materials.*.normalTexture", "materials.*.occlusionTexture", "materials.*.emissiveTexture",
             "materials.*.@KHR_materials_transmission.transmissionTexture", core + ".baseColorTexture",
             core + ".metallicRoughnessTexture", glossy + ".diffuseTexture", glossy + ".specularGlossinessTexture",
             specular + ".specularTexture", specular + ".specularColorTexture", clearcoat + ".clearcoatTexture",
             clearcoat + ".clearcoatRoughnessTexture", clearcoat + ".clearcoatNormalTexture"}) {
        rules.push_back({map, "index!", Kind::index, "textures"});
        rules.push_back({map, "texCoord @KHR_texture_transform.texCoord", Kind::whole});
        rules.push_back({map + ".@KHR_texture_transform", "offset scale", Kind::numbers, "", 2});
        rules.push_back({map + ".@KHR_texture_transform", "rotation", Kind::number});
    }
    return rules;
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        if (end > start) parts.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

std::vector<std::string> stepsOf(std::string path) {
    const size_t at = path.find('@');
    return split(at == std::string::npos ? path : path.replace(at, 1, "extensions."), '.');
}

size_t lengthOf(const Json& root, const std::string& path) {
    const Json* list = &root;
    for (const std::string& step : stepsOf(path)) {
        if (!list->contains(step)) return 0;
        list = &list->at(step);
    }
    return list->is_array() ? list->size() : 0;
}

/// Follows one key of one rule through a document.
class Walk {
public:
    Walk(const Json& root, const Rule& rule, const std::string& key)
        : rule_(rule),
          required_(key.ends_with('!')),
          listLength_(lengthOf(root, rule.list)),
          steps_(stepsOf(rule.path + "." + key.substr(0, key.find('!')))),
          taken_(steps_) {}

    void visit(Json& value, size_t depth) {
        if (depth == steps_.size()) return check(value);
        const std::string& step = steps_[depth];
        if (step == "*") {
            if (!value.is_array()) refuse(depth, "must be a list");
            for (size_t item = 0; item < value.size(); ++item) {
                taken_[depth] = std::to_string(item);
                visit(value[item], depth + 1);
            }
            return;
        }
        if (!value.is_object()) refuse(depth, "must be an object");
        if (step == "%") {
            for (auto member = value.begin(); member != value.end(); ++member) {
                taken_[depth] = member.key();
                visit(*member, depth + 1);
            }
            return;
        }
        const auto found = value.find(step);
        if (found != value.end() && !found->is_null()) return visit(*found, depth + 1);
        if (found != value.end()) value.erase(found);
        if (required_ && depth + 1 == steps_.size()) refuse(depth + 1, "is missing");
    }

private:
    [[noreturn]] void refuse(size_t depth, const std::string& cause) const {
        std::string place;
        for (size_t i = 0; i < depth; ++i) place += steps_[i] == "*" ? "[" + taken_[i] + "]" : "." + taken_[i];
        fail("{} {}", printable(place.substr(1), 200), cause);
    }

    void check(Json& value) const {
        const size_t end = steps_.size();
        const auto isNumber = [](const Json& item) { return item.is_number(); };
        if (rule_.kind == Kind::text && !value.is_string()) refuse(end, "must be text");
        if (rule_.kind == Kind::flag && !value.is_boolean()) refuse(end, "must be true or false");
        if (rule_.kind == Kind::number && !value.is_number()) refuse(end, "must be a number");
        if (rule_.kind == Kind::numbers &&
            !(value.is_array() && value.size() == rule_.length && std::all_of(value.begin(), value.end(), isNumber))) {
            refuse(end, fmt::format("must be a list of {} numbers", rule_.length));
        }
        if (rule_.kind != Kind::whole && rule_.kind != Kind::index) return;

        const double number = value.is_number() ? value.get<double>() : -1;
        if (number < 0 || number != std::floor(number)) refuse(end, "must be a whole number, 0 or more");
        if (rule_.kind == Kind::index && number >= static_cast<double>(listLength_)) {
            refuse(end, fmt::format("is {}, but the file has {} {}", number, listLength_, stepsOf(rule_.list).back()));
        }
        constexpr int largestWhole = std::numeric_limits<int>::max();
        if (number > largestWhole) refuse(end, fmt::format("is {}, past the limit of {}", number, largestWhole));
        value = static_cast<int>(number);
    }

    const Rule& rule_;
    bool required_;
    size_t listLength_;
    std::vector<std::string> steps_;
    std::vector<std::string> taken_;  ///< The steps, with each wildcard as it is at the moment.
};

void enforce(const std::vector<Rule>& rules, Json& root) {
    for (const Rule& rule : rules) {
        for (const std::string& key : split(rule.keys, ' ')) Walk(root, rule, key).visit(root, 0);
    }
}

void checkVersion(Json& root) {
    if (!root.contains("asset") || root["asset"].is_null()) fail("is not a glTF file: it has no \"asset\"");
    enforce({{"asset", "version! minVersion", Kind::text}}, root);
    const std::string version = root["asset"]["version"];
    if (version != "2" && !version.starts_with("2.")) {
        fail("is glTF version {}; only version 2 is supported", printable(version));
    }
    const std::string needed = root["asset"].value("minVersion", "2.0");
    if (needed != "2.0") fail("needs glTF version {}; only 2.0 is supported", printable(needed));
}

/// Whether a scene keeps its shape without this extension.
bool onlyRefines(const std::string& extension) {
    const auto has = [&](const char* part) { return extension.find(part) != std::string::npos; };
    return has("_material") || has("_texture_") || has("_technique") || has("_packing_") || has("_lights_") ||
           has("_animation_") || has("_xmp");
}

std::vector<std::string> checkExtensions(Json& root) {
    static const std::set<std::string> supported{
        "EXT_mesh_gpu_instancing",         "EXT_meshopt_compression",    "EXT_texture_webp",
        "KHR_draco_mesh_compression",      "KHR_lights_punctual",        "KHR_materials_clearcoat",
        "KHR_materials_emissive_strength", "KHR_materials_ior",          "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_specular",          "KHR_materials_transmission", "KHR_materials_unlit",
        "KHR_mesh_quantization",           "KHR_texture_transform"};
    enforce({{"", "extensionsUsed.* extensionsRequired.*", Kind::text}}, root);
    std::set<std::string> ignored;
    for (const std::string_view list : {"extensionsRequired", "extensionsUsed"}) {
        for (const std::string name : root.value(list, Json::array())) {
            if (supported.contains(name)) continue;
            if (onlyRefines(name)) {
                ignored.insert(name);
            } else if (list == "extensionsRequired") {
                fail("requires the extension {}, which is not supported", printable(name));
            }
        }
    }
    std::vector<std::string> warnings;
    warnings.reserve(ignored.size());
    for (const std::string& name : ignored) warnings.push_back("shown without the extension " + printable(name));
    return warnings;
}

}  // namespace

std::vector<std::string> checkSchema(Json& root) {
    checkVersion(root);
    std::vector<std::string> warnings = checkExtensions(root);
    const size_t nodes = lengthOf(root, "nodes");
    if (nodes > limits::nodes) fail("has {} nodes, and the limit is {}", nodes, limits::nodes);
    enforce(geometryRules(), root);
    enforce(nodeRules(), root);
    enforce(materialRules(), root);
    return warnings;
}

}  // namespace mirrorbox::gltf
