# ONNX models, binary and text.
netlens_plugin(netlens_onnx LINK netlens_shapes netlens_protobuf netlens_glossary)
