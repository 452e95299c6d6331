netlens_plugin(FILTER safetensors ALSO_OPENS json FOLDERS . packed
               LINK netlens_modules netlens_analysis)
