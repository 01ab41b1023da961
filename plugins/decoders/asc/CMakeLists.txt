archec_add_plugin(SOURCES asc.cpp frame.cpp records.cpp)
