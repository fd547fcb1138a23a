// Writes the demo scenes and their probe files into a folder.
#include "assets/generator/demos.h"
#include "assets/generator/glb_writer.h"
#include "engine/probes/probe_file.h"

namespace mirrorbox::demos {
namespace {

void write(const Demo& demo, const Path& file) {
    const std::string bytes = encodeGlb(demo.scene);
    writeFile(file, bytes);
    saveProbeFile(probeFileFor(file), demo.document);
    size_t triangles = 0;
    for (const Mesh& mesh : demo.scene.meshes) triangles += mesh.indices.size() / 3;
    fmt::print("{}: {} triangles, {} KiB\n", file.string(), triangles, bytes.size() >> 10);
}

}  // namespace
}  // namespace mirrorbox::demos

int main(int argc, char** argv) {
    using namespace mirrorbox;
    if (argc != 2) {
        fmt::print(stderr, "Usage: make_demos FOLDER\n");
        return 2;
    }
    try {
        demos::write(demos::gallery(), Path(argv[1]) / "gallery.glb");
        demos::write(demos::poolAndCrate(), Path(argv[1]) / "pool_crate.glb");
    } catch (const Error& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
