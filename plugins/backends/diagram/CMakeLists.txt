archec_add_plugin(INTERNAL SOURCES diagram.cpp)
