netlens_plugin(FILTER NumPy LINK netlens_modules)
