netlens_plugin(FILTER ExecuTorch ALSO_OPENS bp
               FOLDERS . delegates files method schemas
               LINK netlens_flatbuffer netlens_modules netlens_pytree netlens_torch)
