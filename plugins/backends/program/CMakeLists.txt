archec_add_plugin(INTERNAL SOURCES program.cpp code_text.cpp)
