archec_add_plugin(INTERNAL SOURCES stuck.cpp)
