mirrorbox_layer(ui PUBLIC mirrorbox_editor mirrorbox_render PRIVATE deps::imgui TEST mirrorbox_editor_testing)
target_precompile_headers(mirrorbox_ui PRIVATE <algorithm> <filesystem> <functional> <future> <fmt/core.h>
                                               <glm/gtc/quaternion.hpp> <glm/gtc/type_precision.hpp> <imgui.h>)
target_compile_definitions(mirrorbox_ui PRIVATE MIRRORBOX_FONT_DIR="${INTER_FONT_DIR}")
if(BUILD_TESTING)
  target_compile_definitions(ui_test PRIVATE MIRRORBOX_PROGRAM="$<TARGET_FILE:mirrorbox>")
  add_dependencies(ui_test mirrorbox)
endif()
