find_package(nlohmann_json REQUIRED)
archec_add_plugin(INTERNAL LIBRARIES nlohmann_json::nlohmann_json SOURCES
  test.cpp selection.cpp case_run.cpp conditions.cpp clauses.cpp instant.cpp recent_steps.cpp doubts.cpp
  mixups.cpp outcome.cpp results_file.cpp coverage.cpp coverage_files.cpp)
