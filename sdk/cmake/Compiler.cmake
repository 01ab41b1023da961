# How everything in this tree is compiled. All targets share one set of flags, so that they can share precompiled headers.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(ARCHEC_PLUGIN_DIRECTORY ${PROJECT_BINARY_DIR}/lib/archec/plugins)

# Designated initialisers leave members out on purpose. Fused multiply-adds would make verdicts depend on the processor.
add_compile_options(-fPIC -fno-semantic-interposition -ffp-contract=off -Wall -Wextra -Wconversion
                    -Wno-missing-field-initializers)
# A static build could not hide a "unique" symbol inside its plugin.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
# Clang reads -Wconversion more widely than GCC, and finds deprecations inside libstdc++ 12.
add_compile_options("$<$<CXX_COMPILER_ID:Clang>:-Wno-sign-conversion;-Wno-deprecated-declarations>")
# GCC spends a sixth of its time on collecting its own garbage, unless it may keep this many kilobytes.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)
# GCC takes the sources of a bundle for headers, in which a private type may not be a member's.
if(ARCHEC_BUNDLE)
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()
if(ARCHEC_WERROR)
  add_compile_options(-Werror)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
  add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

find_package(fmt REQUIRED)

set(standard_headers <algorithm> <array> <deque> <filesystem> <functional> <map> <memory> <optional> <set> <span> <string>
    <string_view> <unordered_map> <vector> <fmt/core.h>)
# Each of these is in a third of the files or more, so that editing one rebuilds most of the tree in any case.
set(internal_headers base/diagnostics.hpp base/findings.hpp base/source.hpp base/unusable.hpp extension/options.hpp
    program/program.hpp system/system.hpp)
list(TRANSFORM internal_headers PREPEND ${PROJECT_SOURCE_DIR}/sdk/src/)

set(CMAKE_PCH_PROLOGUE "") # It would make ours system headers, which get no warnings.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
foreach(target IN ITEMS archec-precompiled archec-precompiled-internal)
  add_library(${target} OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
  target_link_libraries(${target} PRIVATE fmt::fmt)
  target_precompile_headers(${target} PRIVATE ${standard_headers})
endforeach()
target_precompile_headers(archec-precompiled-internal PRIVATE <charconv> <chrono> <cmath> <sstream> ${internal_headers})
target_include_directories(archec-precompiled-internal PRIVATE sdk/include sdk/src)

# Call it once the target is linked. One that keeps to the installed headers must not be handed any other.
function(archec_use_precompiled_header target)
  get_target_property(libraries ${target} LINK_LIBRARIES)
  get_target_property(folders ${target} INCLUDE_DIRECTORIES)
  if("archec::internal" IN_LIST libraries OR "${PROJECT_SOURCE_DIR}/sdk/src" IN_LIST folders)
    target_precompile_headers(${target} REUSE_FROM archec-precompiled-internal)
  else()
    target_precompile_headers(${target} REUSE_FROM archec-precompiled)
  endif()
  target_link_libraries(${target} PRIVATE fmt::fmt)
  if(ARCHEC_BUNDLE)
    _archec_bundle(${target})
  endif()
endfunction()

function(_archec_bundle target)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "^${PROJECT_BINARY_DIR}/")
  list(LENGTH sources count)
  if(count LESS 2)
    return()
  endif()
  execute_process(COMMAND python3 -B ${archec_SOURCE_DIR}/.ci/bundle.py ${sources}
                  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} OUTPUT_VARIABLE bundles COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[0-9]+" bundles "${bundles}")
  foreach(source bundle IN ZIP_LISTS sources bundles)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP bundle${bundle})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()
