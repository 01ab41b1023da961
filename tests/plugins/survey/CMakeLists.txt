archec_add_plugin(SOURCES survey.cpp)
