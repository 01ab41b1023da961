archec_add_plugin(INTERNAL SOURCES duplicate.cpp)
