archec_add_plugin(INTERNAL SOURCES delay.cpp)
