set(sources coverage.cpp diagnostics.cpp failures.cpp fleet.cpp html.cpp markup.cpp matrix.cpp verdicts.cpp)
archec_carry_files(sources FOLDER . PATTERNS *.css NAMESPACE archec::html FUNCTION style_sheets)
archec_add_plugin(SOURCES ${sources})
