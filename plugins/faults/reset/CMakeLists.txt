archec_add_plugin(INTERNAL SOURCES reset.cpp)
