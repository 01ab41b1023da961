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

# archec_carry_files(sources FOLDER folder PATTERNS pattern... [EXCLUDE regex] NAMESPACE name FUNCTION name)
#
# Adds to the list `sources` one that holds, as text, the files at any depth of the folder whose names match a pattern.
# It defines `const std::map<std::filesystem::path, std::string_view>& FUNCTION()`, which has them by their paths inside
# the folder. EXCLUDE leaves out the paths that it matches.
function(archec_carry_files list)
  cmake_parse_arguments(CARRIED "" "FOLDER;EXCLUDE;NAMESPACE;FUNCTION" "PATTERNS" ${ARGN})
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${CARRIED_FOLDER})
  list(TRANSFORM CARRIED_PATTERNS PREPEND ${folder}/)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${CARRIED_PATTERNS})
  if(CARRIED_EXCLUDE)
    list(FILTER names EXCLUDE REGEX ${CARRIED_EXCLUDE})
  endif()
  set(entries "")
  foreach(name IN LISTS names)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
    file(READ ${folder}/${name} text)
    string(APPEND entries "{\"${name}\", R\"carried(${text})carried\"},\n")
  endforeach()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/carried.cpp.in ${CARRIED_FUNCTION}.cpp @ONLY)
  set(${list} ${${list}} ${CMAKE_CURRENT_BINARY_DIR}/${CARRIED_FUNCTION}.cpp PARENT_SCOPE)
endfunction()

function(_archec_declared_value key declaration)
  if(NOT "\n${declaration}" MATCHES "\n${key}: *([a-z0-9-]+)")
    message(FATAL_ERROR "${CMAKE_CURRENT_SOURCE_DIR}/plugin.yaml needs a line `${key}: ...`, in lower case")
  endif()
  set(${key} ${CMAKE_MATCH_1} PARENT_SCOPE)
endfunction()
