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
