file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
archec_add_plugin(INTERNAL READS_LOGS SOURCES ${sources})
target_include_directories(pass-replay PRIVATE .)
