archec_add_plugin(
  SOURCES sysml.cpp
          text/lines.cpp text/spelling.cpp
          names/directory.cpp names/members.cpp names/scope.cpp names/states.cpp names/traces.cpp
          write/actions.cpp write/calls.cpp write/components.cpp write/contracts.cpp write/data.cpp
          write/expressions.cpp write/library.cpp write/machines.cpp write/metadata.cpp write/packages.cpp
          write/placement.cpp write/references.cpp write/requirements.cpp write/routines.cpp
  INTERNAL)
target_include_directories(backend-sysml PRIVATE .)
