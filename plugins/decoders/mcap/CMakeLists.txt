find_package(PkgConfig REQUIRED)
pkg_check_modules(mcap_libraries REQUIRED IMPORTED_TARGET libdeflate libzstd liblz4)
archec_add_plugin(SOURCES mcap.cpp channels.cpp chunks.cpp summary.cpp survey.cpp loader.cpp merger.cpp
                  LIBRARIES PkgConfig::mcap_libraries)
