archec_add_plugin(SOURCES dbc.cpp scanner.cpp parser.cpp attributes.cpp fields.cpp declarations.cpp INTERNAL)
