<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.netlens.netlens</id>
  <name>netlens</name>
  <summary>View neural-network model files</summary>
  <summary xml:lang="de">Modelldateien neuronaler Netze ansehen</summary>
  <summary xml:lang="zh_CN">查看神经网络模型文件</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The netlens developers</developer_name>
  <description>
    <p>
      Shows the graph, tensors and metadata of PyTorch, ExecuTorch, Huawei OM, ONNX, Caffe2 and safetensors files.
      Large models open folded by module, and weights are read only when they are looked at.
    </p>
    <p>Nothing in a model is executed, and the network is never used.</p>
  </description>
  <launchable type="desktop-id">netlens.desktop</launchable>
  <provides>
    <binary>netlens</binary>
    <mediatype>application/x-pytorch</mediatype>
    <mediatype>application/x-pytorch-export</mediatype>
    <mediatype>application/x-pytorch-mobile</mediatype>
    <mediatype>application/x-executorch</mediatype>
    <mediatype>application/x-executorch-data</mediatype>
    <mediatype>application/x-huawei-om</mediatype>
    <mediatype>application/x-onnx</mediatype>
    <mediatype>application/x-safetensors</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
