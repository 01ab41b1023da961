archec_add_plugin(SOURCES contract_unmet.cpp)
