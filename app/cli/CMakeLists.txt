mirrorbox_layer(cli PUBLIC mirrorbox_ui PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json TEST mirrorbox_core_testing)
target_compile_definitions(mirrorbox_cli PRIVATE MIRRORBOX_VERSION="${PROJECT_VERSION}")
target_compile_options(mirrorbox_cli PRIVATE -O1) # Its time goes in the layers below.

add_executable(mirrorbox main.cpp)
target_link_libraries(mirrorbox PRIVATE mirrorbox_cli)
