archec_add_plugin(INTERNAL SOURCES babble.cpp)
