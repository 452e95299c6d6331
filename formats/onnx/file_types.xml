<mime-type type="application/x-onnx">
  <comment>ONNX model</comment>
  <comment xml:lang="de">ONNX-Modell</comment>
  <comment xml:lang="zh_CN">ONNX 模型</comment>
  <icon name="netlens"/>
  <glob pattern="*.onnx"/>
</mime-type>
