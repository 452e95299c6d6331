# Caffe2's nets, plans and tensors in files of their own.
netlens_plugin(FILTER Caffe2 ALSO_OPENS pb pbtxt prototxt
               LINK netlens_caffe2_nets netlens_modules)

netlens_add_subfolders()


