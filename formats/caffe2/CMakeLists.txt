# Caffe2 nets in files of their own.
netlens_plugin(netlens_caffe2 LINK netlens_caffe2_nets)
