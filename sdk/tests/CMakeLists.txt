find_package(doctest REQUIRED)

add_library(archec-doctest-main OBJECT main.cpp)
target_link_libraries(archec-doctest-main PUBLIC doctest::doctest)

# One program for each folder of tests.
file(GLOB entries CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(topic IN LISTS entries)
  file(GLOB sources CONFIGURE_DEPENDS ${topic}/*.cpp)
  if(sources)
    add_executable(test-${topic} ${sources})
    set_target_properties(test-${topic} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(test-${topic} PRIVATE archec::internal archec-doctest-main)
    archec_use_precompiled_header(test-${topic})
    add_test(NAME sdk/${topic} COMMAND test-${topic})
  endif()
endforeach()
