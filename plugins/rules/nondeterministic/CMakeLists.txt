archec_add_plugin(SOURCES nondeterministic.cpp)
