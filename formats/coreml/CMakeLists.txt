netlens_plugin(FILTER "Core ML" FOLDERS . network program
               LINK netlens_layers netlens_protobuf)
