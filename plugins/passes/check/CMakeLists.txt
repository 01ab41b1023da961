archec_add_plugin(SOURCES check.cpp levels.cpp INTERNAL)
