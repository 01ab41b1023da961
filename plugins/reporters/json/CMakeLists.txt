find_package(nlohmann_json REQUIRED)
archec_add_plugin(SOURCES json.cpp LIBRARIES nlohmann_json::nlohmann_json)
