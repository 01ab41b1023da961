archec_add_plugin(INTERNAL SOURCES dbc.cpp names.cpp network.cpp nodes.cpp signals.cpp text.cpp)
