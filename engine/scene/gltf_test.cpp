// Files that must open right. gltf_faults_test.cpp has those that must not.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "engine/core/image_file.h"
#include "engine/scene/pose.h"
#include "engine/scene/testing/gltf_draft.h"
#include "engine/scene/testing/near.h"

namespace mirrorbox {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The corners of all triangles, in world space.
std::vector<vec3> corners(const Scene& scene) {
    const Pose pose = restPose(scene);
    std::vector<vec3> points;
    for (const Instance& instance : scene.instances) {
        const Mesh& mesh = scene.meshes[instance.mesh];
        for (const uint32_t index : mesh.indices)
            points.push_back(transformPoint(pose.worldFromMesh(instance), mesh.positions[index]));
    }
    return points;
}

auto isPlainTriangle() {
    return ElementsAre(isNear(0, 0, 0), isNear(1, 0, 0), isNear(0, 1, 0));
}

GltfDraft textured(std::string_view material) {
    GltfDraft draft;
    draft.addTexture(encodePng(ByteImage(2, 2, {255, 0, 0, 255})));
    draft.primitive()["attributes"]["TEXCOORD_0"] = draft.addAccessor<float>({0, 1, 1, 1, 0, 0}, "VEC2");
    draft.primitive()["material"] = 0;
    return draft.set("/materials/0", material);
}

TEST(GltfGeometry, ATriangleGetsFlatNormalsAndTheDefaultMaterial) {
    const Scene scene = GltfDraft().load();
    EXPECT_THAT(corners(scene), isPlainTriangle());
    EXPECT_THAT(scene.meshes[0].normals, Each(isNear(0, 0, 1)));
    EXPECT_EQ(scene.materials.at(scene.meshes[0].material).metallic, 1);
    EXPECT_EQ(scene.nodes[0].name, "node 0");
    EXPECT_THAT(scene.warnings, IsEmpty());
}

TEST(GltfGeometry, StripsAndFansKeepOneWinding) {
    for (const auto& [mode, order] : {std::pair{5, std::vector<uint8_t>{0, 1, 3, 2}}, {6, {0, 1, 2, 3}}}) {
        GltfDraft draft;
        draft.primitive()["attributes"]["POSITION"] =
            draft.addAccessor<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, "VEC3");
        draft.primitive()["indices"] = draft.addAccessor(order, "SCALAR");
        draft.primitive()["mode"] = mode;
        const Mesh mesh = draft.load().meshes.at(0);
        EXPECT_EQ(mesh.indices.size(), 6);
        EXPECT_THAT(mesh.normals, Each(isNear(0, 0, 1)));
    }
}

TEST(GltfGeometry, PointsAndLinesAreLeftOutWithANote) {
    const Scene scene =
        GltfDraft().set("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}, "mode": 1})").load();
    EXPECT_THAT(corners(scene), isPlainTriangle());
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("points and lines")));
}

TEST(GltfGeometry, UnusedVerticesAreNotKept) {
    GltfDraft draft;
    draft.primitive()["attributes"]["POSITION"] =
        draft.addAccessor<float>({0, 1, 0, 9, 9, 9, 0, 0, 0, 1, 0, 0}, "VEC3");
    draft.primitive()["indices"] = draft.addAccessor<uint32_t>({2, 3, 0}, "SCALAR");
    const Scene scene = draft.load();
    EXPECT_THAT(corners(scene), isPlainTriangle());
    EXPECT_EQ(scene.meshes[0].bounds.high, vec3(1, 1, 0));
}

TEST(GltfGeometry, QuantisedInterleavedAttributes) {
    GltfDraft draft;
    draft.primitive()["attributes"] = {
        {"POSITION", draft.addAccessor<int16_t>({0, 0, 0, 7, -32768, 0, 0, 7, 0, 32767, 0, 7}, "VEC3")},
        {"COLOR_0", draft.addAccessor<uint8_t>({255, 0, 51, 0, 0, 0, 0, 0, 0}, "VEC3")}};
    draft.set("/bufferViews/1/byteStride", "8").set("/accessors/1/count", "3").set("/nodes/0/scale", "[-1, 1, 1]");
    const Scene scene = draft.set("/accessors/1/normalized", "true").set("/accessors/2/normalized", "true").load();
    EXPECT_THAT(corners(scene), isPlainTriangle());
    EXPECT_THAT(scene.meshes[0].colors[0], IsWithin(1e-6f, vec4(1, 0, 0.2f, 1)));
}

TEST(GltfGeometry, SparseValuesOverZeros) {
    GltfDraft draft;
    draft.addView(GltfDraft::bytesOf<uint8_t>({1, 2}));
    draft.set("/accessors/0", R"({"componentType": 5126, "count": 3, "type": "VEC3", "sparse": {"count": 2,
        "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 12}}})");
    EXPECT_THAT(corners(draft.load()), isPlainTriangle());
}

TEST(GltfGeometry, MeshoptWithAFallbackBufferThatHasNoData) {
    GltfDraft draft;
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, 12));
    meshopt_encodeVertexVersion(0);
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), draft.binary.data(), 3, 12));
    nlohmann::json meshopt = draft.json["bufferViews"][draft.addView(GltfDraft::bytesOf(packed))];
    meshopt.update({{"mode", "ATTRIBUTES"}, {"count", 3}, {"byteStride", 12}});
    draft.json["bufferViews"][0] = {
        {"buffer", 1}, {"byteLength", 36}, {"extensions", {{"EXT_meshopt_compression", meshopt}}}};
    draft.set("/buffers/1", R"({"byteLength": 36})");
    std::fill_n(draft.binary.begin(), 36, 'x');
    EXPECT_THAT(corners(draft.load()), isPlainTriangle());

    draft.binary[36] = 0;
    EXPECT_THAT(draft.error(), HasSubstr("damaged meshopt data"));
    draft.set("/bufferViews/0/extensions/EXT_meshopt_compression/byteStride", "7");
    EXPECT_THAT(draft.error(), HasSubstr("invalid meshopt"));
}

TEST(GltfGeometry, Draco) {
    draco::TriangleSoupMeshBuilder soup;
    soup.Start(1);
    const std::array<vec3, 3> points{vec3(0, 0, 5), vec3(1, 0, 5), vec3(0, 1, 5)};
    soup.SetAttributeValuesForFace(soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32),
                                   draco::FaceIndex(0), &points[0], &points[1], &points[2]);
    draco::EncoderBuffer packed;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*soup.Finalize(), &packed).ok());

    GltfDraft draft;
    draft.addView({packed.data(), packed.size()});
    draft.set(
        "/accessors",
        R"([{"componentType": 5126, "count": 3, "type": "VEC3"}, {"componentType": 5123, "count": 3, "type": "SCALAR"}])");
    draft.set("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression",
              R"({"bufferView": 1, "attributes": {"POSITION": 0}})");
    draft.primitive()["indices"] = 1;
    const Scene scene = draft.load();
    EXPECT_THAT(corners(scene), testing::UnorderedElementsAreArray(points));
    EXPECT_THAT(scene.meshes[0].normals, Each(isNear(0, 0, 1)));
    EXPECT_THAT(draft.set("/bufferViews/1/byteLength", "14").error(), HasSubstr("damaged Draco data"));
}

TEST(GltfGeometry, ANodesMorphWeightsOverrideItsMeshs) {
    GltfDraft draft;
    draft.primitive()["targets"][0]["POSITION"] = draft.addAccessor<float>({0, 0, 4, 0, 0, 0, 0, 0, 0}, "VEC3");
    draft.set("/meshes/0/weights", "[0.5]")
        .set("/nodes/1", R"({"mesh": 0, "weights": [0.25]})")
        .set("/scenes/0/nodes/1", "1");
    const std::vector<vec3> points = corners(draft.load());
    EXPECT_THAT(points.at(0), isNear(0, 0, 2));
    EXPECT_THAT(points.at(3), isNear(0, 0, 1));
}

TEST(GltfGeometry, ASkinFollowsItsJointsAndNotItsNode) {
    GltfDraft draft;
    draft.primitive()["attributes"]["JOINTS_0"] =
        draft.addAccessor<uint8_t>({0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0}, "VEC4");
    draft.primitive()["attributes"]["WEIGHTS_0"] =
        draft.addAccessor<float>({1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0}, "VEC4");
    draft.set("/nodes",
              R"([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"children": [2]}, {"translation": [0, 0, 2]}])");
    draft.set("/skins/0/joints", "[1, 2]");
    EXPECT_THAT(corners(draft.load()), ElementsAre(isNear(0, 0, 0), isNear(1, 0, 2), isNear(0, 1, 1)));

    draft.json["skins"][0]["inverseBindMatrices"] = draft.addAccessor<float>(
        {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -2, 1}, "MAT4");
    EXPECT_THAT(corners(draft.load()), isPlainTriangle());
    EXPECT_THAT(draft.set("/skins/0/joints", "[1]").error(), HasSubstr("uses joint 1"));
}

TEST(GltfGeometry, InstancesShareOneMeshAndComeBeforeTheNodesTransform) {
    GltfDraft draft;
    draft.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        draft.addAccessor<float>({0, 0, 1, 0, 0, 2}, "VEC3");
    const Scene scene = draft.set("/nodes/0/scale", "[3, 3, 3]").load();
    EXPECT_EQ(scene.meshes.size(), 1);
    EXPECT_THAT(corners(scene).at(4), isNear(3, 0, 6));
}

TEST(GltfNodes, ParentsComeFirstAndOnlyTheDefaultSceneIsShown) {
    GltfDraft draft;
    draft.set("/nodes", R"([{"mesh": 0.0, "name": "child", "extras": {"a": [1]}}, {"mesh": 0},
        {"children": [0], "matrix": [0,1,0,0, -1,0,0,0, 0,0,1,0, 5,0,0,1]}])");
    const Scene scene = draft.set("/scenes", R"([{"nodes": [1]}, {"nodes": [2]}])").set("/scene", "1").load();
    ASSERT_EQ(scene.nodes.size(), 2);
    EXPECT_EQ(scene.nodes[1].parent, 0);
    EXPECT_EQ(scene.nodes[1].extras, R"({"a":[1]})");
    EXPECT_THAT(corners(scene), ElementsAre(isNear(5, 0, 0), isNear(5, 1, 0), isNear(4, 0, 0)));

    draft.json.erase("scene");
    EXPECT_THAT(corners(draft.load()), isPlainTriangle());
    draft.json.erase("scenes");
    EXPECT_EQ(draft.load().instances.size(), 2);
}

TEST(GltfNodes, CamerasAndLights) {
    GltfDraft draft;
    draft.set("/cameras", R"([{"type": "perspective", "name": "lens", "perspective": {"yfov": 0.5, "znear": 2}},
        {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 3, "znear": 0, "zfar": 9}}])");
    draft.set("/extensions/KHR_lights_punctual/lights/0", R"({"type": "spot", "color": [1, 0.5, 0], "intensity": 10870,
        "range": 4, "spot": {"outerConeAngle": 0.5}})");
    draft.set("/nodes/0", R"({"camera": 0, "children": [1], "extensions": {"KHR_lights_punctual": {"light": 0}}})");
    const Scene scene = draft.set("/nodes/1", R"({"camera": 1, "name": "plan"})").load();
    ASSERT_EQ(scene.cameras.size(), 2);
    EXPECT_EQ(scene.cameras[0].name, "lens");
    EXPECT_EQ(scene.cameras[0].lens, (Camera{.yfov = 0.5f, .near = 2}));
    EXPECT_EQ(scene.cameras[1].name, "plan");
    EXPECT_EQ(scene.cameras[1].lens, (Camera{.halfHeight = 3, .near = 0, .far = 9}));
    EXPECT_EQ(scene.lights.at(0).intensity, vec3(10870, 5435, 0));
    EXPECT_EQ(scene.lights[0].range, 4);
    EXPECT_EQ(scene.lights[0].outerCone, 0.5f);
}

TEST(GltfNodes, TheFirstAnimationOfAPropertyPlays) {
    GltfDraft draft;
    draft.addAccessor<float>({0, 2}, "SCALAR");
    draft.addAccessor<float>({0, 0, 0, 0, 8, 0}, "VEC3");
    const char* animation =
        R"({"samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]})";
    const Scene scene = draft.set("/animations/0", animation).set("/animations/1", animation).load();
    EXPECT_EQ(scene.tracks.size(), 1);
    EXPECT_THAT(vec3(poseAt(scene, 0.5f).worldFromNode[0][3]), isNear(0, 2, 0));
    EXPECT_THAT(draft.set("/accessors/2/count", "1").error(), HasSubstr("has 1 key values, and 2 are needed"));
    EXPECT_THAT(draft.set("/animations/0/channels/0/sampler", "4").error(), HasSubstr("sampler 4"));
}

TEST(GltfMaterials, FactorsAndExtensions) {
    const Material material = textured(R"({"emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "doubleSided": true,
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 0.5], "roughnessFactor": 0.25}, "extensions": {
        "KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_ior": {"ior": 1.25},
        "KHR_materials_transmission": {"transmissionFactor": 1}, "KHR_materials_specular": {"specularFactor": 0.5},
        "KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatTexture": {"index": 0}}}})")
                                  .load()
                                  .materials.at(0);
    EXPECT_EQ(material.baseColor, vec4(1, 0, 0, 0.5f));
    EXPECT_EQ(material.emissive, vec3(4, 2, 0));
    EXPECT_EQ(material.alphaMode, AlphaMode::mask);
    EXPECT_TRUE(material.doubleSided);
    EXPECT_THAT(
        (std::array{material.roughness, material.ior, material.transmission, material.specular, material.clearcoat}),
        ElementsAre(0.25f, 1.25f, 1, 0.5f, 1));
    EXPECT_EQ(material.map(Map::clearcoat).image, 0);
    EXPECT_TRUE(textured(R"({"extensions": {"KHR_materials_unlit": {}}})").load().materials[0].unlit);
}

TEST(GltfMaterials, SpecularGlossinessWinsOverItsFallback) {
    const Material material = textured(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "extensions": {
        "KHR_materials_pbrSpecularGlossiness": {"specularFactor": [1, 0, 0], "glossinessFactor": 0.75}}})")
                                  .load()
                                  .materials.at(0);
    EXPECT_TRUE(material.specularGlossiness);
    EXPECT_EQ(material.specularColor, vec3(1, 0, 0));
    EXPECT_EQ(material.roughness, 0.25f);
    EXPECT_EQ(material.map(Map::baseColor).image, -1);
}

TEST(GltfMaterials, TextureTransformAndAnySetOfCoordinates) {
    GltfDraft draft = textured(R"({"emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform":
        {"offset": [10, 20], "rotation": 1.5707963, "scale": [2, 3], "texCoord": 5}}}})");
    draft.primitive()["attributes"]["TEXCOORD_5"] = draft.addAccessor<float>({7, 8, 0, 0, 0, 0}, "VEC2");
    const Scene scene =
        draft.set("/samplers/0", R"({"wrapT": 33648, "magFilter": 9728})").set("/textures/0/sampler", "0").load();
    const TextureMap& map = scene.materials[0].map(Map::emissive);
    EXPECT_EQ(scene.meshes[0].uvs.at(map.uvSet).at(0), vec2(7, 8));
    EXPECT_THAT(map.uvTransform * vec3(1, 1, 1), isNear(13, 18, 1));
    EXPECT_EQ(map.sampler, (Sampler{Wrap::repeat, Wrap::mirror, true}));
}

TEST(GltfMaterials, ANormalMapGetsTangents) {
    EXPECT_THAT(textured(R"({"normalTexture": {"index": 0}})").load().meshes[0].tangents,
                testing::AllOf(testing::SizeIs(3), Each(IsWithin(1e-5f, vec4(1, 0, 0, 1)))));
}

TEST(GltfMaterials, AnUndecodableTextureIsNamedAndLeftOut) {
    GltfDraft draft =
        textured(R"({"occlusionTexture": {"index": 0}, "emissiveTexture": {"index": 1}, "emissiveFactor": [1, 1, 1]})");
    draft.addTexture("\xabKTX 20");
    draft.set("/textures/1", R"({"extensions": {"KHR_texture_basisu": {"source": 1}}})")
        .set("/images/1/name", R"("neon")");
    const Scene scene = draft.set("/extensionsRequired", R"(["KHR_texture_basisu"])").load();
    EXPECT_THAT(corners(scene), isPlainTriangle());
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("KHR_texture_basisu"), HasSubstr("\"neon\": is a KTX image")));
    EXPECT_EQ(scene.images.size(), 1);
    EXPECT_EQ(scene.materials[0].map(Map::emissive).image, -1);
    EXPECT_EQ(scene.materials[0].emissive, vec3(0));
    EXPECT_EQ(draft.set("/textures/1/source", "0").load().materials[0].map(Map::emissive).image, 0);
}

}  // namespace
}  // namespace mirrorbox
