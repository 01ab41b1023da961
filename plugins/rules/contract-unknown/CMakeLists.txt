archec_add_plugin(SOURCES contract_unknown.cpp)
