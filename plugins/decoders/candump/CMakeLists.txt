archec_add_plugin(SOURCES candump.cpp line.cpp)
