find_package(nlohmann_json REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
archec_add_plugin(INTERNAL SOURCES ${sources} LIBRARIES nlohmann_json::nlohmann_json)
target_include_directories(pass-lsp PRIVATE .)
