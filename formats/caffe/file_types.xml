<mime-type type="application/x-caffemodel">
  <comment>Caffe model</comment>
  <comment xml:lang="de">Caffe-Modell</comment>
  <comment xml:lang="zh_CN">Caffe 模型</comment>
  <icon name="netlens"/>
  <glob pattern="*.caffemodel"/>
</mime-type>
