archec_add_plugin(INTERNAL SOURCES code.cpp csv.cpp markdown.cpp results_files.cpp trace_matrix.cpp)
