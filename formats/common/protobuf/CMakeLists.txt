# What the readers of protobuf formats share.
netlens_library(netlens_protobuf LINK netlens_core protobuf::libprotobuf)
