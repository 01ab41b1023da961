archec_add_plugin(SOURCES deadlock_state.cpp)
