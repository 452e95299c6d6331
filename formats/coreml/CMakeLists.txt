netlens_plugin(FILTER "Core ML" FOLDERS . network program
               LINK netlens_protobuf netlens_rules)
