archec_add_plugin(INTERNAL SOURCES freeze.cpp)
