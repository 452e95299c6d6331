<mime-type type="application/x-numpy-array">
  <comment>NumPy array</comment>
  <comment xml:lang="de">NumPy-Array</comment>
  <comment xml:lang="zh_CN">NumPy 数组</comment>
  <icon name="netlens"/>
  <glob pattern="*.npy"/>
  <magic priority="50">
    <match type="string" offset="0" value="\x93NUMPY"/>
  </magic>
</mime-type>
<mime-type type="application/x-numpy-archive">
  <comment>NumPy arrays</comment>
  <comment xml:lang="de">NumPy-Arrays</comment>
  <comment xml:lang="zh_CN">NumPy 数组存档</comment>
  <sub-class-of type="application/zip"/>
  <icon name="netlens"/>
  <glob pattern="*.npz"/>
</mime-type>
