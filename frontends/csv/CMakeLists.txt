archec_add_plugin(SOURCES csv.cpp columns.cpp requirement.cpp table.cpp INTERNAL)
