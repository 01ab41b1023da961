archec_add_plugin(SOURCES duplicate_id.cpp)
