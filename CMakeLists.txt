cmake_minimum_required(VERSION 3.22)
project(archec VERSION 0.1.0 LANGUAGES CXX)

option(ARCHEC_TESTS "Build the tests" ON)
option(ARCHEC_WERROR "Treat compiler warnings as errors" OFF)

include(sdk/cmake/Compiler.cmake)
include(sdk/cmake/ArchecPlugin.cmake)
if(ARCHEC_TESTS)
  enable_testing()
endif()

add_subdirectory(sdk)
add_subdirectory(host)

# Every folder with a manifest is a plugin, so adding one edits no other file.
file(GLOB manifests CONFIGURE_DEPENDS frontends/*/plugin.yaml plugins/*/*/plugin.yaml)
foreach(manifest IN LISTS manifests)
  cmake_path(GET manifest PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

if(ARCHEC_TESTS)
  add_subdirectory(tests)
endif()
