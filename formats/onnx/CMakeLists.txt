# ONNX models, binary and text.
netlens_plugin(FILTER ONNX ALSO_OPENS pbtxt FOLDERS . parts rules
               LINK netlens_shapes netlens_protobuf netlens_glossary netlens_rules)
