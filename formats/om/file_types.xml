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
