# The readers are a library of their own, so that the unit tests link the objects that the plugin has.
add_library(arche-readers OBJECT
  actions.cpp allowances.cpp cases.cpp components.cpp contracts.cpp data.cpp deployment.cpp file.cpp machines.cpp
  messages.cpp requirements.cpp systems.cpp)
target_link_libraries(arche-readers PUBLIC archec::internal)
archec_use_precompiled_header(arche-readers)

archec_add_plugin(SOURCES frontend.cpp LIBRARIES arche-readers INTERNAL)
