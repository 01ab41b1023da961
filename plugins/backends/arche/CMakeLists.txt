archec_add_plugin(SOURCES arche.cpp INTERNAL)
