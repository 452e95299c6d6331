netlens_plugin()
