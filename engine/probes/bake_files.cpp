#include "engine/probes/bake_files.h"

#include <tbb/parallel_for.h>

#include "engine/core/image_file.h"
#include "engine/probes/json_text.h"
#include "engine/probes/ktx2.h"
#include "engine/probes/library.h"

namespace mirrorbox {
namespace {

glsl::Library cube;  // For its face conventions, which use no hook.

/// The number keeps stems apart and clear of reserved names. Of the name, only letters and digits go in.
std::string fileStem(std::string_view name, size_t index) {
    constexpr size_t mostBytes = 60;
    std::string stem = fmt::format("{:03}-", index + 1);
    for (const char letter : name) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool continues = (byte & 0xc0) == 0x80;  // In the middle of a UTF-8 character.
        if (stem.size() >= mostBytes + (continues ? 3 : 0)) break;
        const bool plain = byte >= 0x80 || std::isalnum(byte) != 0;
        if (plain || stem.back() != '-') stem += plain ? letter : '-';
    }
    if (stem.back() == '-') stem.pop_back();
    return stem;
}

vec3 sampleCube(const CubeMip& mip, vec3 direction) {
    const int face = cube.cubeFace(direction);
    const RadianceImage& image = mip.faces[face];
    const auto side = static_cast<float>(image.width);
    const vec2 at = glm::clamp(cube.faceUv(cube.intoFace(face, direction)) * side - 0.5f, 0.0f, side - 1);
    const ivec2 low(at);
    const ivec2 high = glm::min(low + 1, image.width - 1);
    const vec2 part = at - vec2(low);
    return glm::mix(glm::mix(image.at(low.x, low.y), image.at(high.x, low.y), part.x),
                    glm::mix(image.at(low.x, high.y), image.at(high.x, high.y), part.x), part.y);
}

RadianceImage equirectangular(const CubeMip& mip) {
    RadianceImage image(4 * mip.faces[0].width, 2 * mip.faces[0].width);
    tbb::parallel_for(0, image.height, [&](int y) {
        for (int x = 0; x < image.width; ++x) {
            const vec2 uv = (vec2(x, y) + 0.5f) / vec2(image.width, image.height);
            image.at(x, y) = sampleCube(mip, equirectangularDirection(uv));
        }
    });
    return image;
}

/// The nine coefficients of Ramamoorthi and Hanrahan (2001), in their order and with their signs.
std::string harmonicsText(const CubeMip& mip) {
    std::array<vec3, 9> sums{};
    float sphere = 0;
    const int side = mip.faces[0].width;
    for (int face = 0; face < 6; ++face) {
        for (int i = 0; i < side * side; ++i) {
            const vec3 outward = cube.faceDirection(face, (vec2(i % side, i / side) + 0.5f) / static_cast<float>(side));
            const float solidAngle = std::pow(glm::length(outward), -3.0f);
            const vec3 d = glm::normalize(outward);
            const std::array basis{0.282095f,
                                   0.488603f * d.y,
                                   0.488603f * d.z,
                                   0.488603f * d.x,
                                   1.092548f * d.x * d.y,
                                   1.092548f * d.y * d.z,
                                   0.315392f * (3 * d.z * d.z - 1),
                                   1.092548f * d.x * d.z,
                                   0.546274f * (d.x * d.x - d.y * d.y)};
            for (size_t k = 0; k < basis.size(); ++k) sums[k] += basis[k] * solidAngle * mip.faces[face].pixels[i];
            sphere += solidAngle;
        }
    }
    std::vector<std::string> texts(sums.size());
    std::transform(sums.begin(), sums.end(), texts.begin(),
                   [&](vec3 sum) { return jsonVector(sum * (4 * pi / sphere)); });
    return jsonArray(texts);
}

/// Writes one probe's files, and adds their names to its entry in the manifest.
void writeCube(const BakedProbe& baked, BakeFormat format, const Path& folder, const std::string& stem,
               JsonObject& entry) {
    if (format == BakeFormat::ktx2) {
        writeFile(folder / (stem + ".ktx2"), ktx2Cube(baked.mips));
        writeFile(folder / (stem + ".diffuse.ktx2"), ktx2Cube({&baked.mips.back(), 1}));
        entry.add("file", jsonString(stem + ".ktx2")).add("diffuse_file", jsonString(stem + ".diffuse.ktx2"));
        return;
    }
    std::vector<std::string> names;
    for (const CubeMip& mip : baked.mips) {
        const std::string name = fmt::format("{}{}.{}", stem, names.empty() ? "" : fmt::format(".mip{}", names.size()),
                                             bakeFormatNames[static_cast<size_t>(format)]);
        writeRadianceImage(folder / name, equirectangular(mip));
        names.push_back(jsonString(name));
    }
    entry.add("file", names.front()).add("mip_files", jsonArray(names)).add("diffuse_file", names.back());
}

}  // namespace

Path writeBakedProbes(const Level& level, BakeFormat format, const Path& folder,
                      const std::function<BakedProbe(int)>& readProbe, Progress* progress) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) fail("{}: cannot make the folder: {}", folder.string(), error.message());

    const std::vector<Probe> probes = worldProbes(level.document, *level.scene, restPose(*level.scene));
    std::vector<std::string> entries;
    std::vector<std::string> roughnesses;
    for (size_t i = 0; i < probes.size(); ++i) {
        report(progress, "Writing cubes", static_cast<float>(i) / static_cast<float>(probes.size()));
        const Probe& probe = probes[i];
        const BakedProbe baked = readProbe(static_cast<int>(i));
        JsonObject entry;
        entry.add("name", jsonString(probe.name));
        writeCube(baked, format, folder, fileStem(probe.name, i), entry);
        entry.add("center", jsonVector(probe.center)).add("size", jsonVector(probe.size));
        entry.add("rotation", jsonQuaternion(probe.rotation)).add("capture", jsonVector(probe.capture));
        entry.add("margin", jsonNumber(probe.margin.value_or(0))).add("parallax", probe.parallax ? "true" : "false");
        entry.add("priority", std::to_string(probe.priority)).add("intensity", jsonNumber(probe.intensity));
        entries.push_back(entry.add("diffuse_sh", harmonicsText(baked.mips.back())).line());
        roughnesses.clear();
        for (const CubeMip& mip : baked.mips) roughnesses.push_back(jsonNumber(mip.roughness));
    }

    JsonObject manifest;
    manifest.add("version", "1").add("format", jsonString(bakeFormatNames[static_cast<size_t>(format)]));
    manifest.add("resolution", std::to_string(level.document.resolution)).add("mip_roughness", jsonArray(roughnesses));
    Path file = folder / "manifest.json";
    writeFile(file, manifest.add("probes", jsonRows(entries)).lines());
    return file;
}

}  // namespace mirrorbox
