# ncnn's networks, as text or binary. Other programs use the extension .param too.
netlens_plugin(FILTER ncnn ALSO_OPENS param bin FOLDERS . rules LINK netlens_layers)
