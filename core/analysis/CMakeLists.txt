netlens_library(netlens_analysis FOLDERS tensor LINK netlens_core)

netlens_add_subfolders()
