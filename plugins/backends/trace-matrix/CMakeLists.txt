archec_add_plugin(INTERNAL SOURCES code.cpp csv.cpp gaps.cpp markdown.cpp matrix.cpp results.cpp results_files.cpp
                  trace_matrix.cpp)
