<mime-type type="application/x-tflite">
  <comment>TensorFlow Lite model</comment>
  <comment xml:lang="de">TensorFlow-Lite-Modell</comment>
  <comment xml:lang="zh_CN">TensorFlow Lite 模型</comment>
  <icon name="netlens"/>
  <glob pattern="*.tflite"/>
  <magic priority="50">
    <match type="string" offset="4" value="TFL3"/>
  </magic>
</mime-type>
