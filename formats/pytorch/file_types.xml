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
