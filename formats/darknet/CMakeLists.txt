# Darknet's networks. Many other programs use their extensions.
netlens_plugin(FILTER Darknet ALSO_OPENS cfg weights LINK netlens_layers)
