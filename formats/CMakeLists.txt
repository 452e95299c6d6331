add_subdirectory(common)

# The plugins. Of two that are equally sure of a file, the earlier reads it.
add_subdirectory(pytorch)
add_subdirectory(safetensors)
add_subdirectory(numpy)
add_subdirectory(gguf)
add_subdirectory(executorch)
add_subdirectory(tflite)
add_subdirectory(coreml)
add_subdirectory(keras)
add_subdirectory(tensorflow)
add_subdirectory(openvino)
add_subdirectory(ncnn)
add_subdirectory(caffe)
add_subdirectory(caffe2)
add_subdirectory(om)
add_subdirectory(onnx)
add_subdirectory(darknet)
add_subdirectory(unsupported)

# These read what a runtime wrote about a run, and no models.
add_subdirectory(etdump)
add_subdirectory(profilers)
