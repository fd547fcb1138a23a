mirrorbox_layer(cli PUBLIC mirrorbox_ui PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
