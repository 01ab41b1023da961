archec_add_plugin(INTERNAL SOURCES drop.cpp)
