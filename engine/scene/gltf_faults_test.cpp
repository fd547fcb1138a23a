// Broken files, limits, and the ways that files name one another.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include "engine/core/image_file.h"
#include "engine/core/testing/error_message.h"
#include "engine/core/testing/scratch_folder.h"
#include "engine/scene/gltf_container.h"
#include "engine/scene/testing/gltf_draft.h"

namespace mirrorbox {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(GltfFaults, EachIsNamed) {
    const std::vector<std::array<const char*, 3>> faults{
        {"/asset/version", R"("1.0")", "is glTF version 1.0"},
        {"/asset", "null", "is not a glTF file"},
        {"/asset/minVersion", R"("2.1")", "needs glTF version 2.1"},
        {"/extensionsRequired", R"(["ACME_packed\ngeometry"])", "requires the extension ACME_packed geometry"},
        {"/scene", "1", "scene is 1, but the file has 1 scenes"},
        {"/scenes/0/nodes/0", "-1", "scenes[0].nodes[0] must be a whole number"},
        {"/nodes", "{}", "nodes must be a list"},
        {"/nodes/0", "7", "nodes[0] must be an object"},
        {"/nodes/0/mesh", "4294967296", "nodes[0].mesh is 4294967296, but the file has 1 meshes"},
        {"/nodes/0/camera", "0", "has 0 cameras"},
        {"/nodes/0/extensions/KHR_lights_punctual/light", "0", "has 0 lights"},
        {"/nodes/0/matrix", "[1, 0, 0]", "nodes[0].matrix must be a list of 16 numbers"},
        {"/nodes/0/scale", R"([1, "1", 1])", "must be a list of 3 numbers"},
        {"/nodes/0/translation", "[1e300, 0, 0]", "past the limit"},
        {"/nodes/0/children", "[0]", "cycle"},
        {"/nodes", R"([{"children": [2]}, {"children": [2]}, {}])", "nodes[2] is a child twice"},
        {"/meshes/0/primitives/0/material", "0", "has 0 materials"},
        {"/meshes/0/primitives/0/mode", "7", "unknown mode 7"},
        {"/meshes/0/primitives/0/indices", "0", "does not suit indices"},
        {"/meshes/0/primitives/0/attributes/NORMAL", "3", "attributes.NORMAL is 3"},
        {"/materials/0/normalTexture/index", "0", "has 0 textures"},
        {"/materials/0/pbrMetallicRoughness/metallicFactor", R"("1")", "metallicFactor must be a number"},
        {"/accessors/0/count", "4", "past the end of its buffer view"},
        {"/accessors/0/count", "null", "accessors[0].count is missing"},
        {"/accessors/0/byteOffset", "4", "past the end of its buffer view"},
        {"/accessors/0/type", R"("VEC2")", "does not suit POSITION"},
        {"/accessors/0/componentType", "5124", "component type 5124"},
        {"/accessors/0", R"({"componentType": 5126, "count": 9000000, "type": "VEC3"})", "and no data"},
        {"/bufferViews/0/byteStride", "8", "wider than its view's stride"},
        {"/bufferViews/0/byteOffset", "4", "past the end of its buffer"},
        {"/buffers/0/byteLength", "40", "it has 36 of its 40 bytes"},
        {"/buffers/0/uri", R"("data:application/octet-stream;base64,*")", "base64 data is damaged"},
    };
    for (const auto& [pointer, value, cause] : faults) {
        EXPECT_THAT(GltfDraft().set(pointer, value).error(), HasSubstr(cause)) << pointer << " = " << value;
    }
}

TEST(GltfFaults, InTheData) {
    GltfDraft indexed;
    indexed.primitive()["indices"] = indexed.addAccessor<uint16_t>({0, 1, 3}, "SCALAR");
    EXPECT_EQ(indexed.error(), "meshes[0].primitives[0]: has the index 3, but only 3 vertices");

    GltfDraft sparse;
    sparse.addView("\3");
    sparse.set("/accessors/0/sparse",
               R"({"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0}})");
    EXPECT_THAT(sparse.error(), HasSubstr("sparse index 3"));

    GltfDraft draft;
    draft.primitive()["attributes"]["NORMAL"] =
        draft.addAccessor<float>({0, 0, std::nanf(""), 0, 0, 0, 0, 0, 2}, "VEC3");
    EXPECT_THAT(draft.load().meshes[0].normals, testing::Each(vec3(0, 0, 1)));
    EXPECT_THAT(draft.set("/meshes/0/primitives/0/attributes/POSITION", "1").error(), HasSubstr("not finite"));
    EXPECT_THAT(draft.set("/accessors/0/count", "2").set("/meshes/0/primitives/0/attributes/NORMAL", "0").error(),
                HasSubstr("has 2 elements, and 3 are needed"));
}

TEST(GltfFaults, AFileCutAnywhereIsRefusedByName) {
    const ScratchFolder folder;
    const std::string whole = GltfDraft().glb();
    for (const size_t size : {size_t{0}, size_t{3}, size_t{11}, size_t{19}, size_t{60}, whole.size() - 1}) {
        const Path file = folder.write("cut.glb", whole.substr(0, size));
        EXPECT_THAT(errorMessage([&] { loadGltf(file); }), StartsWith(file.string() + ": is ")) << size;
    }
    std::string overlong = whole;
    overlong[whole.size() - 36 - 8] += 4;  // The binary chunk's length.
    EXPECT_THAT(errorMessage([&] { unpackGltf(overlong); }), HasSubstr("a chunk runs past the end"));
    EXPECT_THAT(errorMessage([] { unpackGltf("version https://git-lfs.github.com/spec/v1"); }), HasSubstr("Git LFS"));
    EXPECT_THAT(errorMessage([] { unpackGltf("Kaydara FBX Binary"); }), HasSubstr("not a glTF"));
}

TEST(GltfLimits, AreCheckedBeforeTheDataIsRead) {
    EXPECT_THAT(GltfDraft().set("/accessors/0/count", "2000000000").error(), HasSubstr("more triangles"));

    GltfDraft copies;
    copies.set("/accessors/1", R"({"componentType": 5126, "count": 100000000, "type": "VEC3"})");
    EXPECT_THAT(copies.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", "1").error(),
                HasSubstr("more instances"));

    GltfDraft image;
    std::string png = encodePng(ByteImage(1, 1));
    png[17] = 1;
    image.addTexture(png);
    image.set("/materials/0/emissiveTexture/index", "0").primitive()["material"] = 0;
    EXPECT_THAT(image.error(), HasSubstr("image 0 is 65537x1 pixels, and the limit is"));
}

TEST(GltfLimits, ALongChainOfNodesIsFine) {
    GltfDraft draft;
    for (int node = 0; node < 5000; ++node) draft.json["nodes"][node] = {{"children", {node + 1}}};
    EXPECT_EQ(draft.set("/nodes/5000/mesh", "0").load().instances.at(0).node, 5000);
}

TEST(GltfUris, NameFilesAsExportersWriteThem) {
    const std::vector<std::pair<const char*, const char*>> namesAndUris{
        {"a b.bin", "a%20b.bin"},       {"c d.bin", "c d.bin"},     {"e+f.bin", "e+f.bin"},
        {"50% .bin", "50% .bin"},       {"g%20h.bin", "g%20h.bin"}, {"maps/i.bin", "maps\\i.bin"},
        {"Maps/J.BIN", "./Maps/j.bin"}, {"é.bin", "%C3%A9.bin"}};
    const ScratchFolder folder;
    for (const auto& [name, uri] : namesAndUris) {
        folder.write(name, name);
        EXPECT_EQ(readUri(uri, folder.path()), name);
    }
    EXPECT_EQ(readUri("data:image/webp;base64,TWlycm9yIQ==", folder.path()), "Mirror!");
}

TEST(GltfUris, NameOnlyRegularLocalFiles) {
    const ScratchFolder folder;
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    folder.write("a", "");
    const auto errorOf = [&](const std::string& uri) { return errorMessage([&] { readUri(uri, folder.path()); }); };
    EXPECT_THAT(errorOf("pipe"), HasSubstr("not a regular file"));
    EXPECT_THAT(errorOf("."), HasSubstr("is a folder"));
    EXPECT_THAT(errorOf("a%00.png"), HasSubstr("control character"));
    EXPECT_THAT(errorOf("https://" + (folder / "a").string()), HasSubstr("not a local file"));
}

TEST(GltfUris, AMissingImageWarnsAndAMissingBufferFails) {
    const ScratchFolder folder;
    GltfDraft draft;
    draft.set("/buffers/0/uri", R"("a.bin")").set("/images/0/uri", R"("gone.png")").set("/textures/0/source", "0");
    draft.set("/materials/0/normalTexture/index", "0").primitive()["material"] = 0;
    const Path file = folder.write("a.gltf", "\xef\xbb\xbf" + draft.json.dump() + "\r\n");
    EXPECT_THAT(errorMessage([&] { loadGltf(file); }), HasSubstr("a.bin: cannot read"));
    folder.write("a.bin", draft.binary + "more");
    EXPECT_THAT(loadGltf(file).warnings, ElementsAre(HasSubstr("gone.png")));
}

TEST(GltfProgress, LoadingCanBeCancelled) {
    Progress progress;
    progress.cancel = true;
    EXPECT_THROW(parseGltf(GltfDraft().glb(), readDataUri, &progress), Cancelled);
}

}  // namespace
}  // namespace mirrorbox
