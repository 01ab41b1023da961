archec_add_plugin(INTERNAL SOURCES gen.cpp)
