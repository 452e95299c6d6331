# Caffe2's nets, which stand alone or inside a legacy TorchScript archive.
netlens_library(netlens_caffe2_nets FOLDERS . rules LINK netlens_shapes netlens_protobuf netlens_glossary)
