cmake_minimum_required(VERSION 3.25)
project(Mirrorbox VERSION 0.1.0 DESCRIPTION "Reflection-probe renderer and workbench" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(MIRRORBOX_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(MIRRORBOX_FUZZ "Build the libFuzzer targets, with the sanitizers; needs clang" OFF)
if(MIRRORBOX_SANITIZE OR MIRRORBOX_FUZZ)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all")
endif()
if(MIRRORBOX_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(CTest)
include(GNUInstallDirs)
add_subdirectory(third_party EXCLUDE_FROM_ALL) # So that nothing fetched is installed.

add_library(mirrorbox_options INTERFACE)
target_include_directories(mirrorbox_options INTERFACE ${PROJECT_SOURCE_DIR})
# Designated initialisers leave members to their defaults on purpose.
target_compile_options(mirrorbox_options INTERFACE -Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers
                                                   -fno-math-errno)
target_link_libraries(mirrorbox_options INTERFACE deps::glm fmt::fmt)

# Makes the current folder the library mirrorbox_NAME, and its *_test.cpp files the test program NAME_test.
# Files under testing/ go into mirrorbox_NAME_testing, which the tests of later layers may use too.
function(mirrorbox_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE;TEST")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  set(tests ${sources})
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
  file(GLOB testing CONFIGURE_DEPENDS testing/*.cpp)
  list(FILTER sources EXCLUDE REGEX "(_test|_fuzz|/main|/testing/[^/]*)\\.cpp$")
  if(NOT sources)
    add_library(mirrorbox_${name} INTERFACE)
    target_link_libraries(mirrorbox_${name} INTERFACE mirrorbox_options ${arg_PUBLIC})
    return()
  endif()

  add_library(mirrorbox_${name} STATIC ${sources})
  target_link_libraries(mirrorbox_${name} PUBLIC mirrorbox_options ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  if(BUILD_TESTING AND testing)
    add_library(mirrorbox_${name}_testing STATIC ${testing})
    target_link_libraries(mirrorbox_${name}_testing PUBLIC mirrorbox_${name} ${arg_PRIVATE} ${arg_TEST} GTest::gmock)
    target_compile_options(mirrorbox_${name}_testing PRIVATE -O0)
    list(APPEND arg_TEST mirrorbox_${name}_testing)
  endif()
  if(BUILD_TESTING AND tests)
    add_executable(${name}_test ${tests})
    target_link_libraries(${name}_test PRIVATE mirrorbox_${name} ${arg_PRIVATE} ${arg_TEST} GTest::gmock_main)
    target_compile_options(${name}_test PRIVATE -O0) # Tests spend their time in the libraries; this halves the build.
    add_test(NAME ${name} COMMAND ${name}_test)
  endif()
endfunction()

# Makes NAME.cpp, whose name ends in _fuzz, a libFuzzer program linked to the libraries that follow. Without
# MIRRORBOX_FUZZ the target is left out of the build, but the linter still finds its flags.
function(mirrorbox_fuzzer name)
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN})
  if(MIRRORBOX_FUZZ)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  endif()
endfunction()

add_subdirectory(shaders)
add_subdirectory(engine/core)
add_subdirectory(engine/scene)
add_subdirectory(engine/probes)
add_subdirectory(engine/gpu)
add_subdirectory(engine/render)
add_subdirectory(app/editor)
add_subdirectory(app/ui)
add_subdirectory(app/cli)
add_subdirectory(assets)
