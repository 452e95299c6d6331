netlens_plugin(FILTER GGUF FOLDERS . blocks LINK netlens_modules)
