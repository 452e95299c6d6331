netlens_plugin(FILTER ExecuTorch ALSO_OPENS bp DEPENDS pytorch coreml
               FOLDERS . delegates files method schemas
               LINK netlens_flatbuffer netlens_modules)
