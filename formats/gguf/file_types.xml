<mime-type type="application/x-gguf">
  <comment>GGUF model</comment>
  <comment xml:lang="de">GGUF-Modell</comment>
  <comment xml:lang="zh_CN">GGUF 模型</comment>
  <icon name="netlens"/>
  <glob pattern="*.gguf"/>
  <magic priority="50">
    <match type="string" offset="0" value="GGUF"/>
  </magic>
</mime-type>
