# The readers are a library of their own, so that the unit tests link the objects that the plugin has.
add_library(arche-readers OBJECT
  actions.cpp allowances.cpp cases.cpp components.cpp contracts.cpp data.cpp deployment.cpp file.cpp machines.cpp
  messages.cpp requirements.cpp systems.cpp)
target_link_libraries(arche-readers PUBLIC archec::internal)
archec_use_precompiled_header(arche-readers)

archec_add_plugin(SOURCES frontend.cpp LIBRARIES arche-readers INTERNAL)

if(ARCHEC_TESTS)
  add_executable(test-arche unit/declarations.cpp unit/behaviour.cpp unit/mistakes.cpp unit/mutation.cpp
    unit/damage.cpp unit/evaluation.cpp unit/system.cpp)
  set_target_properties(test-arche PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_include_directories(test-arche PRIVATE .)
  target_link_libraries(test-arche PRIVATE arche-readers archec-doctest-main)
  archec_use_precompiled_header(test-arche)
  add_test(NAME frontends/arche/unit COMMAND test-arche WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
