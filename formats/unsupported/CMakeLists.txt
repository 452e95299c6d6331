netlens_plugin(LINK netlens_protobuf)
