# Huawei's offline models, their graph dumps, and HiSilicon's SVP files.
netlens_plugin(FILTER "Huawei Ascend, HiAI, SVP" ALSO_OPENS air txt json
               LINK netlens_shapes netlens_protobuf netlens_glossary netlens_rules)
