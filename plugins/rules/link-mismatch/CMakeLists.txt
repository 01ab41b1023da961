archec_add_plugin(SOURCES link_mismatch.cpp)
