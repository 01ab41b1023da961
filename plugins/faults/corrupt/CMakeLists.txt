archec_add_plugin(INTERNAL SOURCES corrupt.cpp)
