find_package(Boost REQUIRED)
archec_add_plugin(SOURCES text.cpp excerpt.cpp fleet.cpp LIBRARIES Boost::headers)
