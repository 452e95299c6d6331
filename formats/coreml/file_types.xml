<mime-type type="application/x-coreml">
  <comment>Core ML model</comment>
  <comment xml:lang="de">Core-ML-Modell</comment>
  <comment xml:lang="zh_CN">Core ML 模型</comment>
  <icon name="netlens"/>
  <glob pattern="*.mlmodel"/>
  <glob pattern="*.mlpackage"/>
</mime-type>
