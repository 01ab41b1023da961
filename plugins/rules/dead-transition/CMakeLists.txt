archec_add_plugin(SOURCES dead_transition.cpp)
