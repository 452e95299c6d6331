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
