# TensorFlow's graphs, SavedModels and checkpoints. None of their extensions is theirs alone.
netlens_plugin(FILTER TensorFlow ALSO_OPENS pb pbtxt meta index FOLDERS . rules
               LINK netlens_layers netlens_modules netlens_protobuf Snappy::snappy)
