find_package(Boost REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(archec-sdk SHARED ${sources})
add_library(archec::sdk ALIAS archec-sdk)
set_target_properties(archec-sdk PROPERTIES OUTPUT_NAME archec DEFINE_SYMBOL "")
target_include_directories(archec-sdk PUBLIC include PRIVATE src)
target_link_libraries(archec-sdk PRIVATE Boost::headers Threads::Threads ZLIB::ZLIB PkgConfig::zstd simdjson::simdjson
                      nlohmann_json::nlohmann_json $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
target_link_options(archec-sdk PRIVATE LINKER:-Bsymbolic-functions)
archec_use_precompiled_header(archec-sdk)

find_package(Iconv REQUIRED)
target_link_libraries(archec-sdk PRIVATE Iconv::Iconv)

# The headers beside the sources: not installed, and free to change.
add_library(archec-internal INTERFACE)
add_library(archec::internal ALIAS archec-internal)
target_include_directories(archec-internal INTERFACE src)
target_link_libraries(archec-internal INTERFACE archec::sdk)

if(ARCHEC_TESTS)
  add_subdirectory(tests)
endif()
