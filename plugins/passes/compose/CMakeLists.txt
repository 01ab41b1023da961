archec_add_plugin(INTERNAL SOURCES adapter.cpp adapter_text.cpp bench.cpp candidates.cpp compose.cpp demands.cpp draft.cpp fit.cpp order.cpp
  pictures.cpp report.cpp search.cpp)
