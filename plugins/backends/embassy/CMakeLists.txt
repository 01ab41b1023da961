find_package(nlohmann_json REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp code/*.cpp layout/*.cpp library/*.cpp monitors/*.cpp testing/*.cpp tools/*.cpp
     wiring/*.cpp)
archec_carry_files(sources FOLDER runtime PATTERNS *.rs *.toml *.x EXCLUDE "^target/" NAMESPACE archec::embassy
                   FUNCTION runtime_texts)

archec_add_plugin(INTERNAL SOURCES ${sources} LIBRARIES nlohmann_json::nlohmann_json)
target_include_directories(backend-embassy PRIVATE .)
