archec_add_plugin(SOURCES jsonl.cpp)
