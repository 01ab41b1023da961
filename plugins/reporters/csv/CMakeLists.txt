archec_add_plugin(SOURCES csv.cpp)
