# Huawei's offline models, their graph dumps, and HiSilicon's SVP files.
netlens_plugin(netlens_om LINK netlens_shapes netlens_protobuf netlens_glossary)
