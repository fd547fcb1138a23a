mirrorbox_layer(scene PUBLIC mirrorbox_core
  PRIVATE PkgConfig::tinygltf nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer draco::draco embree TBB::tbb)
