archec_add_plugin(INTERNAL SOURCES difftest.cpp comparison.cpp free_run.cpp)
