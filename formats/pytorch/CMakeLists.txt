netlens_add_subfolders()
