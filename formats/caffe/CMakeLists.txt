# Caffe's networks and snapshots. Caffe2 uses the extension .prototxt too.
netlens_plugin(FILTER Caffe ALSO_OPENS prototxt LINK netlens_layers netlens_protobuf)
