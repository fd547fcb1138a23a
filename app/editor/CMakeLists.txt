find_package(Threads REQUIRED)
mirrorbox_layer(editor PUBLIC mirrorbox_probes Threads::Threads TEST mirrorbox_core_testing)
target_precompile_headers(mirrorbox_editor PRIVATE <algorithm> <filesystem> <functional> <future> <fmt/core.h>
                                                   <glm/gtc/quaternion.hpp> <glm/gtc/type_precision.hpp>)
if(BUILD_TESTING)
  target_compile_definitions(editor_test PRIVATE MIRRORBOX_KEYS_PAGE="${PROJECT_SOURCE_DIR}/docs/keys.md")
endif()
