archec_add_plugin(INTERNAL SOURCES merge.cpp report.cpp)
