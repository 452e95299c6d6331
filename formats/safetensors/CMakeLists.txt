netlens_plugin(FILTER safetensors ALSO_OPENS json
               LINK netlens_modules)
