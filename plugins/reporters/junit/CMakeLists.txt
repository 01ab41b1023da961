find_package(pugixml REQUIRED)
archec_add_plugin(SOURCES junit.cpp LIBRARIES pugixml::pugixml)
