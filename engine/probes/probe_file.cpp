#include "engine/probes/probe_file.h"

#include <bit>

#include "engine/core/json.h"
#include "engine/probes/json_fields.h"
#include "engine/probes/json_text.h"

namespace mirrorbox {
namespace {

using nlohmann::json;
using Sign = JsonFields::Sign;

constexpr int currentVersion = 1;
constexpr int mostPriority = 1'000'000;

/// With links resolved, so that a relative path means to us what it means to the system.
Path folderOf(const Path& file) {
    const Path folder = std::filesystem::absolute(file.empty() ? "." : file).parent_path();
    std::error_code error;
    const Path resolved = std::filesystem::weakly_canonical(folder, error);
    return error ? folder : resolved;
}

SkySettings readSky(const json& object, const Path& file, KeyWarnings& warnings) {
    SkySettings sky;
    JsonFields fields(object, "sky: ");
    std::string name;
    fields.read("file", name);
    std::replace(name.begin(), name.end(), '\\', '/');
    if (!name.empty()) sky.file = (folderOf(file) / name).lexically_normal();
    fields.read("intensity", sky.intensity, Sign::notNegative);
    fields.read("rotation", sky.rotation);
    fields.read("sun_azimuth", sky.sunAzimuth);
    fields.read("sun_elevation", sky.sunElevation);
    if (std::abs(sky.sunElevation) > 90) fields.refuse("sun_elevation", "from -90 to 90 degrees");
    sky.unknownKeys = fields.unknownKeys(warnings);
    return sky;
}

Lamp readLamp(const json& object, size_t index, KeyWarnings& warnings) {
    Lamp lamp;
    JsonFields fields(object, fmt::format("lamp {}: ", index + 1));
    fields.read("position", lamp.position);
    fields.read("intensity", lamp.intensity, Sign::notNegative);
    fields.read("range", lamp.range, Sign::positive);
    fields.read("color", lamp.color, Sign::notNegative);
    for (const char* key : {"position", "intensity", "range"}) fields.require(key);
    lamp.unknownKeys = fields.unknownKeys(warnings);
    return lamp;
}

Probe readProbe(const json& object, size_t index, KeyWarnings& warnings) {
    Probe probe;
    const bool named = object.contains("name") && object["name"].is_string();
    JsonFields fields(object, probeLabel(named ? object["name"].get<std::string>() : "", index) + ": ");
    fields.read("name", probe.name);
    fields.read("center", probe.center);
    fields.read("size", probe.size, Sign::positive);
    fields.read("rotation", probe.rotation);
    probe.capture = probe.center;
    fields.read("capture", probe.capture);
    float margin = 0;
    fields.read("margin", margin, Sign::notNegative);
    if (object.contains("margin")) probe.margin = margin;
    fields.read("parallax", probe.parallax);
    fields.read("priority", probe.priority, -mostPriority, mostPriority);
    fields.read("intensity", probe.intensity, Sign::notNegative);
    fields.read("live", probe.live);
    fields.read("node", probe.node);
    fields.read("note", probe.note);
    fields.require("center");
    fields.require("size");
    probe.unknownKeys = fields.unknownKeys(warnings);
    return probe;
}

ProbeDocument readDocument(const json& root, const Path& file, KeyWarnings& warnings) {
    ProbeDocument document;
    JsonFields fields(root, "");
    int version = currentVersion;
    fields.read("version", version, 1, std::numeric_limits<int>::max());
    if (version > currentVersion) {
        fail("\"version\" is {}, and this Mirrorbox reads version {}; open it with a newer one", version,
             currentVersion);
    }
    if (const json* sky = fields.find("sky")) document.sky = readSky(*sky, file, warnings);
    fields.read("resolution", document.resolution, limits::minResolution, limits::maxResolution);
    if (!std::has_single_bit(static_cast<unsigned>(document.resolution))) fields.refuse("resolution", "a power of two");
    fields.read("bounces", document.bounces, 1, limits::bounces);
    fields.read("margin", document.margin, Sign::notNegative);
    fields.read("ambient", document.ambient, Sign::notNegative);
    fields.read("exclude", document.exclude);
    for (const json* lamp : fields.list("lamps", limits::probes)) {
        document.lamps.push_back(readLamp(*lamp, document.lamps.size(), warnings));
    }
    for (const json* probe : fields.list("probes", limits::probes)) {
        document.probes.push_back(readProbe(*probe, document.probes.size(), warnings));
    }
    // A file may hold settings alone, but some other JSON file must not pass for one with no probes.
    if (!root.contains("version") || fields.misspelling("probes")) fields.require("probes");
    document.unknownKeys = fields.unknownKeys(warnings);
    return document;
}

std::string skyText(const SkySettings& sky, const Path& file) {
    const SkySettings defaults;
    JsonObject object;
    if (!sky.file.empty()) {
        object.add("file", jsonString(sky.file.lexically_proximate(folderOf(file)).generic_string()));
    }
    object.add("intensity", jsonNumber(sky.intensity)).add("rotation", jsonNumber(sky.rotation));
    if (sky.sunAzimuth != defaults.sunAzimuth) object.add("sun_azimuth", jsonNumber(sky.sunAzimuth));
    if (sky.sunElevation != defaults.sunElevation) object.add("sun_elevation", jsonNumber(sky.sunElevation));
    return object.addAll(sky.unknownKeys).line();
}

std::string lampText(const Lamp& lamp) {
    JsonObject object;
    object.add("position", jsonVector(lamp.position)).add("intensity", jsonNumber(lamp.intensity));
    object.add("range", jsonNumber(lamp.range)).add("color", jsonVector(lamp.color));
    return object.addAll(lamp.unknownKeys).line();
}

template <typename Item, typename Write>
std::vector<std::string> textsOf(const std::vector<Item>& items, Write write) {
    std::vector<std::string> texts(items.size());
    std::transform(items.begin(), items.end(), texts.begin(), write);
    return texts;
}

}  // namespace

Path probeFileFor(const Path& sceneFile) {
    return Path(sceneFile).replace_extension(".probes.json");
}

ProbeDocument parseProbeFile(std::string_view text, const Path& file, std::vector<std::string>* warnings) {
    try {
        const json root = parseJson(text);
        refuseDuplicateKeys(text);
        KeyWarnings keyWarnings;
        ProbeDocument document = readDocument(root, file, keyWarnings);
        for (const auto& [key, warning] : keyWarnings) {
            if (warnings != nullptr) warnings->push_back(fmt::format("{}: {}", file.string(), warning));
        }
        return document;
    } catch (const JsonSyntaxError& error) {
        fail("{}: {}{}", file.string(), error.what(),
             error.atComment ? ", and a save would lose one; put the text in a \"note\"" : "");
    } catch (const Error& error) {
        fail("{}: {}", file.string(), error.what());
    }
}

std::string probeText(const Probe& probe) {
    JsonObject object;
    if (!probe.name.empty()) object.add("name", jsonString(probe.name));
    object.add("center", jsonVector(probe.center)).add("size", jsonVector(probe.size));
    if (probe.rotation != noRotation) object.add("rotation", jsonQuaternion(probe.rotation));
    object.add("capture", jsonVector(probe.capture));
    if (probe.margin) object.add("margin", jsonNumber(*probe.margin));
    if (!probe.parallax) object.add("parallax", "false");
    if (probe.priority != 0) object.add("priority", std::to_string(probe.priority));
    if (probe.intensity != 1) object.add("intensity", jsonNumber(probe.intensity));
    if (probe.live) object.add("live", "true");
    if (!probe.node.empty()) object.add("node", jsonString(probe.node));
    if (!probe.note.empty()) object.add("note", jsonString(probe.note));
    return object.addAll(probe.unknownKeys).line();
}

std::string probeFileText(const ProbeDocument& document, const Path& file) {
    JsonObject root;
    root.add("version", std::to_string(currentVersion)).add("sky", skyText(document.sky, file));
    root.add("resolution", std::to_string(document.resolution)).add("bounces", std::to_string(document.bounces));
    root.add("margin", jsonNumber(document.margin)).add("ambient", jsonNumber(document.ambient));
    root.add("exclude", jsonArray(textsOf(document.exclude, jsonString))).addAll(document.unknownKeys);
    if (!document.lamps.empty()) root.add("lamps", jsonRows(textsOf(document.lamps, lampText)));
    return root.add("probes", jsonRows(textsOf(document.probes, probeText))).lines();
}

ProbeDocument loadProbeFile(const Path& file, std::vector<std::string>* warnings) {
    return parseProbeFile(readFile(file, limits::probeFileBytes), file, warnings);
}

void saveProbeFile(const Path& file, const ProbeDocument& document) {
    const std::string text = probeFileText(document, file);
    if (text.size() > limits::probeFileBytes) {
        fail("{}: the limit for a probe file is {} MiB", file.string(), limits::probeFileBytes >> 20);
    }
    parseProbeFile(text, file);
    writeFile(file, text);
}

}  // namespace mirrorbox
