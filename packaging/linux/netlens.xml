<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pytorch">
    <comment>PyTorch model</comment>
    <comment xml:lang="de">PyTorch-Modell</comment>
    <comment xml:lang="zh_CN">PyTorch 模型</comment>
    <icon name="netlens"/>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.pt"/>
    <glob pattern="*.pth"/>
    <glob pattern="*.ckpt"/>
    <magic priority="70">
      <match type="string" offset="0" value="\x80\x02\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19"/>
      <!-- PyTorch pads after an entry's name with an extra field called FB. -->
      <match type="string" offset="0" value="PK\x03\x04">
        <match type="string" offset="30:256" value="/data.pklFB"/>
        <match type="string" offset="30:256" value="/data/0FB"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-pytorch-export">
    <comment>PyTorch exported program</comment>
    <comment xml:lang="de">Exportiertes PyTorch-Programm</comment>
    <comment xml:lang="zh_CN">PyTorch 导出程序</comment>
    <icon name="netlens"/>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.pt2"/>
    <magic priority="70">
      <match type="string" offset="0" value="PK\x03\x04">
        <match type="string" offset="30" value="serialized_exported_program.json"/>
        <match type="string" offset="30:256" value="/models/model.jsonFB"/>
        <match type="string" offset="30:256" value="/data/weights/weight_0FB"/>
        <match type="string" offset="30:256" value="/data/aotinductor/"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-pytorch-mobile">
    <comment>PyTorch mobile model</comment>
    <comment xml:lang="de">PyTorch-Mobile-Modell</comment>
    <comment xml:lang="zh_CN">PyTorch 移动端模型</comment>
    <icon name="netlens"/>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.ptl"/>
    <magic priority="50">
      <match type="string" offset="4" value="PTMF"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-executorch">
    <comment>ExecuTorch program</comment>
    <comment xml:lang="de">ExecuTorch-Programm</comment>
    <comment xml:lang="zh_CN">ExecuTorch 程序</comment>
    <icon name="netlens"/>
    <glob pattern="*.pte"/>
    <glob pattern="*.bpte"/>
    <magic priority="50">
      <match type="string" offset="4" value="ET12"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-executorch-data">
    <comment>ExecuTorch tensor data</comment>
    <comment xml:lang="de">ExecuTorch-Tensordaten</comment>
    <comment xml:lang="zh_CN">ExecuTorch 张量数据</comment>
    <icon name="netlens"/>
    <glob pattern="*.ptd"/>
    <magic priority="50">
      <match type="string" offset="4" value="FT01"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-huawei-om">
    <comment>Huawei offline model</comment>
    <comment xml:lang="de">Huawei-Offline-Modell</comment>
    <comment xml:lang="zh_CN">华为离线模型</comment>
    <icon name="netlens"/>
    <glob pattern="*.om"/>
    <glob pattern="*.omc"/>
    <magic priority="50">
      <!-- With the header's size: other formats start with these letters too. -->
      <match type="string" offset="0" value="IMOD\x00\x01\x00\x00"/>
      <match type="string" offset="0" value="PICO\x40\x00\x00\x00"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-onnx">
    <comment>ONNX model</comment>
    <comment xml:lang="de">ONNX-Modell</comment>
    <comment xml:lang="zh_CN">ONNX 模型</comment>
    <icon name="netlens"/>
    <glob pattern="*.onnx"/>
  </mime-type>
  <mime-type type="application/x-safetensors">
    <comment>Safetensors weights</comment>
    <comment xml:lang="de">Safetensors-Gewichte</comment>
    <comment xml:lang="zh_CN">Safetensors 权重</comment>
    <icon name="netlens"/>
    <glob pattern="*.safetensors"/>
    <magic priority="40">
      <!-- The upper half of the header's length, then its JSON. -->
      <match type="string" offset="4" value="\x00\x00\x00\x00{&quot;"/>
    </magic>
  </mime-type>
</mime-info>
