add_library(allocation-meter MODULE meter.cpp)
set_target_properties(allocation-meter PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
