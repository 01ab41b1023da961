# archec_add_plugin([SOURCES file...] [LIBRARIES target...] [INTERNAL])
#
# Builds the plugin in the current folder as KIND-NAME.so. The folder also holds plugin.yaml, whose first `kind` and
# `name` name the plugin, and help.md. INTERNAL gives it the SDK's internal headers, which frontends and passes need.
# A pass that only lists `steps` has no sources.
function(archec_add_plugin)
  cmake_parse_arguments(PLUGIN "INTERNAL" "" "SOURCES;LIBRARIES" ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS plugin.yaml help.md)
  file(READ plugin.yaml declaration)
  file(READ help.md help)
  _archec_declared_value(kind "${declaration}")
  _archec_declared_value(name "${declaration}")
  set(target ${kind}-${name})
  string(MAKE_C_IDENTIFIER archec_entry_${target} entry)

  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/manifest.cpp.in manifest.cpp @ONLY)
  # Only the entry point is exported, so two plugins may use the same names inside.
  set(exported "")
  if(PLUGIN_SOURCES)
    set(exported "global: ${entry}; ")
  endif()
  file(CONFIGURE OUTPUT exports.map CONTENT "{ ${exported}local: *; };\n")

  add_library(${target} MODULE ${PLUGIN_SOURCES} ${CMAKE_CURRENT_BINARY_DIR}/manifest.cpp)
  set_target_properties(${target} PROPERTIES PREFIX "" DEFINE_SYMBOL "" LIBRARY_OUTPUT_DIRECTORY ${ARCHEC_PLUGIN_DIRECTORY})
  target_compile_definitions(${target} PRIVATE ARCHEC_ENTRY=${entry} ARCHEC_VERSION="${PROJECT_VERSION}")
  target_link_options(${target} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
  target_link_libraries(${target} PRIVATE archec::sdk ${PLUGIN_LIBRARIES})
  if(PLUGIN_INTERNAL)
    target_link_libraries(${target} PRIVATE archec::internal)
  endif()
  archec_use_precompiled_header(${target})
endfunction()

function(_archec_declared_value key declaration)
  if(NOT "\n${declaration}" MATCHES "\n${key}: *([a-z0-9-]+)")
    message(FATAL_ERROR "${CMAKE_CURRENT_SOURCE_DIR}/plugin.yaml needs a line `${key}: ...`, in lower case")
  endif()
  set(${key} ${CMAKE_MATCH_1} PARENT_SCOPE)
endfunction()
