netlens_plugin(netlens_pytorch FOLDERS . export checkpoint package LINK netlens_modules netlens_pickle netlens_pytree netlens_torchscript netlens_torch)

netlens_add_subfolders()
