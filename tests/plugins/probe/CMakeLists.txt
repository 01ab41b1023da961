archec_add_plugin(SOURCES probe.cpp INTERNAL)
