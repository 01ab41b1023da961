find_package(simdjson REQUIRED)
archec_add_plugin(SOURCES jsonl.cpp LIBRARIES simdjson::simdjson)
