netlens_library(netlens_torchscript FOLDERS . files syntax trace
               LINK netlens_analysis netlens_caffe2_nets netlens_modules netlens_pickle netlens_torch)
