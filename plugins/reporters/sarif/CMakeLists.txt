find_package(nlohmann_json REQUIRED)
archec_add_plugin(SOURCES sarif.cpp LIBRARIES nlohmann_json::nlohmann_json)
