mirrorbox_layer(probes PUBLIC mirrorbox_scene PRIVATE nlohmann_json::nlohmann_json TBB::tbb)
