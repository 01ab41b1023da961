set(sources architecture.cpp components.cpp data.cpp doc.cpp frame.cpp interfaces.cpp markup.cpp messages.cpp
    requirements.cpp tests.cpp)
archec_carry_files(sources FOLDER assets PATTERNS *.css *.js NAMESPACE archec::doc FUNCTION assets)
archec_add_plugin(INTERNAL SOURCES ${sources})
