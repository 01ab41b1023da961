archec_add_plugin()
