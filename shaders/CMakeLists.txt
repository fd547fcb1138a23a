# Compiles each pass to SPIR-V, and embeds it as spirv::NAME_STAGE in the generated "shaders/spirv.h".
file(GLOB passes CONFIGURE_DEPENDS passes/*)
set(header "#pragma once\n#include <cstdint>\n#include <span>\nnamespace mirrorbox::spirv {\n")
set(source "#include \"shaders/spirv.h\"\nnamespace mirrorbox::spirv {\n")
foreach(pass ${passes})
  get_filename_component(file ${pass} NAME)
  string(REPLACE "." "_" name ${file})
  add_custom_command(OUTPUT ${name}.inc
    COMMAND Vulkan::glslc --target-env=vulkan1.3 -O -Werror -mfmt=c -I ${CMAKE_CURRENT_SOURCE_DIR}
            -MD -MF ${name}.d ${pass} -o ${CMAKE_CURRENT_BINARY_DIR}/${name}.inc
    DEPENDS ${pass} DEPFILE ${CMAKE_CURRENT_BINARY_DIR}/${name}.d)
  list(APPEND compiled ${CMAKE_CURRENT_BINARY_DIR}/${name}.inc)
  string(APPEND header "extern const std::span<const uint32_t> ${name};\n")
  string(APPEND source "const uint32_t ${name}_words[] =\n#include \"${name}.inc\"\n;\n"
                       "const std::span<const uint32_t> ${name} = ${name}_words;\n")
endforeach()
file(GENERATE OUTPUT spirv.h CONTENT "${header}}\n")
file(GENERATE OUTPUT spirv.cpp CONTENT "${source}}\n")

add_library(mirrorbox_shaders STATIC ${CMAKE_CURRENT_BINARY_DIR}/spirv.cpp ${compiled})
target_include_directories(mirrorbox_shaders PUBLIC ${PROJECT_BINARY_DIR})

if(BUILD_TESTING)
  add_test(NAME probe_library COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples/portability_test.sh)
endif()
