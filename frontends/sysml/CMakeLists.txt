file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
archec_add_plugin(INTERNAL SOURCES ${sources})
target_include_directories(frontend-sysml PRIVATE .)
