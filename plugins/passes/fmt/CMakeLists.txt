archec_add_plugin(INTERNAL SOURCES fmt.cpp files.cpp)
