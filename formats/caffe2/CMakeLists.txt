# Caffe2's nets, plans and tensors in files of their own.
netlens_plugin(netlens_caffe2 LINK netlens_caffe2_nets netlens_modules)
