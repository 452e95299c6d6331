netlens_plugin(FILTER PyTorch ALSO_OPENS json jit torchscript ff bin tar pkl distcp DEPENDS caffe2
               FOLDERS . export checkpoint checkpoint/flow package
               LINK netlens_analysis netlens_pytorch_mobile netlens_modules netlens_pickle netlens_pytree
                    netlens_torchscript netlens_torch)

netlens_add_subfolders()
