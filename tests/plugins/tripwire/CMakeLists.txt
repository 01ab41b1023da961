archec_add_plugin(SOURCES tripwire.cpp INTERNAL)
