mirrorbox_layer(core PRIVATE PkgConfig::stb PkgConfig::webp OpenEXR::OpenEXR nlohmann_json::nlohmann_json)
