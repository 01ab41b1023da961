archec_add_plugin(SOURCES bad_fault.cpp)
