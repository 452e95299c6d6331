netlens_plugin(netlens_executorch FOLDERS . delegates files method schemas
               LINK netlens_flatbuffer netlens_modules netlens_pytree netlens_torch)
