archec_add_plugin(SOURCES bus_load.cpp)
