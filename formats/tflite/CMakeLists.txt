netlens_plugin(FILTER "TensorFlow Lite" ALSO_OPENS lite task FOLDERS . rules
               LINK netlens_flatbuffer netlens_layers)
# Keeps FlexBuffers header-only. The locale matters only for reading text as a number, which we never ask for.
target_compile_definitions(netlens_tflite PRIVATE FLATBUFFERS_LOCALE_INDEPENDENT=0)
