# What formats share whose files are plain lists of layers, often with their weights in a second file.
netlens_library(netlens_layers LINK netlens_core netlens_rules)
