archec_add_plugin(SOURCES decode.cpp json_writer.cpp printer.cpp INTERNAL)
