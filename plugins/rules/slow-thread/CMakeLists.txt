archec_add_plugin(SOURCES slow_thread.cpp)
