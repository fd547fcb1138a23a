// The steps of .ci/exports that need JavaScript. Usage: node exports.mjs STEP [FILE]
import assert from "node:assert/strict";
import fs from "node:fs";
import validator from "gltf-validator";
import * as ktx from "ktx-parse";

const turn = Math.PI / 6;
const probes = [
    {name: "room", center: [0, 0, 0], size: [4, 4, 4], rotation: [0, 0, 0, 1], capture: [0, 0, 0]},
    {
        name: '../"odd"\n\'\'\' 部屋', center: [0.5, -0.25, 1], size: [2, 1, 0.5],
        rotation: [0, Math.sin(turn / 2), 0, Math.cos(turn / 2)], capture: [0.6, -0.2, 1], priority: 2, live: true,
    },
];

const readJson = (file) => JSON.parse(fs.readFileSync(file, "utf8"));
const near = (got, wanted, tolerance, what) =>
    assert.ok(wanted.every((x, i) => Math.abs(got[i] - x) <= tolerance), `${what}: ${got} is not ${wanted}`);
const halfToFloat = (bits) => 2 ** (Math.max(bits >> 10, 1) - 15) * ((bits >> 10 ? 1 : 0) + (bits & 1023) / 1024);

// The direction of a cube face's point, from the table in Vulkan's "Cube Map Face Selection".
const faceDirection = (face, s, t) =>
    [[1, -t, -s], [-1, -t, s], [s, 1, t], [s, -1, -t], [s, -t, 1], [-s, -t, -1]][face];

const steps = {
    // An unlit cube whose colour at each point is 0.5 + position / 4.
    scene() {
        const corners = [0, 1, 2, 3, 4, 5].flatMap((face) =>
            [[-1, -1], [1, -1], [1, 1], [-1, -1], [1, 1], [-1, 1]].flatMap(([s, t]) => faceDirection(face, s, t)));
        const data = Buffer.from(new Float32Array([...corners.map((x) => 2 * x), ...corners.map((x) => 0.5 + x / 2)]).buffer);
        const accessor = {bufferView: 0, componentType: 5126, count: 36, type: "VEC3"};
        fs.writeFileSync("room.bin", data);
        fs.writeFileSync("room.gltf", JSON.stringify({
            asset: {version: "2.0"}, extensionsUsed: ["KHR_materials_unlit"], scene: 0, scenes: [{nodes: [0]}],
            nodes: [{mesh: 0}], meshes: [{primitives: [{attributes: {POSITION: 0, COLOR_0: 1}, material: 0}]}],
            materials: [{doubleSided: true, extensions: {KHR_materials_unlit: {}}}],
            accessors: [{...accessor, min: [-2, -2, -2], max: [2, 2, 2]}, {...accessor, byteOffset: data.length / 2}],
            bufferViews: [{buffer: 0, byteLength: data.length, byteStride: 12, target: 34962}],
            buffers: [{uri: "room.bin", byteLength: data.length}],
        }));
        fs.writeFileSync("room.probes.json", JSON.stringify({version: 1, resolution: 32, bounces: 1, probes}));
    },

    cubes(folder) {
        const manifest = readJson(`${folder}/manifest.json`);
        assert.deepEqual(manifest.probes.map((probe) => probe.name), probes.map((probe) => probe.name));
        const [cube] = manifest.probes.flatMap((probe) => [probe.file, probe.diffuse_file])
            .map((name) => ktx.read(fs.readFileSync(`${folder}/${name}`)));
        assert.deepEqual([cube.vkFormat, cube.faceCount, cube.pixelWidth, cube.levels.length],
                         [ktx.VK_FORMAT_R16G16B16A16_SFLOAT, 6, 32, manifest.mip_roughness.length]);
        assert.equal(cube.dataFormatDescriptor[0].transferFunction, ktx.KHR_DF_TRANSFER_LINEAR);
        const texels = new Uint16Array(new Uint8Array(cube.levels[0].levelData).buffer);
        for (let i = 0; i < 6 * 32 * 32; ++i) {
            const [x, y, face] = [i % 32, (i >> 5) % 32, i >> 10];
            const wanted = faceDirection(face, (x + 0.5) / 16 - 1, (y + 0.5) / 16 - 1).map((d) => 0.5 + d / 2);
            near([...texels.subarray(4 * i, 4 * i + 3)].map(halfToFloat), wanted, 0.02, `face ${face} at ${x},${y}`);
        }
    },

    async valid(file) {
        const {issues} = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)));
        assert.equal(issues.numErrors + issues.numWarnings, 0, JSON.stringify(issues.messages));
    },

    // Each entry is the rows of an object's matrix in Blender's axes, then its parallax distance.
    boxes(file) {
        const [c, s] = [Math.cos(turn), Math.sin(turn)];
        const boxes = readJson(file).sort((a, b) => a[0][3] - b[0][3]).map((box) => box.flat());
        near(boxes[0], [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 1], 1e-5, "the room's box");
        near(boxes[1], [c, -s / 4, 0, 0.5, s, c / 4, 0, -1, 0, 0, 0.5, -0.25, 0, 0, 0, 1, 1], 1e-5, "the turned box");
    },

    same(file) {
        const back = readJson(file).probes;
        assert.equal(back.length, probes.length);
        for (const probe of probes) {
            const found = {rotation: [0, 0, 0, 1], ...back.find(({name}) => name === probe.name)};
            for (const key of ["center", "size", "rotation", "capture"]) near(found[key], probe[key], 1e-4, key);
            assert.deepEqual([found.priority, found.live], [probe.priority, probe.live]);
        }
    },
};

const [step, file] = process.argv.slice(2);
await steps[step](file);
console.log(`ok: ${step} ${file ?? ""}`);
