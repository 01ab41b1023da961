find_package(nlohmann_json REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp code/*.cpp firmware/*.cpp monitors/*.cpp testing/*.cpp tools/*.cpp wiring/*.cpp)

# The runtime is plain C, which the plugin carries as text.
file(GLOB_RECURSE runtime CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/runtime runtime/*.c runtime/*.h)
set(RUNTIME_FILES "")
foreach(name IN LISTS runtime)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS runtime/${name})
  file(READ runtime/${name} text)
  string(APPEND RUNTIME_FILES "{\"${name}\", R\"runtime(${text})runtime\"},\n")
endforeach()
configure_file(code/runtime_texts.cpp.in runtime_texts.cpp @ONLY)

archec_add_plugin(INTERNAL SOURCES ${sources} ${CMAKE_CURRENT_BINARY_DIR}/runtime_texts.cpp
                  LIBRARIES nlohmann_json::nlohmann_json)
target_include_directories(backend-c PRIVATE .)
