# The demos are committed. `cmake --build build --target demos` makes them anew.
file(GLOB generator_sources CONFIGURE_DEPENDS generator/*.cpp)
add_executable(make_demos EXCLUDE_FROM_ALL ${generator_sources})
target_link_libraries(make_demos PRIVATE mirrorbox_probes meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
                                         TBB::tbb)
add_custom_target(demos make_demos ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)

# assetsFolder() looks in these two places. The build tree has copies, so that saving leaves the sources alone.
file(GLOB demos CONFIGURE_DEPENDS *.glb *.probes.json)
file(COPY ${demos} DESTINATION ${CMAKE_CURRENT_BINARY_DIR})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${demos})
install(FILES ${demos} DESTINATION share/mirrorbox)
