find_package(nlohmann_json REQUIRED)
archec_add_plugin(INTERNAL SOURCES merge.cpp report.cpp json_tree.cpp LIBRARIES nlohmann_json::nlohmann_json)
