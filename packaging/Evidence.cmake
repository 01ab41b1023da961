# The target `evidence`, and build.ini, which tells its script what this build is made of.

# Adds to `objects` those of the target, and of the libraries of its own that it links. The SDK is a part by itself.
function(_archec_collect_objects target)
  get_target_property(type ${target} TYPE)
  get_target_property(imported ${target} IMPORTED)
  if(imported OR target IN_LIST seen)
    return()
  endif()
  list(APPEND seen ${target})
  if(NOT type STREQUAL INTERFACE_LIBRARY)
    list(APPEND objects $<TARGET_OBJECTS:${target}>)
  endif()
  get_property(private TARGET ${target} PROPERTY LINK_LIBRARIES)
  get_property(public TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  foreach(library IN LISTS private public)
    if(TARGET "${library}" AND NOT library MATCHES "^archec::|-sealed$")
      _archec_collect_objects(${library})
    endif()
  endforeach()
  set(objects ${objects} PARENT_SCOPE)
endfunction()

# Adds a section to `facts` for a part that is built by these targets. A part that is inside the program has no file.
function(_archec_describe_part name target)
  set(objects "")
  foreach(each IN ITEMS ${target} ${ARGN})
    if(TARGET ${each})
      _archec_collect_objects(${each})
    endif()
  endforeach()
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(type ${target} TYPE)
  set(file "")
  if(NOT type MATCHES "OBJECT|STATIC")
    set(file $<TARGET_FILE:${target}>)
  endif()
  set(extensions "")
  if(target IN_LIST plugins)
    _archec_declared_extensions(extensions "${folder}")
  endif()
  set(facts "${facts}
[${name}]
folder = ${folder}
file = ${file}
extensions = ${extensions}
objects = ${objects}
" PARENT_SCOPE)
endfunction()

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(facts "[build]
version = ${PROJECT_VERSION}
source = ${PROJECT_SOURCE_DIR}
compiler = ${CMAKE_CXX_COMPILER}
flags = ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}
generator = ${CMAKE_GENERATOR}
builder = ${CMAKE_MAKE_PROGRAM}
extras = ${ARCHEC_EXTRA_PLUGINS}
has-tests = $<BOOL:${ARCHEC_TESTS}>
static = $<BOOL:${ARCHEC_STATIC}>
werror = $<BOOL:${ARCHEC_WERROR}>
bundle = $<BOOL:${ARCHEC_BUNDLE}>
")
_archec_describe_part(program archec)
_archec_describe_part(sdk archec-sdk archec-logs)
foreach(plugin IN LISTS plugins)
  _archec_describe_part(${plugin} ${plugin})
endforeach()
file(GENERATE OUTPUT build.ini CONTENT "${facts}")

# It depends on nothing: the script removes the last report first, and only then builds, which may fail.
add_custom_target(evidence COMMAND python3 -B -m evidence ${PROJECT_BINARY_DIR}
                  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} USES_TERMINAL VERBATIM)
