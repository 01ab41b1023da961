# Every decoder runs the same suite, on the logs `tests/sample*` in its folder.
find_package(doctest REQUIRED)
add_executable(test-decoders conformance.cpp allocations.cpp)
set_target_properties(test-decoders PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(test-decoders PRIVATE archec::internal archec-doctest-main ${CMAKE_DL_LIBS})
archec_use_precompiled_header(test-decoders)

file(GLOB manifests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/plugins/decoders/*/plugin.yaml)
foreach(manifest IN LISTS manifests)
  cmake_path(GET manifest PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  string(MAKE_C_IDENTIFIER archec_entry_decoder-${name} entry)
  add_test(NAME conformance/${name} COMMAND test-decoders)
  set_tests_properties(conformance/${name} PROPERTIES ENVIRONMENT
    "DECODER_FILE=$<TARGET_FILE:decoder-${name}>;DECODER_ENTRY=${entry};DECODER_SAMPLES=${folder}/tests")
endforeach()
