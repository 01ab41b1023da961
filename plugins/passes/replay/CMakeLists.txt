archec_add_plugin(INTERNAL SOURCES
  replay.cpp each.cpp live.cpp run.cpp conclusion.cpp selection.cpp evidence.cpp problems.cpp traffic.cpp
  shared_traffic.cpp deliveries.cpp message_feed.cpp named_messages.cpp part_feed.cpp named_values.cpp
  checks.cpp requirement_check.cpp log_check.cpp gates.cpp silence.cpp
  field_checks.cpp range_check.cpp range_screen.cpp counter_check.cpp checksum_check.cpp
  scenario/scenario.cpp scenario/script.cpp scenario/stand_in.cpp scenario/text.cpp)
