add_subdirectory(common)

# The plugins. Of two that are equally sure of a file, the earlier reads it.
add_subdirectory(pytorch)
add_subdirectory(safetensors)
add_subdirectory(executorch)
add_subdirectory(tensorflow)
add_subdirectory(openvino)
add_subdirectory(ncnn)
add_subdirectory(caffe)
add_subdirectory(caffe2)
add_subdirectory(om)
add_subdirectory(onnx)
add_subdirectory(unsupported)
