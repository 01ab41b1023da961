archec_add_plugin(INTERNAL SOURCES test.cpp)
