archec_add_plugin(SOURCES frontend.cpp INTERNAL)

if(ARCHEC_TESTS)
  add_executable(test-arche unit/declarations.cpp unit/behaviour.cpp unit/mistakes.cpp unit/mutation.cpp
    unit/damage.cpp unit/evaluation.cpp unit/system.cpp)
  set_target_properties(test-arche PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(test-arche PRIVATE archec::internal archec-doctest-main)
  archec_use_precompiled_header(test-arche)
  add_test(NAME frontends/arche/unit COMMAND test-arche WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
