mirrorbox_layer(probes PUBLIC mirrorbox_scene PRIVATE nlohmann_json::nlohmann_json TBB::tbb
  TEST mirrorbox_core_testing mirrorbox_scene_testing)
mirrorbox_fuzzer(probe_file_fuzz mirrorbox_probes)
