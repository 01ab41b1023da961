find_package(PkgConfig REQUIRED)
pkg_check_modules(BLF_INFLATERS REQUIRED IMPORTED_TARGET libdeflate zlib)
archec_add_plugin(SOURCES blf.cpp containers.cpp events.cpp inflater.cpp objects.cpp LIBRARIES PkgConfig::BLF_INFLATERS)
