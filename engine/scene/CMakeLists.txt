# tinygltf comes before Draco, because Debian's Draco exports a build of tinygltf of its own.
mirrorbox_layer(scene PUBLIC mirrorbox_core
  PRIVATE PkgConfig::tinygltf nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer draco::draco deps::embree
          TBB::tbb
  TEST mirrorbox_core_testing)

mirrorbox_fuzzer(gltf_fuzz mirrorbox_scene nlohmann_json::nlohmann_json)
