<mime-type type="application/x-keras">
  <comment>Keras model</comment>
  <comment xml:lang="de">Keras-Modell</comment>
  <comment xml:lang="zh_CN">Keras 模型</comment>
  <sub-class-of type="application/zip"/>
  <icon name="netlens"/>
  <glob pattern="*.keras"/>
</mime-type>
