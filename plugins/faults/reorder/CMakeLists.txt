archec_add_plugin(INTERNAL SOURCES reorder.cpp)
