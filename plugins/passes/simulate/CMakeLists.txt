archec_add_plugin(INTERNAL SOURCES simulate.cpp chance.cpp follower.cpp)
