<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>netlens</name>
    <message>
      <source>%1 (constant)</source>
      <translation>%1（常量）</translation>
    </message>
    <message>
      <source>%1 (default)</source>
      <translation>%1（默认）</translation>
    </message>
    <message>
      <source>%1 at offset %2, instructions %3 to %4</source>
      <translation>%1，偏移 %2，指令 %3 至 %4</translation>
    </message>
    <message>
      <source>%1 cannot be opened. %2</source>
      <translation>无法打开 %1。%2</translation>
    </message>
    <message>
      <source>%1 is no Python file on this computer.</source>
      <translation>%1 不是本机上的 Python 文件。</translation>
    </message>
    <message>
      <source>%1 of binary data</source>
      <translation>%1 的二进制数据</translation>
    </message>
    <message>
      <source>%1%</source>
      <translation>%1%</translation>
    </message>
    <message>
      <source>%1, steps %2 to %3</source>
      <translation>%1，第 %2 至 %3 步</translation>
    </message>
    <message>
      <source>%1: go to the first</source>
      <translation>%1：转到第一个</translation>
    </message>
    <message>
      <source>%3: %L1 of %L2</source>
      <translation>%3：第 %L1 个，共 %L2 个</translation>
    </message>
    <message>
      <source>%L1 boxes for %L2 stored nodes</source>
      <translation>%L1 个方框，对应 %L2 个存储的节点</translation>
    </message>
    <message>
      <source>%L1 more are in the Model panel</source>
      <translation>另有 %L1 处，见“模型”面板</translation>
    </message>
    <message>
      <source>%L1 of %L2</source>
      <translation>第 %L1 个，共 %L2 个</translation>
    </message>
    <message>
      <source>%L1 × %L2 pixels</source>
      <translation>%L1 × %L2 像素</translation>
    </message>
    <message>
      <source>&amp;About netlens</source>
      <translation>关于 netlens(&amp;A)</translation>
    </message>
    <message>
      <source>&amp;Attributes</source>
      <translation>属性(&amp;A)</translation>
    </message>
    <message>
      <source>&amp;Back</source>
      <translation>后退(&amp;B)</translation>
    </message>
    <message>
      <source>&amp;Background</source>
      <translation>背景(&amp;B)</translation>
    </message>
    <message>
      <source>&amp;Clear the List</source>
      <translation>清空列表(&amp;C)</translation>
    </message>
    <message>
      <source>&amp;Close</source>
      <translation>关闭(&amp;C)</translation>
    </message>
    <message>
      <source>&amp;Colour By…</source>
      <translation>着色依据(&amp;C)…</translation>
    </message>
    <message>
      <source>&amp;Colours</source>
      <translation>配色(&amp;C)</translation>
    </message>
    <message>
      <source>&amp;Copy</source>
      <translation>复制(&amp;C)</translation>
    </message>
    <message>
      <source>&amp;Copy Name</source>
      <translation>复制名称(&amp;C)</translation>
    </message>
    <message>
      <source>&amp;Dark</source>
      <translation>深色(&amp;D)</translation>
    </message>
    <message>
      <source>&amp;Edit</source>
      <translation>编辑(&amp;E)</translation>
    </message>
    <message>
      <source>&amp;Export…</source>
      <translation>导出(&amp;E)…</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>文件(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Find a Command…</source>
      <translation>查找命令(&amp;F)…</translation>
    </message>
    <message>
      <source>&amp;Find…</source>
      <translation>查找(&amp;F)…</translation>
    </message>
    <message>
      <source>&amp;Fit in Window</source>
      <translation>适应窗口(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Format</source>
      <translation>格式(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Forward</source>
      <translation>前进(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Full Screen</source>
      <translation>全屏(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Graph</source>
      <translation>计算图(&amp;G)</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>帮助(&amp;H)</translation>
    </message>
    <message>
      <source>&amp;Infer</source>
      <translation>推断(&amp;I)</translation>
    </message>
    <message>
      <source>&amp;Infer Shapes…</source>
      <translation>推断形状(&amp;I)…</translation>
    </message>
    <message>
      <source>&amp;Keyboard Shortcuts</source>
      <translation>键盘快捷键(&amp;K)</translation>
    </message>
    <message>
      <source>&amp;Later</source>
      <translation>稍后(&amp;L)</translation>
    </message>
    <message>
      <source>&amp;Left to Right</source>
      <translation>从左到右(&amp;L)</translation>
    </message>
    <message>
      <source>&amp;Light</source>
      <translation>浅色(&amp;L)</translation>
    </message>
    <message>
      <source>&amp;Lock Panels</source>
      <translation>锁定面板(&amp;L)</translation>
    </message>
    <message>
      <source>&amp;Manual</source>
      <translation>手册(&amp;M)</translation>
    </message>
    <message>
      <source>&amp;Mouse Wheel Zooms</source>
      <translation>鼠标滚轮缩放(&amp;M)</translation>
    </message>
    <message>
      <source>&amp;Names</source>
      <translation>名称(&amp;N)</translation>
    </message>
    <message>
      <source>&amp;Next Tab</source>
      <translation>下一个标签页(&amp;N)</translation>
    </message>
    <message>
      <source>&amp;Open the Sample</source>
      <translation>打开示例(&amp;O)</translation>
    </message>
    <message>
      <source>&amp;Open…</source>
      <translation>打开(&amp;O)…</translation>
    </message>
    <message>
      <source>&amp;Part</source>
      <translation>范围(&amp;P)</translation>
    </message>
    <message>
      <source>&amp;Previous Tab</source>
      <translation>上一个标签页(&amp;P)</translation>
    </message>
    <message>
      <source>&amp;Quit</source>
      <translation>退出(&amp;Q)</translation>
    </message>
    <message>
      <source>&amp;Reset Panels</source>
      <translation>重置面板(&amp;R)</translation>
    </message>
    <message>
      <source>&amp;Restart</source>
      <translation>重新启动(&amp;R)</translation>
    </message>
    <message>
      <source>&amp;Scale</source>
      <translation>缩放(&amp;S)</translation>
    </message>
    <message>
      <source>&amp;Search Syntax</source>
      <translation>搜索语法(&amp;S)</translation>
    </message>
    <message>
      <source>&amp;Shapes</source>
      <translation>形状(&amp;S)</translation>
    </message>
    <message>
      <source>&amp;Show or Hide</source>
      <translation>显示或隐藏(&amp;S)</translation>
    </message>
    <message>
      <source>&amp;Trace Data Flow</source>
      <translation>追踪数据流(&amp;T)</translation>
    </message>
    <message>
      <source>&amp;Unfold All</source>
      <translation>全部展开(&amp;U)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>视图(&amp;V)</translation>
    </message>
    <message>
      <source>&amp;Weights</source>
      <translation>权重(&amp;W)</translation>
    </message>
    <message>
      <source>&amp;Window</source>
      <translation>窗口(&amp;W)</translation>
    </message>
    <message>
      <source>(closed)</source>
      <translation>（不可读）</translation>
    </message>
    <message>
      <source>(unnamed)</source>
      <translation>（未命名）</translation>
    </message>
    <message>
      <source>--activations needs two recordings, one for each model.</source>
      <translation>--activations 需要两份记录，每个模型一份。</translation>
    </message>
    <message>
      <source>--expand takes all, none or a number of levels.</source>
      <translation>--expand 的值应为 all、none 或层数。</translation>
    </message>
    <message>
      <source>--map takes one of: {}.</source>
      <translation>--map 的取值为以下之一：{}。</translation>
    </message>
    <message>
      <source>--scale takes a number above 0, up to 100.</source>
      <translation>--scale 的值应大于 0 且不超过 100。</translation>
    </message>
    <message>
      <source>--screenshot takes a name that ends in .png or .bmp.</source>
      <translation>--screenshot 的文件名应以 .png 或 .bmp 结尾。</translation>
    </message>
    <message>
      <source>--tolerance needs --activations.</source>
      <translation>--tolerance 需要与 --activations 一起使用。</translation>
    </message>
    <message>
      <source>--view takes simple or stored.</source>
      <translation>--view 的取值为 simple 或 stored。</translation>
    </message>
    <message>
      <source>A NaN or an infinity is in one run only.</source>
      <translation>NaN 或无穷大只出现在其中一次运行中。</translation>
    </message>
    <message>
      <source>A call of {} has fewer arguments than its graph, which is not shown.</source>
      <translation>{} 的某次调用的参数少于其计算图所需，因此未显示该计算图。</translation>
    </message>
    <message>
      <source>A click shows the stored nodes.</source>
      <translation>单击可显示存储的节点。</translation>
    </message>
    <message>
      <source>A constant in the function's formula.</source>
      <translation>函数公式中的常数。</translation>
    </message>
    <message>
      <source>A further result.</source>
      <translation>另一个结果。</translation>
    </message>
    <message>
      <source>A hint on how to compute the result.</source>
      <translation>关于如何计算结果的提示。</translation>
    </message>
    <message>
      <source>A model was read from this file, so it is not replaced.</source>
      <translation>已从该文件读取过模型，因此不会覆盖它。</translation>
    </message>
    <message>
      <source>A number as operand</source>
      <translation>以数值为操作数</translation>
    </message>
    <message>
      <source>A part cannot be cut from a list of subgraphs. Take the node that holds them.</source>
      <translation>无法从子图列表中截取一部分。请选择包含它们的节点。</translation>
    </message>
    <message>
      <source>A part of the file takes {0}; the limit is {1}.</source>
      <translation>文件的某一部分占用 {0}；上限为 {1}。</translation>
    </message>
    <message>
      <source>A part of the model that was compiled for another backend.</source>
      <translation>模型中为其他后端编译的部分。</translation>
    </message>
    <message>
      <source>A part of the tensor is not stored as the checkpoint's .metadata says.</source>
      <translation>张量的一部分未按检查点的 .metadata 所述存储。</translation>
    </message>
    <message>
      <source>A profile may take up to {}.</source>
      <translation>性能数据文件不能超过 {}。</translation>
    </message>
    <message>
      <source>A reshape that costs nothing: the next operator reads the same memory.</source>
      <translation>零开销的形状变换：下一个算子读取同一块内存。</translation>
    </message>
    <message>
      <source>A shape is not shown: it has more than {} dimensions, which is the limit.</source>
      <translation>有一个形状未显示：其维数超过了上限 {}。</translation>
    </message>
    <message>
      <source>A sigmoid made of straight pieces.</source>
      <translation>分段线性的 sigmoid。</translation>
    </message>
    <message>
      <source>A size of the weight matrix: K inputs by N outputs.</source>
      <translation>权重矩阵的大小：K 个输入、N 个输出。</translation>
    </message>
    <message>
      <source>A small number that is added to avoid dividing by zero.</source>
      <translation>为避免除以零而加上的小数值。</translation>
    </message>
    <message>
      <source>A smooth ReLU: log(1 + exp(x)).</source>
      <translation>平滑的 ReLU：log(1 + exp(x))。</translation>
    </message>
    <message>
      <source>A statistic of the input, kept for training.</source>
      <translation>为训练保留的输入统计量。</translation>
    </message>
    <message>
      <source>A tensor has a layout or an offset that ExecuTorch does not define.</source>
      <translation>某个张量的布局或偏移量在 ExecuTorch 中没有定义。</translation>
    </message>
    <message>
      <source>A tensor has more than {} dimensions, which is the limit.</source>
      <translation>某个张量的维数超过了 {} 的上限。</translation>
    </message>
    <message>
      <source>A tensor lies outside its arena, and is left out of the memory plan.</source>
      <translation>某个张量超出了所在内存池的范围，未计入内存规划。</translation>
    </message>
    <message>
      <source>A value of an unknown kind is shown as None.</source>
      <translation>某个未知种类的值显示为 None。</translation>
    </message>
    <message>
      <source>A viewer for neural-network model files. It runs nothing from a file and never uses the network.

MIT licence. Built with Qt and Graphviz.</source>
      <translation>神经网络模型文件查看器。不执行文件中的任何代码，也从不联网。

MIT 许可证。基于 Qt 和 Graphviz 构建。</translation>
    </message>
    <message>
      <source>A {0} delegate cannot be read: {1}</source>
      <translation>无法读取某个 {0} 委托：{1}</translation>
    </message>
    <message>
      <source>About netlens</source>
      <translation>关于 netlens</translation>
    </message>
    <message>
      <source>Absolute value of each element.</source>
      <translation>每个元素的绝对值。</translation>
    </message>
    <message>
      <source>Activation</source>
      <translation>激活</translation>
    </message>
    <message>
      <source>Activation function.</source>
      <translation>激活函数。</translation>
    </message>
    <message>
      <source>Activation size</source>
      <translation>激活值大小</translation>
    </message>
    <message>
      <source>Activations</source>
      <translation>激活值</translation>
    </message>
    <message>
      <source>Actual Si&amp;ze</source>
      <translation>实际大小(&amp;Z)</translation>
    </message>
    <message>
      <source>Actual Size</source>
      <translation>实际大小</translation>
    </message>
    <message>
      <source>Add the costliest nodes and modules by this profile.</source>
      <translation>根据此性能数据列出开销最大的节点和模块。</translation>
    </message>
    <message>
      <source>Added</source>
      <translation>新增</translation>
    </message>
    <message>
      <source>Added after the scaling.</source>
      <translation>在缩放之后加上。</translation>
    </message>
    <message>
      <source>Added to the input first.</source>
      <translation>先加到输入上。</translation>
    </message>
    <message>
      <source>Added to the product.</source>
      <translation>加到乘积上。</translation>
    </message>
    <message>
      <source>Adds a skip connection, and normalizes the sum over the last dimension.</source>
      <translation>加上跳跃连接，并在最后一维上对结果归一化。</translation>
    </message>
    <message>
      <source>Adds an item to the end of a list.</source>
      <translation>在列表末尾添加一项。</translation>
    </message>
    <message>
      <source>Adds element by element.</source>
      <translation>逐元素相加。</translation>
    </message>
    <message>
      <source>Adds elements at the borders.</source>
      <translation>在边缘填充元素。</translation>
    </message>
    <message>
      <source>Adds the embeddings of words, positions and segments, and normalizes the sum.</source>
      <translation>将词、位置和分段的嵌入相加，并对结果归一化。</translation>
    </message>
    <message>
      <source>Adds up the elements along dimensions.</source>
      <translation>沿指定维度求和。</translation>
    </message>
    <message>
      <source>Adds, multiplies or takes the maximum, element by element.</source>
      <translation>逐元素相加、相乘或取最大值。</translation>
    </message>
    <message>
      <source>After</source>
      <translation>之后</translation>
    </message>
    <message>
      <source>Alive at the peak</source>
      <translation>峰值时存活的值</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>所有文件</translation>
    </message>
    <message>
      <source>All items</source>
      <translation>全部条目</translation>
    </message>
    <message>
      <source>All models</source>
      <translation>所有模型</translation>
    </message>
    <message>
      <source>All zero</source>
      <translation>全为零</translation>
    </message>
    <message>
      <source>An ELU times a constant factor.</source>
      <translation>ELU 乘以一个常数因子。</translation>
    </message>
    <message>
      <source>An argument is missing.</source>
      <translation>缺少参数。</translation>
    </message>
    <message>
      <source>An input's type, such as x=float32[1,3,224,224]. Implies --infer.</source>
      <translation>输入的类型，如 x=float32[1,3,224,224]。隐含 --infer。</translation>
    </message>
    <message>
      <source>An instruction of an unknown kind is shown without its arguments.</source>
      <translation>某条未知种类的指令未显示参数。</translation>
    </message>
    <message>
      <source>An operator of the source framework, run on the AI CPU.</source>
      <translation>原始框架的算子，在 AI CPU 上运行。</translation>
    </message>
    <message>
      <source>Another call of</source>
      <translation>再次调用自</translation>
    </message>
    <message>
      <source>Applies this logical operation element by element.</source>
      <translation>逐元素应用此逻辑运算。</translation>
    </message>
    <message>
      <source>Applies this logical operation to the bits of each element.</source>
      <translation>对每个元素的各个位应用此逻辑运算。</translation>
    </message>
    <message>
      <source>Applies this trigonometric or hyperbolic function to each element.</source>
      <translation>对每个元素应用此三角函数或双曲函数。</translation>
    </message>
    <message>
      <source>Approximates GELU as x times the sigmoid of alpha times x.</source>
      <translation>用 x 乘以 alpha 与 x 之积的 sigmoid 来近似 GELU。</translation>
    </message>
    <message>
      <source>Arena</source>
      <translation>内存池</translation>
    </message>
    <message>
      <source>Arena {0} (cuda:{1})</source>
      <translation>内存池 {0}（cuda:{1}）</translation>
    </message>
    <message>
      <source>Arena {}</source>
      <translation>内存池 {}</translation>
    </message>
    <message>
      <source>Argument types of {}</source>
      <translation>{} 的参数类型</translation>
    </message>
    <message>
      <source>Arguments of the unknown kind {} are shown as they are stored.</source>
      <translation>未知种类 {} 的参数按存储原样显示。</translation>
    </message>
    <message>
      <source>Arithmetic</source>
      <translation>算术运算</translation>
    </message>
    <message>
      <source>Arrays are nested more than {} deep, which is the limit.</source>
      <translation>数组嵌套超过 {} 层，已达上限。</translation>
    </message>
    <message>
      <source>As stored</source>
      <translation>原始值</translation>
    </message>
    <message>
      <source>As the &amp;System</source>
      <translation>跟随系统(&amp;S)</translation>
    </message>
    <message>
      <source>Ascend graph dump</source>
      <translation>昇腾 dump 图</translation>
    </message>
    <message>
      <source>Ascend offline model</source>
      <translation>昇腾离线模型</translation>
    </message>
    <message>
      <source>At most {} values can be copied; save the tensor instead.</source>
      <translation>最多只能复制 {} 个值；请改为保存张量。</translation>
    </message>
    <message>
      <source>Attention</source>
      <translation>注意力</translation>
    </message>
    <message>
      <source>Attribute types</source>
      <translation>属性类型</translation>
    </message>
    <message>
      <source>Attributes</source>
      <translation>属性</translation>
    </message>
    <message>
      <source>Attributes of %1</source>
      <translation>%1 的属性</translation>
    </message>
    <message>
      <source>Attributes that could not be compared in full: {}.</source>
      <translation>无法完整比较的属性：{}。</translation>
    </message>
    <message>
      <source>Author</source>
      <translation>作者</translation>
    </message>
    <message>
      <source>Averages each channel over the whole image.</source>
      <translation>对每个通道在整幅图像上求平均。</translation>
    </message>
    <message>
      <source>Averages each window.</source>
      <translation>对每个窗口求平均。</translation>
    </message>
    <message>
      <source>Averages the elements along dimensions.</source>
      <translation>沿指定维度求平均。</translation>
    </message>
    <message>
      <source>Averages the operands element by element.</source>
      <translation>逐元素求各操作数的平均值。</translation>
    </message>
    <message>
      <source>Averages windows chosen to give the output size.</source>
      <translation>按输出尺寸自适应地划分窗口并求平均。</translation>
    </message>
    <message>
      <source>Axis</source>
      <translation>轴</translation>
    </message>
    <message>
      <source>Backend</source>
      <translation>后端</translation>
    </message>
    <message>
      <source>Backends</source>
      <translation>后端</translation>
    </message>
    <message>
      <source>Batch size</source>
      <translation>批大小</translation>
    </message>
    <message>
      <source>Before</source>
      <translation>之前</translation>
    </message>
    <message>
      <source>Beyond float16</source>
      <translation>超出 float16</translation>
    </message>
    <message>
      <source>Big-endian blocks of type {} have no defined layout, so their values are not shown.</source>
      <translation>{} 类型的大端块没有确定的布局，因此不显示其值。</translation>
    </message>
    <message>
      <source>Bits</source>
      <translation>位数</translation>
    </message>
    <message>
      <source>Bits per weight</source>
      <translation>每权重位数</translation>
    </message>
    <message>
      <source>Bookkeeping</source>
      <translation>辅助操作</translation>
    </message>
    <message>
      <source>Buffer or constant</source>
      <translation>缓冲区或常量</translation>
    </message>
    <message>
      <source>Buffers</source>
      <translation>缓冲区</translation>
    </message>
    <message>
      <source>By type</source>
      <translation>按类型</translation>
    </message>
    <message>
      <source>Bytecode</source>
      <translation>字节码</translation>
    </message>
    <message>
      <source>Bytecode version</source>
      <translation>字节码版本</translation>
    </message>
    <message>
      <source>Bytes</source>
      <translation>字节数</translation>
    </message>
    <message>
      <source>CSV tables (*.csv)</source>
      <translation>CSV 表格 (*.csv)</translation>
    </message>
    <message>
      <source>Calculates with sizes or other plain numbers.</source>
      <translation>对大小或其他普通数值进行计算。</translation>
    </message>
    <message>
      <source>Calibrated range</source>
      <translation>校准范围</translation>
    </message>
    <message>
      <source>Calls</source>
      <translation>调用次数</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Cancelled.</source>
      <translation>已取消。</translation>
    </message>
    <message>
      <source>Carries a value into a loop, out of it, or on to its next turn.</source>
      <translation>将值传入循环、传出循环或传给下一轮。</translation>
    </message>
    <message>
      <source>Category</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>Change</source>
      <translation>变化</translation>
    </message>
    <message>
      <source>Changed</source>
      <translation>更改</translation>
    </message>
    <message>
      <source>Changed buffers</source>
      <translation>被修改的缓冲区</translation>
    </message>
    <message>
      <source>Changed inputs</source>
      <translation>被修改的输入</translation>
    </message>
    <message>
      <source>Changed parameters</source>
      <translation>被修改的参数</translation>
    </message>
    <message>
      <source>Changes an attribute of an object.</source>
      <translation>修改对象的属性。</translation>
    </message>
    <message>
      <source>Changes the element type, which quantizes or dequantizes.</source>
      <translation>改变元素类型，即量化或反量化。</translation>
    </message>
    <message>
      <source>Changes the sign of each element.</source>
      <translation>对每个元素取相反数。</translation>
    </message>
    <message>
      <source>Check all</source>
      <translation>全部检查</translation>
    </message>
    <message>
      <source>Checks a condition at run time.</source>
      <translation>在运行时检查条件。</translation>
    </message>
    <message>
      <source>Chip</source>
      <translation>芯片</translation>
    </message>
    <message>
      <source>Choose a file…</source>
      <translation>选择文件…</translation>
    </message>
    <message>
      <source>Chooses among the variants of the operation.</source>
      <translation>选择该运算的变体。</translation>
    </message>
    <message>
      <source>Class</source>
      <translation>类</translation>
    </message>
    <message>
      <source>Clears memory that another operator adds into.</source>
      <translation>将供其他算子累加的内存清零。</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Code</source>
      <translation>代码</translation>
    </message>
    <message>
      <source>Code outside the graph</source>
      <translation>图之外的代码</translation>
    </message>
    <message>
      <source>Colour by</source>
      <translation>着色依据</translation>
    </message>
    <message>
      <source>Colour by a profiler's times, or by your own numbers from a CSV or JSON file</source>
      <translation>按性能分析器的耗时，或按 CSV、JSON 文件中的自定义数值着色</translation>
    </message>
    <message>
      <source>Colour by: %1</source>
      <translation>着色依据：%1</translation>
    </message>
    <message>
      <source>Column</source>
      <translation>列</translation>
    </message>
    <message>
      <source>Column %1</source>
      <translation>第 %1 列</translation>
    </message>
    <message>
      <source>Column of the profile</source>
      <translation>性能数据的列</translation>
    </message>
    <message>
      <source>Column spread</source>
      <translation>列范围比</translation>
    </message>
    <message>
      <source>Columns</source>
      <translation>列</translation>
    </message>
    <message>
      <source>Combines the elements along some axes.</source>
      <translation>沿若干轴对元素归约。</translation>
    </message>
    <message>
      <source>Command</source>
      <translation>命令</translation>
    </message>
    <message>
      <source>Command line</source>
      <translation>命令行</translation>
    </message>
    <message>
      <source>Commands</source>
      <translation>命令</translation>
    </message>
    <message>
      <source>Compare &amp;With…</source>
      <translation>比较(&amp;W)…</translation>
    </message>
    <message>
      <source>Compare With</source>
      <translation>选择要比较的模型</translation>
    </message>
    <message>
      <source>Compare a recording of each model, and find the first divergence.</source>
      <translation>比较两个模型各自的记录，并找出首个偏差。</translation>
    </message>
    <message>
      <source>Compare the stored nodes, whatever the formats and exporters.</source>
      <translation>比较存储的节点，无论格式和导出器为何。</translation>
    </message>
    <message>
      <source>Compare two models.</source>
      <translation>比较两个模型。</translation>
    </message>
    <message>
      <source>Compare what the graphs compute, even if one exporter wrote both.</source>
      <translation>比较计算图所计算的内容，即使两者出自同一导出器。</translation>
    </message>
    <message>
      <source>Compared at the sizes {}.</source>
      <translation>比较时使用的大小：{}。</translation>
    </message>
    <message>
      <source>Compares element by element.</source>
      <translation>逐元素比较。</translation>
    </message>
    <message>
      <source>Comparing</source>
      <translation>正在比较</translation>
    </message>
    <message>
      <source>Compiled code</source>
      <translation>编译后的代码</translation>
    </message>
    <message>
      <source>Compiled data</source>
      <translation>编译后的数据</translation>
    </message>
    <message>
      <source>Compiled files</source>
      <translation>编译产物</translation>
    </message>
    <message>
      <source>Compiled size</source>
      <translation>编译后大小</translation>
    </message>
    <message>
      <source>Compiler version</source>
      <translation>编译器版本</translation>
    </message>
    <message>
      <source>Component {} is not shown: its folder has no safetensors weights.</source>
      <translation>未显示组件 {}：其文件夹中没有 safetensors 权重。</translation>
    </message>
    <message>
      <source>Constant methods</source>
      <translation>常量方法</translation>
    </message>
    <message>
      <source>Constant weight</source>
      <translation>权重为常量</translation>
    </message>
    <message>
      <source>Constants</source>
      <translation>常量</translation>
    </message>
    <message>
      <source>Consumer</source>
      <translation>消费者</translation>
    </message>
    <message>
      <source>Consumers</source>
      <translation>消费者</translation>
    </message>
    <message>
      <source>Content</source>
      <translation>内容</translation>
    </message>
    <message>
      <source>Contents</source>
      <translation>内容</translation>
    </message>
    <message>
      <source>Context binary</source>
      <translation>上下文二进制</translation>
    </message>
    <message>
      <source>Continues at another instruction if the condition is false.</source>
      <translation>条件为假时跳转到另一条指令。</translation>
    </message>
    <message>
      <source>Control edge</source>
      <translation>控制边</translation>
    </message>
    <message>
      <source>Control flow</source>
      <translation>控制流</translation>
    </message>
    <message>
      <source>Conversions</source>
      <translation>转换</translation>
    </message>
    <message>
      <source>Converts between memory layouts.</source>
      <translation>转换内存布局。</translation>
    </message>
    <message>
      <source>Converts between plain numbers and tensors of one element.</source>
      <translation>在普通数值与单元素张量之间转换。</translation>
    </message>
    <message>
      <source>Converts to another data type.</source>
      <translation>转换为另一种数据类型。</translation>
    </message>
    <message>
      <source>Converts to another element type, device or memory order.</source>
      <translation>转换元素类型、设备或内存顺序。</translation>
    </message>
    <message>
      <source>Convolution block</source>
      <translation>卷积块</translation>
    </message>
    <message>
      <source>Convolution followed by ReLU.</source>
      <translation>卷积后接 ReLU。</translation>
    </message>
    <message>
      <source>Convolution followed by an activation function.</source>
      <translation>卷积后接激活函数。</translation>
    </message>
    <message>
      <source>Convolution of quantized tensors.</source>
      <translation>量化张量的卷积。</translation>
    </message>
    <message>
      <source>Convolves each channel with a filter of its own.</source>
      <translation>每个通道用各自的卷积核做卷积。</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
    <message>
      <source>Copy &amp;All</source>
      <translation>全部复制(&amp;A)</translation>
    </message>
    <message>
      <source>Copy &amp;Name</source>
      <translation>复制名称(&amp;N)</translation>
    </message>
    <message>
      <source>Copy as &amp;Image</source>
      <translation>复制为图片(&amp;I)</translation>
    </message>
    <message>
      <source>Copy file and line</source>
      <translation>复制文件和行号</translation>
    </message>
    <message>
      <source>Copy the selected values</source>
      <translation>复制所选的值</translation>
    </message>
    <message>
      <source>Cosine</source>
      <translation>余弦相似度</translation>
    </message>
    <message>
      <source>Cosine of each element.</source>
      <translation>每个元素的余弦。</translation>
    </message>
    <message>
      <source>Cost</source>
      <translation>开销</translation>
    </message>
    <message>
      <source>Cost of the part that is shown</source>
      <translation>所显示部分的开销</translation>
    </message>
    <message>
      <source>Costliest modules</source>
      <translation>开销最大的模块</translation>
    </message>
    <message>
      <source>Costliest nodes</source>
      <translation>开销最大的节点</translation>
    </message>
    <message>
      <source>Costs</source>
      <translation>开销</translation>
    </message>
    <message>
      <source>Count</source>
      <translation>数量</translation>
    </message>
    <message>
      <source>Counts a tensor's elements.</source>
      <translation>统计张量的元素个数。</translation>
    </message>
    <message>
      <source>Counts the items of a list, or a tensor's first dimension.</source>
      <translation>统计列表的项数或张量第一维的大小。</translation>
    </message>
    <message>
      <source>Counts the tensors in a list.</source>
      <translation>统计列表中的张量个数。</translation>
    </message>
    <message>
      <source>Crops, converts and normalizes an image in hardware.</source>
      <translation>在硬件中对图像进行抠图、色域转换和归一化。</translation>
    </message>
    <message>
      <source>Custom objects</source>
      <translation>自定义对象</translation>
    </message>
    <message>
      <source>Cuts a tensor into pieces along a dimension.</source>
      <translation>沿某个维度将张量切分为多块。</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>深色</translation>
    </message>
    <message>
      <source>Data type</source>
      <translation>数据类型</translation>
    </message>
    <message>
      <source>Dead channels</source>
      <translation>失效通道</translation>
    </message>
    <message>
      <source>Declared inputs</source>
      <translation>声明的输入</translation>
    </message>
    <message>
      <source>Declared outputs</source>
      <translation>声明的输出</translation>
    </message>
    <message>
      <source>Default</source>
      <translation>默认值</translation>
    </message>
    <message>
      <source>Delegate</source>
      <translation>委托</translation>
    </message>
    <message>
      <source>Delegation</source>
      <translation>委托情况</translation>
    </message>
    <message>
      <source>Depth %1</source>
      <translation>第 %1 层</translation>
    </message>
    <message>
      <source>Dequantized</source>
      <translation>反量化</translation>
    </message>
    <message>
      <source>Describe a model.</source>
      <translation>显示模型概况。</translation>
    </message>
    <message>
      <source>Description</source>
      <translation>说明</translation>
    </message>
    <message>
      <source>Device</source>
      <translation>设备</translation>
    </message>
    <message>
      <source>Dialect</source>
      <translation>方言</translation>
    </message>
    <message>
      <source>Difference</source>
      <translation>差异</translation>
    </message>
    <message>
      <source>Differences</source>
      <translation>差异</translation>
    </message>
    <message>
      <source>Dilation</source>
      <translation>膨胀率</translation>
    </message>
    <message>
      <source>Discrete Fourier transform along a dimension.</source>
      <translation>沿某一维的离散傅里叶变换。</translation>
    </message>
    <message>
      <source>Divides and rounds down.</source>
      <translation>相除后向下取整。</translation>
    </message>
    <message>
      <source>Divides by the norm along a dimension.</source>
      <translation>除以沿某一维的范数。</translation>
    </message>
    <message>
      <source>Divides by the root mean square of the last dimensions, then scales.</source>
      <translation>除以最后几个维度的均方根，再缩放。</translation>
    </message>
    <message>
      <source>Divides each element by a power of the summed squares in the neighbouring channels.</source>
      <translation>将每个元素除以相邻通道平方和的幂。</translation>
    </message>
    <message>
      <source>Divides element by element.</source>
      <translation>逐元素相除。</translation>
    </message>
    <message>
      <source>Divides the sum in place of the window's size.</source>
      <translation>代替窗口大小作为除数。</translation>
    </message>
    <message>
      <source>Documentation at %1</source>
      <translation>%1 上的文档</translation>
    </message>
    <message>
      <source>Domain</source>
      <translation>域</translation>
    </message>
    <message>
      <source>Draw one measure of the weights by layer and kind: {}.</source>
      <translation>按层和种类绘制权重的一项指标：{}。</translation>
    </message>
    <message>
      <source>Draw the model as its author would, or each node as it is stored.</source>
      <translation>按模型作者的画法绘制，或按存储的原样绘制每个节点。</translation>
    </message>
    <message>
      <source>Drop model files here</source>
      <translation>将模型文件拖放到此处</translation>
    </message>
    <message>
      <source>Dropout</source>
      <translation>Dropout</translation>
    </message>
    <message>
      <source>Effect tokens</source>
      <translation>副作用令牌</translation>
    </message>
    <message>
      <source>Elements</source>
      <translation>元素数</translation>
    </message>
    <message>
      <source>Elements of type “{}” cannot be read as numbers.</source>
      <translation>“{}”类型的元素无法作为数值读取。</translation>
    </message>
    <message>
      <source>Embedding</source>
      <translation>嵌入</translation>
    </message>
    <message>
      <source>End at these values, instead of the model's outputs.</source>
      <translation>到这些值结束，而不是到模型的输出结束。</translation>
    </message>
    <message>
      <source>Engine</source>
      <translation>引擎</translation>
    </message>
    <message>
      <source>Error after</source>
      <translation>之后的误差</translation>
    </message>
    <message>
      <source>Error before</source>
      <translation>之前的误差</translation>
    </message>
    <message>
      <source>Error between runs</source>
      <translation>两次运行的误差</translation>
    </message>
    <message>
      <source>Error in order of execution</source>
      <translation>按执行顺序排列的误差</translation>
    </message>
    <message>
      <source>Estimated</source>
      <translation>估计值</translation>
    </message>
    <message>
      <source>Estimated from lifetimes, since the file has no plan. Alive at the peak:</source>
      <translation>文件中没有内存规划，此为按生命周期所作的估算。峰值时存活的值：</translation>
    </message>
    <message>
      <source>Estimated peak: {}</source>
      <translation>估算峰值：{}</translation>
    </message>
    <message>
      <source>Example inputs</source>
      <translation>示例输入</translation>
    </message>
    <message>
      <source>ExecuTorch bundled program</source>
      <translation>ExecuTorch 捆绑程序</translation>
    </message>
    <message>
      <source>ExecuTorch data</source>
      <translation>ExecuTorch 数据</translation>
    </message>
    <message>
      <source>ExecuTorch program</source>
      <translation>ExecuTorch 程序</translation>
    </message>
    <message>
      <source>Execution steps</source>
      <translation>执行步骤</translation>
    </message>
    <message>
      <source>Expected outputs</source>
      <translation>预期输出</translation>
    </message>
    <message>
      <source>Exponential of each element.</source>
      <translation>每个元素的指数。</translation>
    </message>
    <message>
      <source>Export</source>
      <translation>导出</translation>
    </message>
    <message>
      <source>Export as &amp;SVG…</source>
      <translation>导出为 SVG(&amp;S)…</translation>
    </message>
    <message>
      <source>Exporting</source>
      <translation>正在导出</translation>
    </message>
    <message>
      <source>Expression</source>
      <translation>表达式</translation>
    </message>
    <message>
      <source>External modules</source>
      <translation>外部模块</translation>
    </message>
    <message>
      <source>External weights</source>
      <translation>外部权重</translation>
    </message>
    <message>
      <source>External weights are missing, since no .ptd file beside the program holds them ({0} in all): {1}</source>
      <translation>缺少外部权重，同一目录下的 .ptd 文件均不包含它们（共 {0} 个）：{1}</translation>
    </message>
    <message>
      <source>Extra files</source>
      <translation>附加文件</translation>
    </message>
    <message>
      <source>Extra size at the end of each axis of the result.</source>
      <translation>结果每个轴末尾额外增加的大小。</translation>
    </message>
    <message>
      <source>FLOPs</source>
      <translation>FLOPs</translation>
    </message>
    <message>
      <source>Files</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>Filter by name, type or shape</source>
      <translation>按名称、类型或形状筛选</translation>
    </message>
    <message>
      <source>Find &amp;Next</source>
      <translation>查找下一个(&amp;N)</translation>
    </message>
    <message>
      <source>Find &amp;Previous</source>
      <translation>查找上一个(&amp;P)</translation>
    </message>
    <message>
      <source>Find this line's nodes</source>
      <translation>查找此行生成的节点</translation>
    </message>
    <message>
      <source>Finite</source>
      <translation>有限值</translation>
    </message>
    <message>
      <source>First NaN</source>
      <translation>首个 NaN</translation>
    </message>
    <message>
      <source>First divergence: {}.</source>
      <translation>首个偏差：{}。</translation>
    </message>
    <message>
      <source>First items</source>
      <translation>开头的条目</translation>
    </message>
    <message>
      <source>First values</source>
      <translation>前几个值</translation>
    </message>
    <message>
      <source>Fixed sizes</source>
      <translation>尺寸固定</translation>
    </message>
    <message>
      <source>Float islands</source>
      <translation>浮点孤岛</translation>
    </message>
    <message>
      <source>Fold &amp;All</source>
      <translation>全部折叠(&amp;A)</translation>
    </message>
    <message>
      <source>Fold or Unfold &amp;Group</source>
      <translation>折叠或展开分组(&amp;G)</translation>
    </message>
    <message>
      <source>Fold or unfold</source>
      <translation>折叠或展开</translation>
    </message>
    <message>
      <source>Fold to an &amp;Overview</source>
      <translation>折叠为概览(&amp;O)</translation>
    </message>
    <message>
      <source>Following the model's code takes more than {} steps, which is the limit.</source>
      <translation>解析模型代码超过了 {} 步的上限。</translation>
    </message>
    <message>
      <source>For each dimension of the result, the input's that it is.</source>
      <translation>结果的每一维对应输入的哪一维。</translation>
    </message>
    <message>
      <source>Format</source>
      <translation>格式</translation>
    </message>
    <message>
      <source>Format version</source>
      <translation>格式版本</translation>
    </message>
    <message>
      <source>Fourier transform of each window of a signal.</source>
      <translation>对信号的每个窗口做傅里叶变换。</translation>
    </message>
    <message>
      <source>From %1 (faint) to %2 (strong)</source>
      <translation>从 %1（浅）到 %2（深）</translation>
    </message>
    <message>
      <source>From {0} in {1}</source>
      <translation>来自 {1} 中的 {0}</translation>
    </message>
    <message>
      <source>From {}</source>
      <translation>来自 {}</translation>
    </message>
    <message>
      <source>Fully connected layer followed by ReLU.</source>
      <translation>全连接层后接 ReLU。</translation>
    </message>
    <message>
      <source>Fully connected layer: the input times the transposed weight, plus the bias.</source>
      <translation>全连接层：输入乘以权重的转置，再加上偏置。</translation>
    </message>
    <message>
      <source>Function</source>
      <translation>函数</translation>
    </message>
    <message>
      <source>Further warnings: {}</source>
      <translation>其他警告：{}</translation>
    </message>
    <message>
      <source>Fused activation</source>
      <translation>融合的激活函数</translation>
    </message>
    <message>
      <source>Fused from</source>
      <translation>融合自</translation>
    </message>
    <message>
      <source>Fusion pass</source>
      <translation>融合规则</translation>
    </message>
    <message>
      <source>Fusions</source>
      <translation>融合</translation>
    </message>
    <message>
      <source>GGUF version {}</source>
      <translation>GGUF 版本 {}</translation>
    </message>
    <message>
      <source>GGUF version {}, big-endian</source>
      <translation>GGUF 版本 {}，大端序</translation>
    </message>
    <message>
      <source>Gated recurrent unit: a recurrent layer with reset and update gates.</source>
      <translation>门控循环单元：带重置门和更新门的循环层。</translation>
    </message>
    <message>
      <source>Give -o and a name that ends in .svg, .png, .pdf, .dot or .json.</source>
      <translation>请用 -o 指定以 .svg、.png、.pdf、.dot 或 .json 结尾的文件名。</translation>
    </message>
    <message>
      <source>Give -o and the name of the file to write.</source>
      <translation>请给出 -o 和要写入的文件名。</translation>
    </message>
    <message>
      <source>Give each input's type, such as float32[1,3,224,224]. A size may be a name, a formula or “?”. For an input that is not a tensor, give a number, true, false or none.</source>
      <translation>请给出每个输入的类型，如 float32[1,3,224,224]。维度可以是名称、算式或“?”。非张量输入请填写数值、true、false 或 none。</translation>
    </message>
    <message>
      <source>Give either --group, or --from and --to.</source>
      <translation>请给出 --group，或者给出 --from 和 --to。</translation>
    </message>
    <message>
      <source>Give only one of --dequantize, --real and --imaginary.</source>
      <translation>--dequantize、--real 和 --imaginary 只能指定一个。</translation>
    </message>
    <message>
      <source>Give only one of --lifted and --stored.</source>
      <translation>--lifted 和 --stored 只能指定一个。</translation>
    </message>
    <message>
      <source>Give only one of --map and --json.</source>
      <translation>--map 和 --json 只能指定一个。</translation>
    </message>
    <message>
      <source>Gives -1, 0 or 1 by the sign of each element.</source>
      <translation>按每个元素的符号给出 -1、0 或 1。</translation>
    </message>
    <message>
      <source>Gives 1 for the largest element along a dimension, and 0 for the others.</source>
      <translation>沿某一维的最大元素取 1，其余取 0。</translation>
    </message>
    <message>
      <source>Gives a value that is stored in the model.</source>
      <translation>给出存储在模型中的值。</translation>
    </message>
    <message>
      <source>Gives indices</source>
      <translation>输出索引</translation>
    </message>
    <message>
      <source>Gives the index of the largest element.</source>
      <translation>返回最大元素的索引。</translation>
    </message>
    <message>
      <source>Gives the index of the smallest element.</source>
      <translation>给出最小元素的索引。</translation>
    </message>
    <message>
      <source>Gives the indices of the elements that are not zero.</source>
      <translation>给出非零元素的索引。</translation>
    </message>
    <message>
      <source>Gives the k largest or smallest elements and their indices.</source>
      <translation>返回最大或最小的 k 个元素及其索引。</translation>
    </message>
    <message>
      <source>Go to First Di&amp;vergence</source>
      <translation>转到首个偏差(&amp;V)</translation>
    </message>
    <message>
      <source>Go to First Divergence</source>
      <translation>转到首个偏差</translation>
    </message>
    <message>
      <source>Go to First NaN</source>
      <translation>转到首个 NaN</translation>
    </message>
    <message>
      <source>Go to a producer or a consumer</source>
      <translation>转到上游或下游节点</translation>
    </message>
    <message>
      <source>Go to the &amp;Graph</source>
      <translation>转到计算图(&amp;G)</translation>
    </message>
    <message>
      <source>Go to the box beside</source>
      <translation>转到旁边的方框</translation>
    </message>
    <message>
      <source>Go to the group around</source>
      <translation>转到外层分组</translation>
    </message>
    <message>
      <source>Goes into the softmax together with the scores.</source>
      <translation>与得分一起进入 softmax。</translation>
    </message>
    <message>
      <source>Gradients of inputs</source>
      <translation>输入的梯度</translation>
    </message>
    <message>
      <source>Gradients of parameters</source>
      <translation>参数的梯度</translation>
    </message>
    <message>
      <source>Graph</source>
      <translation>计算图</translation>
    </message>
    <message>
      <source>Graph attributes</source>
      <translation>计算图属性</translation>
    </message>
    <message>
      <source>Graph input</source>
      <translation>图输入</translation>
    </message>
    <message>
      <source>Graph output</source>
      <translation>图输出</translation>
    </message>
    <message>
      <source>Graph {}</source>
      <translation>计算图 {}</translation>
    </message>
    <message>
      <source>Graphs</source>
      <translation>计算图</translation>
    </message>
    <message>
      <source>Graphviz DOT</source>
      <translation>Graphviz DOT</translation>
    </message>
    <message>
      <source>Green is within the tolerance.</source>
      <translation>绿色表示在容差之内。</translation>
    </message>
    <message>
      <source>Grouped</source>
      <translation>分组</translation>
    </message>
    <message>
      <source>Groups</source>
      <translation>分组</translation>
    </message>
    <message>
      <source>Guards</source>
      <translation>守卫条件</translation>
    </message>
    <message>
      <source>Guessed edge</source>
      <translation>推测的边</translation>
    </message>
    <message>
      <source>Guessed edge: the file does not say that it is there.</source>
      <translation>推测的边：文件并未说明它存在。</translation>
    </message>
    <message>
      <source>Hands a value over as an output of the model.</source>
      <translation>将一个值作为模型的输出交出。</translation>
    </message>
    <message>
      <source>Health</source>
      <translation>健康状况</translation>
    </message>
    <message>
      <source>Heat map</source>
      <translation>热力图</translation>
    </message>
    <message>
      <source>HiAI offline model</source>
      <translation>HiAI 离线模型</translation>
    </message>
    <message>
      <source>Highest bar: %1</source>
      <translation>最高频数：%1</translation>
    </message>
    <message>
      <source>Histogram</source>
      <translation>直方图</translation>
    </message>
    <message>
      <source>How a new element is combined with the one that is there.</source>
      <translation>新元素与已有元素的合并方式。</translation>
    </message>
    <message>
      <source>How far back a position sees.</source>
      <translation>每个位置能向前看多远。</translation>
    </message>
    <message>
      <source>How far the window moves at each step.</source>
      <translation>窗口每步移动的距离。</translation>
    </message>
    <message>
      <source>How it rounds.</source>
      <translation>舍入方式。</translation>
    </message>
    <message>
      <source>How many elements are added at the borders.</source>
      <translation>在边界添加的元素个数。</translation>
    </message>
    <message>
      <source>How many elements are added: at the start of each axis, then at the end of each.</source>
      <translation>添加的元素个数：先是各轴的开头，再是各轴的末尾。</translation>
    </message>
    <message>
      <source>How many features of a head are rotated; 0 means all.</source>
      <translation>每个头中被旋转的特征数；0 表示全部。</translation>
    </message>
    <message>
      <source>How many of the inputs are sliced.</source>
      <translation>被切片的输入个数。</translation>
    </message>
    <message>
      <source>How many to keep.</source>
      <translation>保留的个数。</translation>
    </message>
    <message>
      <source>How often it repeats along each dimension.</source>
      <translation>沿每一维重复的次数。</translation>
    </message>
    <message>
      <source>How positions in the result map to positions in the input.</source>
      <translation>结果中的位置如何映射到输入中的位置。</translation>
    </message>
    <message>
      <source>How the coordinates of a box are given.</source>
      <translation>框坐标的表示方式。</translation>
    </message>
    <message>
      <source>How values between the elements are worked out.</source>
      <translation>元素之间取值的计算方式。</translation>
    </message>
    <message>
      <source>IR version</source>
      <translation>IR 版本</translation>
    </message>
    <message>
      <source>Images seen</source>
      <translation>已训练图像数</translation>
    </message>
    <message>
      <source>Imaginary part</source>
      <translation>虚部</translation>
    </message>
    <message>
      <source>In the graph</source>
      <translation>在计算图中</translation>
    </message>
    <message>
      <source>In the profile, but not on the graph</source>
      <translation>在性能数据中但不在计算图中</translation>
    </message>
    <message>
      <source>Index</source>
      <translation>索引</translation>
    </message>
    <message>
      <source>Index along dimension %1</source>
      <translation>维度 %1 上的索引</translation>
    </message>
    <message>
      <source>Infer Shapes</source>
      <translation>推断形状</translation>
    </message>
    <message>
      <source>Inferring shapes</source>
      <translation>正在推断形状</translation>
    </message>
    <message>
      <source>Infinity</source>
      <translation>无穷大</translation>
    </message>
    <message>
      <source>Initializer</source>
      <translation>初始化器</translation>
    </message>
    <message>
      <source>Input</source>
      <translation>输入</translation>
    </message>
    <message>
      <source>Input or state</source>
      <translation>输入或状态</translation>
    </message>
    <message>
      <source>Input structure</source>
      <translation>输入结构</translation>
    </message>
    <message>
      <source>Input type</source>
      <translation>输入类型</translation>
    </message>
    <message>
      <source>Inputs</source>
      <translation>输入</translation>
    </message>
    <message>
      <source>Inserts a dimension of size 1.</source>
      <translation>插入一个大小为 1 的维度。</translation>
    </message>
    <message>
      <source>Instruction</source>
      <translation>指令</translation>
    </message>
    <message>
      <source>Instruction %1</source>
      <translation>指令 %1</translation>
    </message>
    <message>
      <source>Interleaves groups of channels.</source>
      <translation>交错排列各组通道。</translation>
    </message>
    <message>
      <source>Internals</source>
      <translation>内部信息</translation>
    </message>
    <message>
      <source>It cannot be told whether the models are the same.</source>
      <translation>无法判断两个模型是否相同。</translation>
    </message>
    <message>
      <source>It is not clear which file belongs here. None is used until you choose one.</source>
      <translation>无法确定应使用哪个文件。在您选择之前不会使用任何文件。</translation>
    </message>
    <message>
      <source>It is not file {0} of {1} of a split model.</source>
      <translation>它不是拆分模型的第 {0} 个文件（共 {1} 个）。</translation>
    </message>
    <message>
      <source>It is not in the model's folder.</source>
      <translation>它不在模型所在的文件夹中。</translation>
    </message>
    <message>
      <source>It is not known how much the layer {} stores, so the weights from there on are not shown.</source>
      <translation>无法得知层 {} 存储了多少数据，因此不显示从该层起的权重。</translation>
    </message>
    <message>
      <source>It is not known which elements of the two weights correspond.</source>
      <translation>无法确定两个权重的元素如何对应。</translation>
    </message>
    <message>
      <source>It is not stored as the checkpoint's .metadata says.</source>
      <translation>它未按检查点的 .metadata 所述存储。</translation>
    </message>
    <message>
      <source>Its dotted edges are guessed: the file does not say that they are there.</source>
      <translation>它的点线边是推测的：文件并未说明它们存在。</translation>
    </message>
    <message>
      <source>Its edges are guessed.</source>
      <translation>它的边是推测的。</translation>
    </message>
    <message>
      <source>Its edges are guessed: the file does not say which values it reads and which it writes.</source>
      <translation>它的边是推测的：文件未说明它读取哪些值、写入哪些值。</translation>
    </message>
    <message>
      <source>Its sizes depend on values that netlens cannot work out from the file.</source>
      <translation>其维度取决于 netlens 无法从文件中算出的值。</translation>
    </message>
    <message>
      <source>Its sizes depend on which branch runs, or on the number of rounds.</source>
      <translation>其维度取决于运行哪个分支或循环的次数。</translation>
    </message>
    <message>
      <source>JSON geometry</source>
      <translation>JSON 几何数据</translation>
    </message>
    <message>
      <source>Joins tensors along a new dimension.</source>
      <translation>沿新维度堆叠张量。</translation>
    </message>
    <message>
      <source>Joins tensors along an existing dimension.</source>
      <translation>沿已有维度拼接张量。</translation>
    </message>
    <message>
      <source>Keeps one triangle of each matrix, and zeroes the rest.</source>
      <translation>保留每个矩阵的一个三角部分，其余置零。</translation>
    </message>
    <message>
      <source>Keeps positive elements and bends negative ones exponentially toward -alpha.</source>
      <translation>正元素保持不变，负元素按指数趋近于 -alpha。</translation>
    </message>
    <message>
      <source>Keeps the best boxes, and drops those that overlap a better one.</source>
      <translation>保留最好的框，丢弃与更好的框重叠的框。</translation>
    </message>
    <message>
      <source>Keras weights, or other HDF5 data</source>
      <translation>Keras 权重或其他 HDF5 数据</translation>
    </message>
    <message>
      <source>Kernel</source>
      <translation>核函数</translation>
    </message>
    <message>
      <source>Kernel size</source>
      <translation>核大小</translation>
    </message>
    <message>
      <source>Key</source>
      <translation>键</translation>
    </message>
    <message>
      <source>Keyboard Shortcuts</source>
      <translation>键盘快捷键</translation>
    </message>
    <message>
      <source>Keys</source>
      <translation>按键</translation>
    </message>
    <message>
      <source>Labels</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>Lan&amp;guage</source>
      <translation>语言 / Language(&amp;G)</translation>
    </message>
    <message>
      <source>Largest difference</source>
      <translation>最大差值</translation>
    </message>
    <message>
      <source>Layer</source>
      <translation>层</translation>
    </message>
    <message>
      <source>Laying out</source>
      <translation>正在布局</translation>
    </message>
    <message>
      <source>Layout</source>
      <translation>布局</translation>
    </message>
    <message>
      <source>Leave out the background.</source>
      <translation>不绘制背景。</translation>
    </message>
    <message>
      <source>Left</source>
      <translation>左侧</translation>
    </message>
    <message>
      <source>Legend</source>
      <translation>图例</translation>
    </message>
    <message>
      <source>Length</source>
      <translation>长度</translation>
    </message>
    <message>
      <source>Licence</source>
      <translation>许可证</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>浅色</translation>
    </message>
    <message>
      <source>Limits each element to a range.</source>
      <translation>将每个元素截断到指定范围内。</translation>
    </message>
    <message>
      <source>Limits each element to the range from 0 to 6.</source>
      <translation>将每个元素截断到 0 到 6 之间。</translation>
    </message>
    <message>
      <source>Limits the values before the activation.</source>
      <translation>在激活之前限制取值。</translation>
    </message>
    <message>
      <source>Line {0} of {1} could not be followed.</source>
      <translation>无法解析 {1} 的第 {0} 行。</translation>
    </message>
    <message>
      <source>Line {} is neither a section nor an option, and is left out.</source>
      <translation>第 {} 行既不是节也不是选项，已略去。</translation>
    </message>
    <message>
      <source>Linear block</source>
      <translation>线性块</translation>
    </message>
    <message>
      <source>Linear interpolation</source>
      <translation>线性插值</translation>
    </message>
    <message>
      <source>Logarithmic scale</source>
      <translation>对数刻度</translation>
    </message>
    <message>
      <source>Long short-term memory: a recurrent layer with gates and a cell state.</source>
      <translation>长短期记忆：带门控和细胞状态的循环层。</translation>
    </message>
    <message>
      <source>Looks up one row of the weight for each index.</source>
      <translation>按每个索引查找权重中的一行。</translation>
    </message>
    <message>
      <source>Looks up rows of the weight and reduces each bag of them to one.</source>
      <translation>查找权重中的若干行，并将每组归约为一行。</translation>
    </message>
    <message>
      <source>Loss</source>
      <translation>损失</translation>
    </message>
    <message>
      <source>MLP</source>
      <translation>MLP</translation>
    </message>
    <message>
      <source>Makes a list of tensors.</source>
      <translation>创建张量列表。</translation>
    </message>
    <message>
      <source>Makes a matrix: the dimensions before the axis become its rows, and the others its columns.</source>
      <translation>生成矩阵：该轴之前的维度成为行，其余维度成为列。</translation>
    </message>
    <message>
      <source>Makes a tensor filled with one value.</source>
      <translation>生成用同一个值填充的张量。</translation>
    </message>
    <message>
      <source>Makes evenly spaced numbers.</source>
      <translation>生成等间隔的数列。</translation>
    </message>
    <message>
      <source>Makes the anchor boxes for each position of a feature map.</source>
      <translation>为特征图的每个位置生成锚框。</translation>
    </message>
    <message>
      <source>Manual</source>
      <translation>手册</translation>
    </message>
    <message>
      <source>Map of the weights by layer and kind</source>
      <translation>按层和种类的权重分布图</translation>
    </message>
    <message>
      <source>Map: %1</source>
      <translation>分布图：%1</translation>
    </message>
    <message>
      <source>Marks the elements that are affected.</source>
      <translation>标记受影响的元素。</translation>
    </message>
    <message>
      <source>Marks the elements that were kept.</source>
      <translation>标记被保留的元素。</translation>
    </message>
    <message>
      <source>Mask</source>
      <translation>掩码</translation>
    </message>
    <message>
      <source>Mask and positions</source>
      <translation>掩码与位置</translation>
    </message>
    <message>
      <source>Matrix product of each pair in two batches.</source>
      <translation>对两个批次中的矩阵逐对相乘。</translation>
    </message>
    <message>
      <source>Matrix product plus a bias, each with a scale factor.</source>
      <translation>矩阵乘积加偏置，两者各带一个缩放系数。</translation>
    </message>
    <message>
      <source>Matrix product with quantized operands.</source>
      <translation>操作数经过量化的矩阵乘法。</translation>
    </message>
    <message>
      <source>Matrix product, broadcast over the leading dimensions.</source>
      <translation>矩阵乘法，在前面的维度上广播。</translation>
    </message>
    <message>
      <source>Matters only for gradients.</source>
      <translation>仅与梯度有关。</translation>
    </message>
    <message>
      <source>Maximum</source>
      <translation>最大值</translation>
    </message>
    <message>
      <source>Mean</source>
      <translation>均值</translation>
    </message>
    <message>
      <source>Measures how far the predictions are from the labels.</source>
      <translation>衡量预测与标签之间的差距。</translation>
    </message>
    <message>
      <source>Memory</source>
      <translation>内存</translation>
    </message>
    <message>
      <source>Memory Plan</source>
      <translation>内存规划</translation>
    </message>
    <message>
      <source>Memory plan</source>
      <translation>内存规划</translation>
    </message>
    <message>
      <source>Merges a range of dimensions into one.</source>
      <translation>将连续的若干维度展平为一维。</translation>
    </message>
    <message>
      <source>Metadata</source>
      <translation>元数据</translation>
    </message>
    <message>
      <source>Method or graph</source>
      <translation>方法或计算图</translation>
    </message>
    <message>
      <source>Methods</source>
      <translation>方法</translation>
    </message>
    <message>
      <source>Minimap</source>
      <translation>缩略图</translation>
    </message>
    <message>
      <source>Minimum</source>
      <translation>最小值</translation>
    </message>
    <message>
      <source>Missing</source>
      <translation>缺失</translation>
    </message>
    <message>
      <source>Mixes the values by the softmax of the scaled products of queries and keys.</source>
      <translation>按查询与键的缩放点积的 softmax 对值加权求和。</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Module</source>
      <translation>模块</translation>
    </message>
    <message>
      <source>Module attributes</source>
      <translation>模块属性</translation>
    </message>
    <message>
      <source>Modules</source>
      <translation>模块</translation>
    </message>
    <message>
      <source>Modules: {}</source>
      <translation>模块：{}</translation>
    </message>
    <message>
      <source>More follows the saved object in the file, and is not shown: {}.</source>
      <translation>文件中保存的对象之后还有未显示的内容：{}。</translation>
    </message>
    <message>
      <source>Moves and resizes boxes by predicted offsets.</source>
      <translation>按预测的偏移量移动并缩放框。</translation>
    </message>
    <message>
      <source>Moves blocks of pixels into channels, shrinking the image.</source>
      <translation>将像素块移入通道，从而缩小图像。</translation>
    </message>
    <message>
      <source>Moves channels into blocks of pixels, enlarging the image.</source>
      <translation>将通道重排为像素块，从而放大图像。</translation>
    </message>
    <message>
      <source>Multi-head attention with its input and output projections.</source>
      <translation>多头注意力，含输入和输出投影。</translation>
    </message>
    <message>
      <source>Multiplies each element by its hard sigmoid.</source>
      <translation>将每个元素乘以其 hard sigmoid 值。</translation>
    </message>
    <message>
      <source>Multiplies each element by its sigmoid.</source>
      <translation>将每个元素乘以其 sigmoid 值。</translation>
    </message>
    <message>
      <source>Multiplies each element by its standard normal cumulative probability.</source>
      <translation>将每个元素乘以其标准正态累积概率。</translation>
    </message>
    <message>
      <source>Multiplies each element by itself.</source>
      <translation>对每个元素求平方。</translation>
    </message>
    <message>
      <source>Multiplies each element by the tanh of its softplus.</source>
      <translation>将每个元素乘以其 softplus 的 tanh。</translation>
    </message>
    <message>
      <source>Multiplies each window of the signal.</source>
      <translation>与信号的每个窗口相乘。</translation>
    </message>
    <message>
      <source>Multiplies element by element.</source>
      <translation>逐元素相乘。</translation>
    </message>
    <message>
      <source>Multiplies negative elements by a learned slope.</source>
      <translation>将负元素乘以可学习的斜率。</translation>
    </message>
    <message>
      <source>Multiplies negative elements by a small slope.</source>
      <translation>将负元素乘以一个较小的斜率。</translation>
    </message>
    <message>
      <source>Multiplies the elements along dimensions.</source>
      <translation>沿若干维度求元素的乘积。</translation>
    </message>
    <message>
      <source>Multiplies the normalized values.</source>
      <translation>与归一化后的值相乘。</translation>
    </message>
    <message>
      <source>Multiplies the product.</source>
      <translation>与乘积相乘的系数。</translation>
    </message>
    <message>
      <source>Multiplies the scores; if not given, one over the root of a head's size.</source>
      <translation>与得分相乘；未给出时为头大小平方根的倒数。</translation>
    </message>
    <message>
      <source>Multiplies what is added or subtracted.</source>
      <translation>与被加上或减去的项相乘的系数。</translation>
    </message>
    <message>
      <source>NaN and Inf are magenta.</source>
      <translation>NaN 和 Inf 显示为品红色。</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>Name in the signature</source>
      <translation>签名中的名称</translation>
    </message>
    <message>
      <source>Name, operator, attribute or shape</source>
      <translation>名称、算子、属性或形状</translation>
    </message>
    <message>
      <source>Natural logarithm of each element.</source>
      <translation>每个元素的自然对数。</translation>
    </message>
    <message>
      <source>Natural logarithm of one plus each element.</source>
      <translation>每个元素加一后的自然对数。</translation>
    </message>
    <message>
      <source>Next</source>
      <translation>下一个</translation>
    </message>
    <message>
      <source>Next node</source>
      <translation>下一个节点</translation>
    </message>
    <message>
      <source>No box has such a number.</source>
      <translation>没有任何方框有此数值。</translation>
    </message>
    <message>
      <source>No delegated node is of its kind.</source>
      <translation>已委托的节点中没有同类节点。</translation>
    </message>
    <message>
      <source>No difference from delegated nodes of its kind was found.</source>
      <translation>未发现与已委托的同类节点有何不同。</translation>
    </message>
    <message>
      <source>No differences were found.</source>
      <translation>未发现差异。</translation>
    </message>
    <message>
      <source>No divergence. Values that were compared: {}.</source>
      <translation>没有偏差。已比较的值：{}。</translation>
    </message>
    <message>
      <source>No editor could be started. Name one in the environment variable NETLENS_EDITOR.</source>
      <translation>无法启动编辑器。请在环境变量 NETLENS_EDITOR 中指定一个。</translation>
    </message>
    <message>
      <source>No init net was found beside this file, so weights are shown as inputs.</source>
      <translation>同一目录下未找到 init net，因此权重显示为输入。</translation>
    </message>
    <message>
      <source>No model was found. Links that lead out of the folder, such as {}, are not followed; open the file itself.</source>
      <translation>未找到模型。不会跟随指向文件夹之外的链接（如 {}）；请直接打开该文件。</translation>
    </message>
    <message>
      <source>No node computes “{}”, so it cannot be an output.</source>
      <translation>没有节点计算“{}”，因此它不能作为输出。</translation>
    </message>
    <message>
      <source>No problems found.</source>
      <translation>未发现问题。</translation>
    </message>
    <message>
      <source>No recorded value has a NaN.</source>
      <translation>记录的值中没有 NaN。</translation>
    </message>
    <message>
      <source>No result of a node is recorded in both runs, so they cannot be compared.</source>
      <translation>没有任何节点的结果在两次运行中都有记录，因此无法比较。</translation>
    </message>
    <message>
      <source>No statistics for “{0}” and {1} more: {2}</source>
      <translation>无法统计“{0}”及另外 {1} 个张量：{2}</translation>
    </message>
    <message>
      <source>No statistics for “{0}”: {1}</source>
      <translation>无法统计“{0}”：{1}</translation>
    </message>
    <message>
      <source>No tensor is selected.</source>
      <translation>未选择张量。</translation>
    </message>
    <message>
      <source>Node</source>
      <translation>节点</translation>
    </message>
    <message>
      <source>Node in the source</source>
      <translation>源模型中的节点</translation>
    </message>
    <message>
      <source>Nodes</source>
      <translation>节点</translation>
    </message>
    <message>
      <source>Nodes that have none are grey: %L1</source>
      <translation>无此项的节点显示为灰色：%L1</translation>
    </message>
    <message>
      <source>Nodes: {0} added, {1} removed, {2} changed, {3} the same.</source>
      <translation>节点：新增 {0}，删除 {1}，更改 {2}，相同 {3}。</translation>
    </message>
    <message>
      <source>Nodes: {}</source>
      <translation>节点：{}</translation>
    </message>
    <message>
      <source>None of the recorded tensors belongs to a value, node or module of the model. The first is “{}”.</source>
      <translation>记录的张量都不属于该模型的值、节点或模块。第一个是“{}”。</translation>
    </message>
    <message>
      <source>Normalization</source>
      <translation>归一化</translation>
    </message>
    <message>
      <source>Normalizes each channel by statistics of the batch, or stored ones, then scales and shifts it.</source>
      <translation>用当前批次或保存的统计量对每个通道归一化，再缩放和平移。</translation>
    </message>
    <message>
      <source>Normalizes each channel of each sample by itself.</source>
      <translation>对每个样本的每个通道单独归一化。</translation>
    </message>
    <message>
      <source>Normalizes each group of channels, then scales and shifts.</source>
      <translation>对每组通道归一化，再缩放和平移。</translation>
    </message>
    <message>
      <source>Normalizes over the last dimensions, then scales and shifts.</source>
      <translation>在最后几个维度上归一化，再缩放和平移。</translation>
    </message>
    <message>
      <source>Not delegated</source>
      <translation>未委托</translation>
    </message>
    <message>
      <source>Not opened</source>
      <translation>未打开</translation>
    </message>
    <message>
      <source>Not read</source>
      <translation>未读取</translation>
    </message>
    <message>
      <source>Not saved</source>
      <translation>未保存</translation>
    </message>
    <message>
      <source>Nothing found</source>
      <translation>未找到结果</translation>
    </message>
    <message>
      <source>Nothing in the file produces the value {}.</source>
      <translation>文件中没有产生值 {} 的节点。</translation>
    </message>
    <message>
      <source>NumPy array</source>
      <translation>NumPy 数组</translation>
    </message>
    <message>
      <source>NumPy arrays</source>
      <translation>NumPy 数组存档</translation>
    </message>
    <message>
      <source>NumPy arrays (*.npy)</source>
      <translation>NumPy 数组 (*.npy)</translation>
    </message>
    <message>
      <source>Numbers to show</source>
      <translation>要显示的数值</translation>
    </message>
    <message>
      <source>Offset</source>
      <translation>偏移</translation>
    </message>
    <message>
      <source>Offset in the file</source>
      <translation>文件内偏移</translation>
    </message>
    <message>
      <source>One bit for each entry of the slice, set where the rule of this name applies.</source>
      <translation>切片的每一项对应一位，置位表示适用同名规则。</translation>
    </message>
    <message>
      <source>One over each element.</source>
      <translation>每个元素的倒数。</translation>
    </message>
    <message>
      <source>One over the square root of each element.</source>
      <translation>每个元素平方根的倒数。</translation>
    </message>
    <message>
      <source>Only a neighbourhood is shown.</source>
      <translation>当前仅显示邻近节点。</translation>
    </message>
    <message>
      <source>Only recordings can show whether the quantized ranges suit your data.</source>
      <translation>只有通过记录才能判断量化范围是否适合您的数据。</translation>
    </message>
    <message>
      <source>Only those with problems (%1)</source>
      <translation>仅显示有问题的（%1）</translation>
    </message>
    <message>
      <source>Open &amp;Folder…</source>
      <translation>打开文件夹(&amp;F)…</translation>
    </message>
    <message>
      <source>Open &amp;Recent</source>
      <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
      <source>Open &amp;Recording…</source>
      <translation>打开记录(&amp;R)…</translation>
    </message>
    <message>
      <source>Open File…</source>
      <translation>打开文件…</translation>
    </message>
    <message>
      <source>Open Folder…</source>
      <translation>打开文件夹…</translation>
    </message>
    <message>
      <source>Open Model</source>
      <translation>打开模型</translation>
    </message>
    <message>
      <source>Open Profile</source>
      <translation>打开性能数据</translation>
    </message>
    <message>
      <source>Open Recording A</source>
      <translation>打开记录 A</translation>
    </message>
    <message>
      <source>Open Recording B</source>
      <translation>打开记录 B</translation>
    </message>
    <message>
      <source>Open a File…</source>
      <translation>打开文件…</translation>
    </message>
    <message>
      <source>Open a profiler's file, or a table that has a number for each node or module.</source>
      <translation>请打开性能分析器的文件，或为每个节点或模块给出数值的表格。</translation>
    </message>
    <message>
      <source>Open a recording in the Activations panel.</source>
      <translation>请在“激活值”面板中打开一份记录。</translation>
    </message>
    <message>
      <source>Open files</source>
      <translation>已打开的文件</translation>
    </message>
    <message>
      <source>Open in a window (%1)</source>
      <translation>在窗口中打开（%1）</translation>
    </message>
    <message>
      <source>Open the files in the netlens that is running, if there is one.</source>
      <translation>如果 netlens 已在运行，则在其中打开文件。</translation>
    </message>
    <message>
      <source>Open the tensors that a run recorded to inspect any edge, and a second run to compare them.</source>
      <translation>打开一次运行记录的张量即可查看任意边，再打开第二次运行即可比较。</translation>
    </message>
    <message>
      <source>Open the window.</source>
      <translation>打开窗口。</translation>
    </message>
    <message>
      <source>Open two recordings in the Activations panel.</source>
      <translation>请在“激活值”面板中打开两份记录。</translation>
    </message>
    <message>
      <source>Opening</source>
      <translation>正在打开</translation>
    </message>
    <message>
      <source>Opening %1…</source>
      <translation>正在打开 %1…</translation>
    </message>
    <message>
      <source>Operands</source>
      <translation>操作数</translation>
    </message>
    <message>
      <source>Operations</source>
      <translation>运算</translation>
    </message>
    <message>
      <source>Operations: {0} added, {1} removed, {2} changed, {3} the same.</source>
      <translation>运算：新增 {0} 个，删除 {1} 个，更改 {2} 个，相同 {3} 个。</translation>
    </message>
    <message>
      <source>Operator</source>
      <translation>算子</translation>
    </message>
    <message>
      <source>Operator help</source>
      <translation>算子帮助</translation>
    </message>
    <message>
      <source>Operator sets</source>
      <translation>算子集</translation>
    </message>
    <message>
      <source>Operator version</source>
      <translation>算子版本</translation>
    </message>
    <message>
      <source>Operators</source>
      <translation>算子</translation>
    </message>
    <message>
      <source>Operators by backend</source>
      <translation>各后端的算子</translation>
    </message>
    <message>
      <source>Operators by type</source>
      <translation>各类型的算子</translation>
    </message>
    <message>
      <source>Operators that are not delegated</source>
      <translation>未委托的算子</translation>
    </message>
    <message>
      <source>Optimizer state</source>
      <translation>优化器状态</translation>
    </message>
    <message>
      <source>Options of the backend, one in each bit.</source>
      <translation>后端选项，每位一个。</translation>
    </message>
    <message>
      <source>Options:</source>
      <translation>选项：</translation>
    </message>
    <message>
      <source>Original layout</source>
      <translation>原始布局</translation>
    </message>
    <message>
      <source>Original name</source>
      <translation>原始名称</translation>
    </message>
    <message>
      <source>Original shape</source>
      <translation>原始形状</translation>
    </message>
    <message>
      <source>Original type</source>
      <translation>原始类型</translation>
    </message>
    <message>
      <source>Other</source>
      <translation>其他</translation>
    </message>
    <message>
      <source>Other frames: %L1</source>
      <translation>其他栈帧：%L1</translation>
    </message>
    <message>
      <source>Other weights</source>
      <translation>权重不同</translation>
    </message>
    <message>
      <source>Outer groups</source>
      <translation>外层分组</translation>
    </message>
    <message>
      <source>Outlier</source>
      <translation>离群值</translation>
    </message>
    <message>
      <source>Outline</source>
      <translation>大纲</translation>
    </message>
    <message>
      <source>Output</source>
      <translation>输出</translation>
    </message>
    <message>
      <source>Output name</source>
      <translation>输出名称</translation>
    </message>
    <message>
      <source>Output structure</source>
      <translation>输出结构</translation>
    </message>
    <message>
      <source>Outputs</source>
      <translation>输出</translation>
    </message>
    <message>
      <source>PDF document</source>
      <translation>PDF 文档</translation>
    </message>
    <message>
      <source>PNG image</source>
      <translation>PNG 图片</translation>
    </message>
    <message>
      <source>PT2 archive of compiled code</source>
      <translation>含编译代码的 PT2 压缩包</translation>
    </message>
    <message>
      <source>Package</source>
      <translation>包</translation>
    </message>
    <message>
      <source>Packing</source>
      <translation>打包方式</translation>
    </message>
    <message>
      <source>Packs real numbers into an image's pixels.</source>
      <translation>将实数打包为图像像素。</translation>
    </message>
    <message>
      <source>Pads with a constant</source>
      <translation>以常量填充</translation>
    </message>
    <message>
      <source>Pages</source>
      <translation>页面</translation>
    </message>
    <message>
      <source>Parallel blocks</source>
      <translation>并行核数</translation>
    </message>
    <message>
      <source>Parameter</source>
      <translation>参数</translation>
    </message>
    <message>
      <source>Parameter count</source>
      <translation>参数量</translation>
    </message>
    <message>
      <source>Parameters</source>
      <translation>参数量</translation>
    </message>
    <message>
      <source>Params</source>
      <translation>参数量</translation>
    </message>
    <message>
      <source>Part of</source>
      <translation>所属</translation>
    </message>
    <message>
      <source>Partition of type {}</source>
      <translation>类型为 {} 的分区</translation>
    </message>
    <message>
      <source>Partitions</source>
      <translation>分区</translation>
    </message>
    <message>
      <source>Passes its input to one of two outputs, chosen by a condition.</source>
      <translation>根据条件将输入传给两个输出之一。</translation>
    </message>
    <message>
      <source>Passes the tensor on unchanged.</source>
      <translation>原样输出张量。</translation>
    </message>
    <message>
      <source>Path to the selection</source>
      <translation>所选项的路径</translation>
    </message>
    <message>
      <source>Peak</source>
      <translation>峰值</translation>
    </message>
    <message>
      <source>Peak in deviations</source>
      <translation>峰值（标准差倍数）</translation>
    </message>
    <message>
      <source>Peak: {0} of {1}</source>
      <translation>峰值：{0}，共 {1}</translation>
    </message>
    <message>
      <source>Picks each element from one of two operands by a condition.</source>
      <translation>按条件从两个操作数之一选取每个元素。</translation>
    </message>
    <message>
      <source>Picks elements by tensors of indices.</source>
      <translation>按索引张量选取元素。</translation>
    </message>
    <message>
      <source>Planned memory</source>
      <translation>规划内存</translation>
    </message>
    <message>
      <source>Platform version</source>
      <translation>平台版本</translation>
    </message>
    <message>
      <source>Pooling</source>
      <translation>池化</translation>
    </message>
    <message>
      <source>Pools each region of interest to a fixed size.</source>
      <translation>将每个感兴趣区域池化到固定大小。</translation>
    </message>
    <message>
      <source>Positions</source>
      <translation>位置</translation>
    </message>
    <message>
      <source>Previous</source>
      <translation>上一个</translation>
    </message>
    <message>
      <source>Previous node</source>
      <translation>上一个节点</translation>
    </message>
    <message>
      <source>Print everything, as JSON.</source>
      <translation>以 JSON 输出全部内容。</translation>
    </message>
    <message>
      <source>Print or save one tensor.</source>
      <translation>打印或保存一个张量。</translation>
    </message>
    <message>
      <source>Problem</source>
      <translation>问题</translation>
    </message>
    <message>
      <source>Problems, the worst first</source>
      <translation>问题（最严重的在前）</translation>
    </message>
    <message>
      <source>Producer</source>
      <translation>生产者</translation>
    </message>
    <message>
      <source>Producer version</source>
      <translation>生产者版本</translation>
    </message>
    <message>
      <source>Product of a matrix and a vector.</source>
      <translation>矩阵与向量的乘积。</translation>
    </message>
    <message>
      <source>Product of two matrices.</source>
      <translation>两个矩阵相乘。</translation>
    </message>
    <message>
      <source>Profile</source>
      <translation>性能数据</translation>
    </message>
    <message>
      <source>Profiles (*.csv *.tsv *.json *.etdp);;All files (*)</source>
      <translation>性能数据 (*.csv *.tsv *.json *.etdp);;所有文件 (*)</translation>
    </message>
    <message>
      <source>Profile…</source>
      <translation>性能数据…</translation>
    </message>
    <message>
      <source>Program</source>
      <translation>程序</translation>
    </message>
    <message>
      <source>Projects the input to queries, keys and values, and applies attention to them.</source>
      <translation>将输入投影为查询、键和值，再对其计算注意力。</translation>
    </message>
    <message>
      <source>Properties</source>
      <translation>详细信息</translation>
    </message>
    <message>
      <source>Puts a tensor into a list.</source>
      <translation>将张量插入列表。</translation>
    </message>
    <message>
      <source>Puts a value wherever the mask is true.</source>
      <translation>在掩码为真的位置填入一个值。</translation>
    </message>
    <message>
      <source>PyTorch checkpoint</source>
      <translation>PyTorch 检查点</translation>
    </message>
    <message>
      <source>PyTorch checkpoint, in a form from before version 1.6</source>
      <translation>PyTorch 检查点（1.6 版之前的格式）</translation>
    </message>
    <message>
      <source>PyTorch mobile flatbuffer</source>
      <translation>PyTorch Mobile FlatBuffer</translation>
    </message>
    <message>
      <source>Python globals</source>
      <translation>Python 全局对象</translation>
    </message>
    <message>
      <source>Python pickle</source>
      <translation>Python pickle</translation>
    </message>
    <message>
      <source>Quantization</source>
      <translation>量化</translation>
    </message>
    <message>
      <source>Quantizes with a scale and a zero point that it takes from the input's range.</source>
      <translation>根据输入的取值范围确定缩放因子和零点并进行量化。</translation>
    </message>
    <message>
      <source>Raises each element to a power.</source>
      <translation>对每个元素求幂。</translation>
    </message>
    <message>
      <source>Ranges of symbolic sizes</source>
      <translation>符号维度的范围</translation>
    </message>
    <message>
      <source>Rank</source>
      <translation>维数</translation>
    </message>
    <message>
      <source>Re&amp;load</source>
      <translation>重新加载(&amp;L)</translation>
    </message>
    <message>
      <source>Read every tensor, and look for NaN, Inf and what would make it quantize badly</source>
      <translation>读取每个张量，查找 NaN、Inf 以及不利于量化的情况</translation>
    </message>
    <message>
      <source>Read the weights, and add each tensor's statistics and health.</source>
      <translation>读取权重，并附上每个张量的统计量和健康状况。</translation>
    </message>
    <message>
      <source>Reading</source>
      <translation>正在读取</translation>
    </message>
    <message>
      <source>Reads a property of a tensor, and none of its elements.</source>
      <translation>读取张量的某个性质，不读取其元素。</translation>
    </message>
    <message>
      <source>Reads a tensor's size.</source>
      <translation>读取张量的尺寸。</translation>
    </message>
    <message>
      <source>Reads an attribute of an object.</source>
      <translation>读取对象的属性。</translation>
    </message>
    <message>
      <source>Reads its inputs as</source>
      <translation>输入读取格式</translation>
    </message>
    <message>
      <source>Real part</source>
      <translation>实部</translation>
    </message>
    <message>
      <source>Recent files</source>
      <translation>最近打开的文件</translation>
    </message>
    <message>
      <source>Recorded range</source>
      <translation>记录的取值范围</translation>
    </message>
    <message>
      <source>Recorded sparsity</source>
      <translation>记录的稀疏度</translation>
    </message>
    <message>
      <source>Recording A</source>
      <translation>记录 A</translation>
    </message>
    <message>
      <source>Recording B</source>
      <translation>记录 B</translation>
    </message>
    <message>
      <source>Recordings</source>
      <translation>记录</translation>
    </message>
    <message>
      <source>Recurrent layer over a sequence.</source>
      <translation>作用于序列的循环层。</translation>
    </message>
    <message>
      <source>Reduction</source>
      <translation>归约</translation>
    </message>
    <message>
      <source>Relative error {0}, tolerance {1}, largest difference {2}.</source>
      <translation>相对误差 {0}，容差 {1}，最大差值 {2}。</translation>
    </message>
    <message>
      <source>Relative norm</source>
      <translation>相对范数</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>移除</translation>
    </message>
    <message>
      <source>Removed</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Removes dimensions of size 1.</source>
      <translation>移除大小为 1 的维度。</translation>
    </message>
    <message>
      <source>Reorders the dimensions.</source>
      <translation>重排维度的顺序。</translation>
    </message>
    <message>
      <source>Repeats</source>
      <translation>重复次数</translation>
    </message>
    <message>
      <source>Repeats the whole tensor along its dimensions.</source>
      <translation>沿各维度重复整个张量。</translation>
    </message>
    <message>
      <source>Replaces a range of indices along a dimension.</source>
      <translation>替换沿某一维的一段索引范围。</translation>
    </message>
    <message>
      <source>Replaces negative elements with zero.</source>
      <translation>将负元素置为零。</translation>
    </message>
    <message>
      <source>Resamples to another size.</source>
      <translation>重采样到另一尺寸。</translation>
    </message>
    <message>
      <source>Residual block</source>
      <translation>残差块</translation>
    </message>
    <message>
      <source>Resizes by interpolating between neighbours.</source>
      <translation>在相邻元素间插值以调整尺寸。</translation>
    </message>
    <message>
      <source>Resizes by repeating the nearest element.</source>
      <translation>用最近邻插值调整尺寸。</translation>
    </message>
    <message>
      <source>Result %L1 of %L2</source>
      <translation>第 %L1 个结果，共 %L2 个</translation>
    </message>
    <message>
      <source>Result type</source>
      <translation>结果类型</translation>
    </message>
    <message>
      <source>Results</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Results: %L1</source>
      <translation>结果：%L1</translation>
    </message>
    <message>
      <source>Results: {}</source>
      <translation>结果：{}</translation>
    </message>
    <message>
      <source>Right</source>
      <translation>右侧</translation>
    </message>
    <message>
      <source>Rotates pairs of features by angles that depend on the position.</source>
      <translation>按与位置相关的角度旋转成对的特征。</translation>
    </message>
    <message>
      <source>Rounded to</source>
      <translation>舍入为</translation>
    </message>
    <message>
      <source>Rounded to {0}, with scale {1} and zero point {2}</source>
      <translation>舍入为 {0}，缩放系数 {1}，零点 {2}</translation>
    </message>
    <message>
      <source>Rounded to {}</source>
      <translation>舍入为 {}</translation>
    </message>
    <message>
      <source>Rounds each element down.</source>
      <translation>对每个元素向下取整。</translation>
    </message>
    <message>
      <source>Rounds each element to the nearest integer.</source>
      <translation>将每个元素舍入到最接近的整数。</translation>
    </message>
    <message>
      <source>Rounds each element up.</source>
      <translation>对每个元素向上取整。</translation>
    </message>
    <message>
      <source>Rounds to the levels of a quantization, and gives real numbers again.</source>
      <translation>舍入到量化级别，再输出实数。</translation>
    </message>
    <message>
      <source>Row %1, column %2: %3</source>
      <translation>第 %1 行，第 %2 列：%3</translation>
    </message>
    <message>
      <source>Row spread</source>
      <translation>行范围比</translation>
    </message>
    <message>
      <source>Rows</source>
      <translation>行</translation>
    </message>
    <message>
      <source>Rows without a number: {}</source>
      <translation>没有数值的行：{}</translation>
    </message>
    <message>
      <source>Running total along a dimension.</source>
      <translation>沿某个维度累加。</translation>
    </message>
    <message>
      <source>Runs a function of the model.</source>
      <translation>运行模型中的一个函数。</translation>
    </message>
    <message>
      <source>Runs a part of the network that was compiled by itself.</source>
      <translation>执行网络中单独编译的部分。</translation>
    </message>
    <message>
      <source>Runs after</source>
      <translation>控制依赖</translation>
    </message>
    <message>
      <source>Runs its body again and again, carrying values from one turn to the next.</source>
      <translation>反复执行循环体，并将值传递给下一次迭代。</translation>
    </message>
    <message>
      <source>Runs its body on each slice along the first dimension.</source>
      <translation>对第一个维度上的每个切片执行函数体。</translation>
    </message>
    <message>
      <source>Runs its body on each slice of its inputs, carrying a state from one to the next.</source>
      <translation>对输入的每个切片运行循环体，并在各次之间传递状态。</translation>
    </message>
    <message>
      <source>Runs one of its branches.</source>
      <translation>执行其中一个分支。</translation>
    </message>
    <message>
      <source>Runs one of two branches, chosen by a condition.</source>
      <translation>按条件执行两个分支之一。</translation>
    </message>
    <message>
      <source>SVG drawing</source>
      <translation>SVG 矢量图</translation>
    </message>
    <message>
      <source>Samples the input at the positions that a grid gives.</source>
      <translation>在网格给出的位置上对输入采样。</translation>
    </message>
    <message>
      <source>Save Selection &amp;As…</source>
      <translation>将所选内容另存为(&amp;A)…</translation>
    </message>
    <message>
      <source>Save a part of a model as a model of its own.</source>
      <translation>将模型的一部分另存为独立的模型。</translation>
    </message>
    <message>
      <source>Save the diagram.</source>
      <translation>保存结构图。</translation>
    </message>
    <message>
      <source>Save the table as CSV</source>
      <translation>将表格保存为 CSV</translation>
    </message>
    <message>
      <source>Save the tensor for NumPy</source>
      <translation>将张量保存为 NumPy 文件</translation>
    </message>
    <message>
      <source>Save the tensor for NumPy, instead of printing it.</source>
      <translation>将张量保存为 NumPy 文件，而不打印。</translation>
    </message>
    <message>
      <source>Save the window as .png or .bmp once the graph is painted, and exit.</source>
      <translation>绘制完成后将窗口保存为 .png 或 .bmp 并退出。</translation>
    </message>
    <message>
      <source>Saved in parts</source>
      <translation>保存的分块数</translation>
    </message>
    <message>
      <source>Save…</source>
      <translation>保存…</translation>
    </message>
    <message>
      <source>Saving</source>
      <translation>正在保存</translation>
    </message>
    <message>
      <source>Saving the selection</source>
      <translation>正在保存所选内容</translation>
    </message>
    <message>
      <source>Says how long the sequences are.</source>
      <translation>指明序列的长度。</translation>
    </message>
    <message>
      <source>Says which positions may be attended to.</source>
      <translation>指明可以关注哪些位置。</translation>
    </message>
    <message>
      <source>Scale</source>
      <translation>缩放系数</translation>
    </message>
    <message>
      <source>Scales and shifts each channel.</source>
      <translation>对每个通道进行缩放和平移。</translation>
    </message>
    <message>
      <source>Schema version</source>
      <translation>Schema 版本</translation>
    </message>
    <message>
      <source>Scroll</source>
      <translation>滚动</translation>
    </message>
    <message>
      <source>Search</source>
      <translation>搜索</translation>
    </message>
    <message>
      <source>See “{} --help”.</source>
      <translation>参见“{} --help”。</translation>
    </message>
    <message>
      <source>Select a node, a group or an edge to see its properties.</source>
      <translation>选择节点、分组或边以查看其属性。</translation>
    </message>
    <message>
      <source>Select nothing</source>
      <translation>取消选择</translation>
    </message>
    <message>
      <source>Select the node or the group to save first.</source>
      <translation>请先选择要保存的节点或分组。</translation>
    </message>
    <message>
      <source>Selection</source>
      <translation>所选项</translation>
    </message>
    <message>
      <source>Sets how fast the stored statistics follow the batches in training.</source>
      <translation>决定训练时存储的统计量跟随批次变化的快慢。</translation>
    </message>
    <message>
      <source>Sets the precision that it computes in.</source>
      <translation>决定计算所用的精度。</translation>
    </message>
    <message>
      <source>Sets what is subtracted from the count before dividing by it.</source>
      <translation>决定相除之前从元素个数中减去的量。</translation>
    </message>
    <message>
      <source>Several .ptd files hold different values for the same weights, which are missing until you pick one: {}</source>
      <translation>多个 .ptd 文件为相同的权重保存了不同的值，选定其中一个之前这些权重将缺失：{}</translation>
    </message>
    <message>
      <source>Several tensors are named “{}”; this is the first.</source>
      <translation>有多个张量名为“{}”；这是第一个。</translation>
    </message>
    <message>
      <source>Shape</source>
      <translation>形状</translation>
    </message>
    <message>
      <source>Shapes lost: %L1</source>
      <translation>形状丢失：%L1</translation>
    </message>
    <message>
      <source>Shapes may depend on the input “{}”, which was not given.</source>
      <translation>形状可能取决于未指定的输入“{}”。</translation>
    </message>
    <message>
      <source>Shards</source>
      <translation>分片</translation>
    </message>
    <message>
      <source>Show All</source>
      <translation>显示全部</translation>
    </message>
    <message>
      <source>Show Only the &amp;Neighbourhood</source>
      <translation>仅显示邻近节点(&amp;N)</translation>
    </message>
    <message>
      <source>Show all</source>
      <translation>显示全部</translation>
    </message>
    <message>
      <source>Show the version.</source>
      <translation>显示版本。</translation>
    </message>
    <message>
      <source>Show this help.</source>
      <translation>显示此帮助。</translation>
    </message>
    <message>
      <source>Shown</source>
      <translation>当前显示</translation>
    </message>
    <message>
      <source>Side to show</source>
      <translation>要显示的一侧</translation>
    </message>
    <message>
      <source>Signature</source>
      <translation>签名</translation>
    </message>
    <message>
      <source>Sim&amp;ple View</source>
      <translation>简明视图(&amp;P)</translation>
    </message>
    <message>
      <source>Sine of each element.</source>
      <translation>每个元素的正弦。</translation>
    </message>
    <message>
      <source>Size</source>
      <translation>大小</translation>
    </message>
    <message>
      <source>Sizes and checks</source>
      <translation>尺寸与检查</translation>
    </message>
    <message>
      <source>Skips elements</source>
      <translation>跳过元素</translation>
    </message>
    <message>
      <source>Slides learned filters over the input.</source>
      <translation>用学习到的卷积核在输入上滑动计算。</translation>
    </message>
    <message>
      <source>Some entries are shown as plain bytes: only the program knows their type and shape.</source>
      <translation>部分条目以原始字节显示：其类型和形状只记录在程序中。</translation>
    </message>
    <message>
      <source>Some of the content is nested too deeply or repeated too often to be shown.</source>
      <translation>部分内容嵌套过深或重复过多，无法显示。</translation>
    </message>
    <message>
      <source>Some weights seem to be packed in a scheme that is not known, so the model may have more parameters.</source>
      <translation>部分权重似乎以未知方案打包，因此模型的实际参数可能更多。</translation>
    </message>
    <message>
      <source>Source</source>
      <translation>来源</translation>
    </message>
    <message>
      <source>Source code</source>
      <translation>源代码</translation>
    </message>
    <message>
      <source>Source framework</source>
      <translation>原始框架</translation>
    </message>
    <message>
      <source>Splits one dimension into several.</source>
      <translation>将一个维度拆分为多个。</translation>
    </message>
    <message>
      <source>Square root of each element.</source>
      <translation>每个元素的平方根。</translation>
    </message>
    <message>
      <source>Squeezes each element into the range from -1 to 1.</source>
      <translation>将每个元素压缩到 -1 到 1 之间。</translation>
    </message>
    <message>
      <source>Squeezes each element into the range from 0 to 1.</source>
      <translation>将每个元素压缩到 0 到 1 之间。</translation>
    </message>
    <message>
      <source>Stack trace</source>
      <translation>调用栈</translation>
    </message>
    <message>
      <source>Stands for</source>
      <translation>对应于</translation>
    </message>
    <message>
      <source>Start at these values, instead of the model's inputs.</source>
      <translation>从这些值开始，而不是从模型的输入开始。</translation>
    </message>
    <message>
      <source>Statistics</source>
      <translation>统计信息</translation>
    </message>
    <message>
      <source>Statistics and charts are of the magnitudes.</source>
      <translation>统计信息和图表基于复数的模。</translation>
    </message>
    <message>
      <source>Statistics of the magnitudes</source>
      <translation>模的统计信息</translation>
    </message>
    <message>
      <source>Std. deviation</source>
      <translation>标准差</translation>
    </message>
    <message>
      <source>Step %1</source>
      <translation>第 %1 步</translation>
    </message>
    <message>
      <source>Stop stepping</source>
      <translation>停止逐个查看</translation>
    </message>
    <message>
      <source>Stops with an error.</source>
      <translation>报错并停止。</translation>
    </message>
    <message>
      <source>Storage</source>
      <translation>存储方式</translation>
    </message>
    <message>
      <source>Stored as</source>
      <translation>存储名称</translation>
    </message>
    <message>
      <source>Stored as float, between dequantize and quantize.</source>
      <translation>以浮点形式存储，位于反量化与量化之间。</translation>
    </message>
    <message>
      <source>Stored elements</source>
      <translation>存储的元素</translation>
    </message>
    <message>
      <source>Stored nodes</source>
      <translation>存储的节点</translation>
    </message>
    <message>
      <source>Stored nodes: {}. A double click shows them.</source>
      <translation>存储的节点：{}。双击可显示。</translation>
    </message>
    <message>
      <source>Stream</source>
      <translation>流</translation>
    </message>
    <message>
      <source>Streams</source>
      <translation>流数量</translation>
    </message>
    <message>
      <source>Stretches dimensions of size 1 to a larger size.</source>
      <translation>将大小为 1 的维度扩展到更大的尺寸。</translation>
    </message>
    <message>
      <source>Stride</source>
      <translation>步长</translation>
    </message>
    <message>
      <source>Strides</source>
      <translation>步长</translation>
    </message>
    <message>
      <source>Subgraphs</source>
      <translation>子图</translation>
    </message>
    <message>
      <source>Subtracts element by element.</source>
      <translation>逐元素相减。</translation>
    </message>
    <message>
      <source>Subtracts the first operand from the second.</source>
      <translation>用第二个操作数减去第一个。</translation>
    </message>
    <message>
      <source>Summary</source>
      <translation>摘要</translation>
    </message>
    <message>
      <source>Sums products of the operands as the equation's subscripts say.</source>
      <translation>按表达式的下标对操作数的乘积求和。</translation>
    </message>
    <message>
      <source>Swaps two dimensions.</source>
      <translation>交换两个维度。</translation>
    </message>
    <message>
      <source>Synchronizes two streams.</source>
      <translation>同步两个流。</translation>
    </message>
    <message>
      <source>Table</source>
      <translation>表格</translation>
    </message>
    <message>
      <source>Table or map</source>
      <translation>表格或分布图</translation>
    </message>
    <message>
      <source>Take the imaginary part of a complex tensor.</source>
      <translation>取复数张量的虚部。</translation>
    </message>
    <message>
      <source>Take the real numbers that a quantized tensor stands for.</source>
      <translation>取量化张量反量化后的实数值。</translation>
    </message>
    <message>
      <source>Take the real part of a complex tensor.</source>
      <translation>取复数张量的实部。</translation>
    </message>
    <message>
      <source>Take this module, such as blocks.0.attn, or the node of this name.</source>
      <translation>选取此模块（如 blocks.0.attn）或同名节点。</translation>
    </message>
    <message>
      <source>Take this one of several models in an archive, or of several files of weights.</source>
      <translation>在归档的多个模型或多个权重文件中选用此文件。</translation>
    </message>
    <message>
      <source>Taken where the condition is false.</source>
      <translation>条件为假时取用。</translation>
    </message>
    <message>
      <source>Taken where the condition is true.</source>
      <translation>条件为真时取用。</translation>
    </message>
    <message>
      <source>Takes a part of a tensor.</source>
      <translation>截取张量的一部分。</translation>
    </message>
    <message>
      <source>Takes a range of indices along a dimension.</source>
      <translation>沿某个维度取一段切片。</translation>
    </message>
    <message>
      <source>Takes a tuple or a list apart.</source>
      <translation>拆开元组或列表。</translation>
    </message>
    <message>
      <source>Takes one index of a dimension and removes that dimension.</source>
      <translation>取某个维度上的一个索引，并移除该维度。</translation>
    </message>
    <message>
      <source>Takes one item from a list, a tuple or a dictionary.</source>
      <translation>从列表、元组或字典中取出一项。</translation>
    </message>
    <message>
      <source>Takes one tensor from a list.</source>
      <translation>从列表中取出一个张量。</translation>
    </message>
    <message>
      <source>Takes the largest element of each channel.</source>
      <translation>取每个通道的最大元素。</translation>
    </message>
    <message>
      <source>Takes the largest element of each window.</source>
      <translation>取每个窗口的最大值。</translation>
    </message>
    <message>
      <source>Takes the largest element of windows chosen to give the output size.</source>
      <translation>按输出尺寸自适应地划分窗口并取最大值。</translation>
    </message>
    <message>
      <source>Takes the largest element or the mean of each window.</source>
      <translation>取每个窗口的最大元素或平均值。</translation>
    </message>
    <message>
      <source>Takes the largest elements.</source>
      <translation>取最大值。</translation>
    </message>
    <message>
      <source>Takes the smallest elements.</source>
      <translation>取最小值。</translation>
    </message>
    <message>
      <source>Takes whichever of its inputs was computed last.</source>
      <translation>取最后计算出的那个输入。</translation>
    </message>
    <message>
      <source>Task list</source>
      <translation>任务列表</translation>
    </message>
    <message>
      <source>Tells which elements are infinite.</source>
      <translation>判断哪些元素为无穷大。</translation>
    </message>
    <message>
      <source>Tells which elements are not a number.</source>
      <translation>判断哪些元素不是数。</translation>
    </message>
    <message>
      <source>Tensor</source>
      <translation>张量</translation>
    </message>
    <message>
      <source>Tensor {0} is not shown: it has more than {1} dimensions, which is the limit.</source>
      <translation>张量 {0} 未显示：其维数超过了上限 {1}。</translation>
    </message>
    <message>
      <source>Tensor {0} is shown as it is stored. {1}</source>
      <translation>张量 {0} 按存储形式显示。{1}</translation>
    </message>
    <message>
      <source>Tensor {} is in several shards, and is counted for each.</source>
      <translation>张量 {} 存在于多个分片中，每个分片各计一次。</translation>
    </message>
    <message>
      <source>Tensor {} needs an HDF5 filter plugin, which netlens does not load.</source>
      <translation>张量 {} 需要 HDF5 过滤器插件，而 netlens 不加载插件。</translation>
    </message>
    <message>
      <source>TensorFlow checkpoint</source>
      <translation>TensorFlow 检查点</translation>
    </message>
    <message>
      <source>TensorFlow checkpoint, version 1</source>
      <translation>TensorFlow 检查点（版本 1）</translation>
    </message>
    <message>
      <source>TensorFlow graph</source>
      <translation>TensorFlow 计算图</translation>
    </message>
    <message>
      <source>Tensors</source>
      <translation>张量</translation>
    </message>
    <message>
      <source>Tensors of type {} are listed, but netlens cannot read their values.</source>
      <translation>已列出类型为 {} 的张量，但 netlens 无法读取其值。</translation>
    </message>
    <message>
      <source>Tensors: %1 of %2</source>
      <translation>张量：%1 / %2</translation>
    </message>
    <message>
      <source>Tensors: {}</source>
      <translation>张量：{}</translation>
    </message>
    <message>
      <source>Test cases</source>
      <translation>测试用例</translation>
    </message>
    <message>
      <source>The Gaussian error function of each element.</source>
      <translation>每个元素的高斯误差函数。</translation>
    </message>
    <message>
      <source>The HDF5 program {0} cannot be started: {1}.</source>
      <translation>无法启动 HDF5 程序 {0}：{1}。</translation>
    </message>
    <message>
      <source>The JSON text is truncated or damaged.</source>
      <translation>JSON 文本不完整或已损坏。</translation>
    </message>
    <message>
      <source>The JSON text is truncated or damaged: {}</source>
      <translation>JSON 文本不完整或已损坏：{}</translation>
    </message>
    <message>
      <source>The archive has more than {} entries, which is the limit.</source>
      <translation>压缩包的条目超过了 {} 个的上限。</translation>
    </message>
    <message>
      <source>The archive holds compiled code (AOTInductor or ExecuTorch), which is only listed.</source>
      <translation>压缩包含有编译后的代码（AOTInductor 或 ExecuTorch），仅列出文件。</translation>
    </message>
    <message>
      <source>The archive is damaged: a compressed entry cannot be inflated.</source>
      <translation>压缩包已损坏：某个条目无法解压。</translation>
    </message>
    <message>
      <source>The archive is encrypted, or compressed by a method other than deflate.</source>
      <translation>压缩包已加密，或使用了 deflate 以外的压缩方法。</translation>
    </message>
    <message>
      <source>The archive is incomplete: it has no entry {}.</source>
      <translation>压缩包不完整：缺少条目 {}。</translation>
    </message>
    <message>
      <source>The archive is truncated or damaged: its list of entries cannot be read.</source>
      <translation>压缩包不完整或已损坏：无法读取其条目列表。</translation>
    </message>
    <message>
      <source>The array's header is damaged.</source>
      <translation>数组的文件头已损坏。</translation>
    </message>
    <message>
      <source>The backend has no such operator.</source>
      <translation>后端没有此类算子。</translation>
    </message>
    <message>
      <source>The bodies of all function calls would pass the limit for a file of this size, so some are shown closed.</source>
      <translation>展开所有函数调用会超出此大小文件的上限，因此部分调用显示为关闭状态。</translation>
    </message>
    <message>
      <source>The boxes, by their coordinates.</source>
      <translation>以坐标表示的框。</translation>
    </message>
    <message>
      <source>The cache of earlier positions.</source>
      <translation>先前位置的缓存。</translation>
    </message>
    <message>
      <source>The cache with the new positions added.</source>
      <translation>加入新位置后的缓存。</translation>
    </message>
    <message>
      <source>The carried values after the last turn, then what each turn gave, stacked.</source>
      <translation>最后一次循环后的传递值，随后是各次循环结果的堆叠。</translation>
    </message>
    <message>
      <source>The cell state to start with.</source>
      <translation>初始细胞状态。</translation>
    </message>
    <message>
      <source>The code of the module “{}” cannot be followed, so it has no edges inside.</source>
      <translation>无法跟踪模块“{}”的代码，因此其内部没有边。</translation>
    </message>
    <message>
      <source>The compiler rearranged the weights in an undocumented way, so their elements are not shown.</source>
      <translation>编译器以未公开的方式重排了权重，因此不显示其元素。</translation>
    </message>
    <message>
      <source>The condition.</source>
      <translation>条件。</translation>
    </message>
    <message>
      <source>The conversion: {}.</source>
      <translation>转换内容：{}。</translation>
    </message>
    <message>
      <source>The coordinates to sample at, from -1 to 1.</source>
      <translation>采样坐标，范围为 -1 到 1。</translation>
    </message>
    <message>
      <source>The cosine or sine of the angles at each position.</source>
      <translation>每个位置上角度的余弦或正弦。</translation>
    </message>
    <message>
      <source>The data of tensor {} does not fit its shape and type.</source>
      <translation>张量 {} 的数据与其形状和类型不符。</translation>
    </message>
    <message>
      <source>The data of tensor {} is not in the file.</source>
      <translation>文件中没有张量 {} 的数据。</translation>
    </message>
    <message>
      <source>The debug buffer is too short: it is cut off, or belongs to another run.</source>
      <translation>调试缓冲区太短：它已被截断，或属于另一次运行。</translation>
    </message>
    <message>
      <source>The debug information is damaged, so some nodes have no source line.</source>
      <translation>调试信息已损坏，因此部分节点没有源代码行。</translation>
    </message>
    <message>
      <source>The debug information is too large to read in full, so some nodes have no source line.</source>
      <translation>调试信息过大，无法全部读取，因此部分节点没有源代码行。</translation>
    </message>
    <message>
      <source>The delegates' content cannot be read to compare it.</source>
      <translation>无法读取委托的内容以作比较。</translation>
    </message>
    <message>
      <source>The description of tensor {} is damaged, so it is not shown.</source>
      <translation>张量 {} 的描述已损坏，因此未显示。</translation>
    </message>
    <message>
      <source>The diagonal at which it cuts, counted up from the main one.</source>
      <translation>切分所在的对角线，从主对角线向上数。</translation>
    </message>
    <message>
      <source>The difference of complex tensors is not shown.</source>
      <translation>不显示复数张量的差值。</translation>
    </message>
    <message>
      <source>The differences between neighbours along a dimension.</source>
      <translation>沿某一维求相邻元素之差。</translation>
    </message>
    <message>
      <source>The dimension to work along; a negative one counts from the end.</source>
      <translation>操作所沿的维度；负数表示从末尾数起。</translation>
    </message>
    <message>
      <source>The dimensions to work on.</source>
      <translation>要操作的维度。</translation>
    </message>
    <message>
      <source>The direction in which it runs.</source>
      <translation>运行的方向。</translation>
    </message>
    <message>
      <source>The distance between the window's elements.</source>
      <translation>窗口内元素之间的间距。</translation>
    </message>
    <message>
      <source>The distance from one element of the range to the next.</source>
      <translation>范围内相邻元素的间隔。</translation>
    </message>
    <message>
      <source>The dump was written by another program than this model.</source>
      <translation>该转储由其他程序写入，并非来自此模型。</translation>
    </message>
    <message>
      <source>The element type of the result.</source>
      <translation>结果的元素类型。</translation>
    </message>
    <message>
      <source>The elements to write.</source>
      <translation>要写入的元素。</translation>
    </message>
    <message>
      <source>The event on which the two streams meet.</source>
      <translation>两个流同步所用的事件。</translation>
    </message>
    <message>
      <source>The factor for each channel.</source>
      <translation>每个通道的系数。</translation>
    </message>
    <message>
      <source>The factor for negative elements.</source>
      <translation>负元素的系数。</translation>
    </message>
    <message>
      <source>The factors by which the sizes change.</source>
      <translation>大小的缩放倍数。</translation>
    </message>
    <message>
      <source>The file cannot be read: {}.</source>
      <translation>无法读取文件：{}。</translation>
    </message>
    <message>
      <source>The file cannot be written: {}.</source>
      <translation>无法写入文件：{}。</translation>
    </message>
    <message>
      <source>The file does not hold this tensor's values.</source>
      <translation>文件中没有该张量的值。</translation>
    </message>
    <message>
      <source>The file does not tell parameters from buffers, so their names and types decide.</source>
      <translation>该文件不区分参数与缓冲区，因此按名称和类型判断。</translation>
    </message>
    <message>
      <source>The file expands to more than {}, which is the limit for one of its size.</source>
      <translation>文件展开后超过 {}，这是此大小文件的上限。</translation>
    </message>
    <message>
      <source>The file has changed on disk since it was opened.</source>
      <translation>文件打开后已在磁盘上被修改。</translation>
    </message>
    <message>
      <source>The file has no rows with a name and a number.</source>
      <translation>文件中没有同时含名称和数值的行。</translation>
    </message>
    <message>
      <source>The file holds no graph to draw.</source>
      <translation>文件中没有可绘制的计算图。</translation>
    </message>
    <message>
      <source>The file holds no graph.</source>
      <translation>文件中没有计算图。</translation>
    </message>
    <message>
      <source>The file is damaged: a subgraph belongs to two nodes.</source>
      <translation>文件已损坏：一个子图同时属于两个节点。</translation>
    </message>
    <message>
      <source>The file is damaged: a tensor's sizes or their order make no sense.</source>
      <translation>文件已损坏：某个张量的尺寸或维度顺序无效。</translation>
    </message>
    <message>
      <source>The file is damaged: a value is its own source.</source>
      <translation>文件已损坏：某个值的来源是它自身。</translation>
    </message>
    <message>
      <source>The file is damaged: it holds no module.</source>
      <translation>文件已损坏：其中没有模块。</translation>
    </message>
    <message>
      <source>The file is damaged: it refers to item {0} of a list of {1}.</source>
      <translation>文件已损坏：引用了第 {0} 项，但列表只有 {1} 项。</translation>
    </message>
    <message>
      <source>The file is damaged: its alignment is {}.</source>
      <translation>文件已损坏：其对齐值为 {}。</translation>
    </message>
    <message>
      <source>The file is damaged: its metadata has a value of the unknown type {}.</source>
      <translation>文件已损坏：其元数据中有未知类型 {} 的值。</translation>
    </message>
    <message>
      <source>The file is damaged: its partition table does not fit it.</source>
      <translation>文件已损坏：分区表与文件不符。</translation>
    </message>
    <message>
      <source>The file is damaged: its pickle cannot be read.</source>
      <translation>文件已损坏：无法读取其 pickle 数据。</translation>
    </message>
    <message>
      <source>The file is damaged: its program has no graph.</source>
      <translation>文件已损坏：其程序没有计算图。</translation>
    </message>
    <message>
      <source>The file is damaged: its table of tensors cannot be read.</source>
      <translation>文件已损坏：无法读取其张量表。</translation>
    </message>
    <message>
      <source>The file is damaged: two layers or ports have the id {}.</source>
      <translation>文件已损坏：有两个层或端口的 ID 均为 {}。</translation>
    </message>
    <message>
      <source>The file is damaged: value {} is used but not defined.</source>
      <translation>文件已损坏：使用了未定义的值 {}。</translation>
    </message>
    <message>
      <source>The file is empty.</source>
      <translation>文件为空。</translation>
    </message>
    <message>
      <source>The file is truncated or damaged at line {0}: {1}</source>
      <translation>文件在第 {0} 行处不完整或已损坏：{1}</translation>
    </message>
    <message>
      <source>The file is truncated or damaged: a record is cut short.</source>
      <translation>文件不完整或已损坏：某条记录被截断。</translation>
    </message>
    <message>
      <source>The file is truncated or damaged: it lacks the header of ExecuTorch data.</source>
      <translation>文件不完整或已损坏：缺少 ExecuTorch 数据的文件头。</translation>
    </message>
    <message>
      <source>The file is truncated or damaged: its HDF5 structure cannot be read.</source>
      <translation>文件已截断或损坏：无法读取其 HDF5 结构。</translation>
    </message>
    <message>
      <source>The file is truncated or damaged: its flatbuffer is not valid.</source>
      <translation>文件不完整或已损坏：其 FlatBuffer 无效。</translation>
    </message>
    <message>
      <source>The file is truncated or damaged: its protobuf data cannot be parsed.</source>
      <translation>文件不完整或已损坏：无法解析其 protobuf 数据。</translation>
    </message>
    <message>
      <source>The file is truncated or damaged: {0} bytes at offset {1} lie past the end of a part of {2} bytes.</source>
      <translation>文件不完整或已损坏：偏移 {1} 处的 {0} 字节超出了所在部分（{2} 字节）的末尾。</translation>
    </message>
    <message>
      <source>The file is truncated: it ends inside a pickle.</source>
      <translation>文件不完整：在 pickle 数据中途结束。</translation>
    </message>
    <message>
      <source>The file lacks the elements of some or all of its weights.</source>
      <translation>文件缺少部分或全部权重的数据。</translation>
    </message>
    <message>
      <source>The file leaves some sizes open. To work them out, use --infer, or give fixed sizes with --input.</source>
      <translation>文件未给出部分尺寸。可用 --infer 推断，或用 --input 指定固定尺寸。</translation>
    </message>
    <message>
      <source>The file on disk has changed; this is its earlier version. %1</source>
      <translation>磁盘上的文件已更改；当前显示的是旧版本。%1</translation>
    </message>
    <message>
      <source>The file repeats its own parts more often than the limit for one of its size allows.</source>
      <translation>此文件重复自身部分的次数超出了此大小文件的上限。</translation>
    </message>
    <message>
      <source>The file says that it has {} layers. The lines after those are not shown.</source>
      <translation>文件声明有 {} 个层，其后的行不予显示。</translation>
    </message>
    <message>
      <source>The file to write.</source>
      <translation>要写入的文件。</translation>
    </message>
    <message>
      <source>The file to write: .svg, .png, .pdf, .dot, or .json for the geometry.</source>
      <translation>输出文件：.svg、.png、.pdf、.dot 或 .json（几何数据）。</translation>
    </message>
    <message>
      <source>The file's tensors have more than {} elements together, which is the limit for a file of this size.</source>
      <translation>文件中的张量合计超过 {} 个元素，这是此大小文件的上限。</translation>
    </message>
    <message>
      <source>The files cannot be compared. %1</source>
      <translation>无法比较这些文件。%1</translation>
    </message>
    <message>
      <source>The files differ in parts that netlens does not interpret: {}.</source>
      <translation>两个文件在 netlens 不解析的部分存在差异：{}。</translation>
    </message>
    <message>
      <source>The first of the dimensions that are taken together.</source>
      <translation>合并处理的维度中的第一个。</translation>
    </message>
    <message>
      <source>The first operand.</source>
      <translation>第一个操作数。</translation>
    </message>
    <message>
      <source>The first section does not give the size of the input.</source>
      <translation>第一节未给出输入的大小。</translation>
    </message>
    <message>
      <source>The first that did not is “{}”.</source>
      <translation>第一个未匹配的是“{}”。</translation>
    </message>
    <message>
      <source>The first that is not is “{}”.</source>
      <translation>第一个不在计算图中的是“{}”。</translation>
    </message>
    <message>
      <source>The folder holds more than {} files, which is the limit.</source>
      <translation>文件夹中的文件超过了 {} 个的上限。</translation>
    </message>
    <message>
      <source>The function that is applied as part of it.</source>
      <translation>作为其一部分应用的函数。</translation>
    </message>
    <message>
      <source>The function {} calls itself or nests too deeply, so a call of it is shown closed.</source>
      <translation>函数 {} 递归调用自身或嵌套过深，因此某次调用未展开。</translation>
    </message>
    <message>
      <source>The graph has no inputs.</source>
      <translation>计算图没有输入。</translation>
    </message>
    <message>
      <source>The graph that runs at each turn.</source>
      <translation>每次循环运行的计算图。</translation>
    </message>
    <message>
      <source>The graph that runs if the condition is false.</source>
      <translation>条件为假时运行的计算图。</translation>
    </message>
    <message>
      <source>The graph that runs if the condition is true.</source>
      <translation>条件为真时运行的计算图。</translation>
    </message>
    <message>
      <source>The height or width of the result.</source>
      <translation>结果的高或宽。</translation>
    </message>
    <message>
      <source>The height, width and scale of each image.</source>
      <translation>每张图像的高、宽和缩放比例。</translation>
    </message>
    <message>
      <source>The hidden state at every step.</source>
      <translation>每一步的隐藏状态。</translation>
    </message>
    <message>
      <source>The hidden state to start with.</source>
      <translation>初始隐藏状态。</translation>
    </message>
    <message>
      <source>The initial state, then the tensors to slice.</source>
      <translation>初始状态，随后是要切片的张量。</translation>
    </message>
    <message>
      <source>The input “{0}” has the size {1} on axis {2}, but the model takes at least {3}.</source>
      <translation>输入“{0}”在轴 {2} 上的大小为 {1}，但模型至少需要 {3}。</translation>
    </message>
    <message>
      <source>The input “{0}” has the size {1} on axis {2}, but the model takes at most {3}.</source>
      <translation>输入“{0}”在轴 {2} 上的大小为 {1}，但模型最多接受 {3}。</translation>
    </message>
    <message>
      <source>The input “{0}” has the size {1} on axis {2}, which is not of the form {3}.</source>
      <translation>输入“{0}”在轴 {2} 上的大小为 {1}，不符合 {3} 的形式。</translation>
    </message>
    <message>
      <source>The input “{0}” must fit the type that the file gives it, {1}.</source>
      <translation>输入“{0}”必须符合文件规定的类型 {1}。</translation>
    </message>
    <message>
      <source>The keys that the queries are matched with.</source>
      <translation>与查询匹配的键。</translation>
    </message>
    <message>
      <source>The language changes when netlens restarts. Restart now, with the same files?</source>
      <translation>语言将在 netlens 重新启动后生效。是否立即重新启动并打开相同的文件？</translation>
    </message>
    <message>
      <source>The last cell state.</source>
      <translation>最后的细胞状态。</translation>
    </message>
    <message>
      <source>The last hidden state.</source>
      <translation>最后的隐藏状态。</translation>
    </message>
    <message>
      <source>The last of the dimensions that are taken together.</source>
      <translation>合并处理的维度中的最后一个。</translation>
    </message>
    <message>
      <source>The layer refers to layer {}, which does not come before it.</source>
      <translation>该层引用了层 {}，但后者不在它之前。</translation>
    </message>
    <message>
      <source>The layout program {0} cannot be started: {1}.</source>
      <translation>无法启动布局程序 {0}：{1}。</translation>
    </message>
    <message>
      <source>The learned filters.</source>
      <translation>学习得到的卷积核。</translation>
    </message>
    <message>
      <source>The learned weight matrix.</source>
      <translation>学习得到的权重矩阵。</translation>
    </message>
    <message>
      <source>The length of each sequence, less one.</source>
      <translation>每个序列的长度减一。</translation>
    </message>
    <message>
      <source>The link {} is not followed.</source>
      <translation>不会跟随链接 {}。</translation>
    </message>
    <message>
      <source>The list of tensors.</source>
      <translation>张量列表。</translation>
    </message>
    <message>
      <source>The lower limit.</source>
      <translation>下限。</translation>
    </message>
    <message>
      <source>The mean that it normalizes with.</source>
      <translation>归一化所用的均值。</translation>
    </message>
    <message>
      <source>The message to stop with if the check fails.</source>
      <translation>检查失败时给出的消息。</translation>
    </message>
    <message>
      <source>The method or graph to draw, instead of the first.</source>
      <translation>要绘制的方法或计算图，默认为第一个。</translation>
    </message>
    <message>
      <source>The model has more than {} nodes, which is the limit.</source>
      <translation>模型的节点超过了 {} 个的上限。</translation>
    </message>
    <message>
      <source>The model has no graph to lay a recording on.</source>
      <translation>该模型没有可对应记录的计算图。</translation>
    </message>
    <message>
      <source>The model has no input “{0}”. Its inputs are: {1}.</source>
      <translation>模型没有输入“{0}”。其输入为：{1}。</translation>
    </message>
    <message>
      <source>The model has no inputs.</source>
      <translation>模型没有输入。</translation>
    </message>
    <message>
      <source>The model is encrypted.</source>
      <translation>模型已加密。</translation>
    </message>
    <message>
      <source>The model nests more than {} levels deep, which is the limit.</source>
      <translation>模型的嵌套超过了 {} 层的上限。</translation>
    </message>
    <message>
      <source>The model's loops nest too deeply, or its lists are too long, to infer its shapes.</source>
      <translation>模型的循环嵌套过深或列表过长，无法推断形状。</translation>
    </message>
    <message>
      <source>The model's protobuf messages nest more than {} levels deep, which is the limit; a subgraph takes three.</source>
      <translation>模型的 protobuf 消息嵌套超过了上限 {} 层；每个子图占三层。</translation>
    </message>
    <message>
      <source>The model's structure takes more than {} of memory, which is the limit.</source>
      <translation>模型结构占用的内存超过了 {} 的上限。</translation>
    </message>
    <message>
      <source>The models may differ: no differences were found, but not everything could be compared.</source>
      <translation>两个模型可能不同：未发现差异，但有部分内容无法比较。</translation>
    </message>
    <message>
      <source>The most turns that it makes.</source>
      <translation>最多循环的次数。</translation>
    </message>
    <message>
      <source>The new one looks incomplete; File &gt; Reload shows it anyway.</source>
      <translation>新文件似乎不完整；仍可通过“文件 &gt; 重新加载”显示。</translation>
    </message>
    <message>
      <source>The new sizes; -1 stands for what is left over.</source>
      <translation>新的大小；-1 表示由其余维度推算。</translation>
    </message>
    <message>
      <source>The node “{0}” ({1}) cannot run on these inputs.</source>
      <translation>节点“{0}”（{1}）无法在这些输入上运行。</translation>
    </message>
    <message>
      <source>The norm of the elements along dimensions.</source>
      <translation>沿若干维度求元素的范数。</translation>
    </message>
    <message>
      <source>The number of attention heads.</source>
      <translation>注意力头数。</translation>
    </message>
    <message>
      <source>The number of bits in each quantized value.</source>
      <translation>每个量化值的位数。</translation>
    </message>
    <message>
      <source>The number of channels in each group.</source>
      <translation>每组的通道数。</translation>
    </message>
    <message>
      <source>The number of classes.</source>
      <translation>类别数。</translation>
    </message>
    <message>
      <source>The number of groups that the channels are split into.</source>
      <translation>通道被分成的组数。</translation>
    </message>
    <message>
      <source>The number of heads of the keys and values.</source>
      <translation>键和值的头数。</translation>
    </message>
    <message>
      <source>The number of leading dimensions that are a batch.</source>
      <translation>作为批次的前导维度个数。</translation>
    </message>
    <message>
      <source>The number of operands.</source>
      <translation>操作数的个数。</translation>
    </message>
    <message>
      <source>The number of output channels.</source>
      <translation>输出通道数。</translation>
    </message>
    <message>
      <source>The number of pieces.</source>
      <translation>分成的份数。</translation>
    </message>
    <message>
      <source>The number of samples along each side of a bin.</source>
      <translation>每个单元格每边的采样点数。</translation>
    </message>
    <message>
      <source>The number of stacked layers.</source>
      <translation>堆叠的层数。</translation>
    </message>
    <message>
      <source>The numbers are means of {} runs.</source>
      <translation>数值为 {} 次运行的平均值。</translation>
    </message>
    <message>
      <source>The operands, in order.</source>
      <translation>按顺序排列的操作数。</translation>
    </message>
    <message>
      <source>The operator cannot take the shapes that reach it.</source>
      <translation>该算子无法接受传入的形状。</translation>
    </message>
    <message>
      <source>The operator {} is custom or new, so netlens does not know what it computes.</source>
      <translation>算子 {} 是自定义的或较新的，因此 netlens 不知道它计算什么。</translation>
    </message>
    <message>
      <source>The operator {} is not known, so its arguments are numbered.</source>
      <translation>算子 {} 未知，因此其参数以编号显示。</translation>
    </message>
    <message>
      <source>The operator {} is not known, so its cost is not counted.</source>
      <translation>算子 {} 未知，因此不计入其开销。</translation>
    </message>
    <message>
      <source>The operator {} is not known, so its edges are a guess and its attributes are not shown.</source>
      <translation>算子 {} 未知，因此其连线为推测所得，其属性不予显示。</translation>
    </message>
    <message>
      <source>The option “{}” needs a value.</source>
      <translation>选项“{}”需要一个值。</translation>
    </message>
    <message>
      <source>The option “{}” takes no value.</source>
      <translation>选项“{}”不接受值。</translation>
    </message>
    <message>
      <source>The order in which the dimensions are stored.</source>
      <translation>各维度的存储顺序。</translation>
    </message>
    <message>
      <source>The order of the norm: 1 sums magnitudes, and 2 is the Euclidean length.</source>
      <translation>范数的阶：1 为绝对值之和，2 为欧氏长度。</translation>
    </message>
    <message>
      <source>The output {} is a sparse or composite tensor, and is not shown.</source>
      <translation>输出 {} 是稀疏张量或复合张量，不予显示。</translation>
    </message>
    <message>
      <source>The overlap above which a box is dropped.</source>
      <translation>重叠度超过此值的框被丢弃。</translation>
    </message>
    <message>
      <source>The package's manifest names no model.</source>
      <translation>软件包的清单未指定任何模型。</translation>
    </message>
    <message>
      <source>The part does not read “{}”, so it cannot be an input.</source>
      <translation>该部分不读取“{}”，因此它不能作为输入。</translation>
    </message>
    <message>
      <source>The part has no nodes.</source>
      <translation>该部分没有节点。</translation>
    </message>
    <message>
      <source>The part lies in several subgraphs. Take the node that holds them, or only one.</source>
      <translation>该部分位于多个子图中。请选择包含它们的节点，或只选其中一个。</translation>
    </message>
    <message>
      <source>The part needs the node that computes “{}”, so that cannot be an input.</source>
      <translation>该部分需要计算“{}”的节点，因此它不能作为输入。</translation>
    </message>
    <message>
      <source>The part needs the tensor {}, whose data was not found.</source>
      <translation>该部分需要张量 {}，但未找到其数据。</translation>
    </message>
    <message>
      <source>The part of the input to resample, in the mode that crops.</source>
      <translation>裁剪模式下要重采样的输入区域。</translation>
    </message>
    <message>
      <source>The pickle takes more than {} of memory, which is the limit.</source>
      <translation>pickle 占用的内存超过了 {} 的上限。</translation>
    </message>
    <message>
      <source>The picture would be {0:.0f} × {1:.0f} pixels; the limit is {2} in all and {3} a side. Use a smaller scale (--scale {4:.2g}), fold groups, or export SVG.</source>
      <translation>图片将达到 {0:.0f} × {1:.0f} 像素；上限为总计 {2}、单边 {3}。请减小缩放比例（--scale {4:.2g}）、折叠分组或导出为 SVG。</translation>
    </message>
    <message>
      <source>The picture would take more than {} pages. Use a smaller scale (--scale), or fold groups.</source>
      <translation>图片将超过 {} 页。请减小缩放比例（--scale）或折叠分组。</translation>
    </message>
    <message>
      <source>The position of each token.</source>
      <translation>每个词元的位置。</translation>
    </message>
    <message>
      <source>The positions of the chosen elements.</source>
      <translation>所选元素的位置。</translation>
    </message>
    <message>
      <source>The positions to read or write.</source>
      <translation>要读取或写入的位置。</translation>
    </message>
    <message>
      <source>The power to raise to.</source>
      <translation>指数。</translation>
    </message>
    <message>
      <source>The predicted offsets of the boxes.</source>
      <translation>预测的框偏移量。</translation>
    </message>
    <message>
      <source>The profile has no times of operators.</source>
      <translation>性能数据中没有算子的耗时。</translation>
    </message>
    <message>
      <source>The quantized value that stands for zero.</source>
      <translation>代表零的量化值。</translation>
    </message>
    <message>
      <source>The queries.</source>
      <translation>查询。</translation>
    </message>
    <message>
      <source>The recording holds no tensors.</source>
      <translation>记录中没有张量。</translation>
    </message>
    <message>
      <source>The relative error of each value, in order of execution.
The line is the tolerance.</source>
      <translation>每个值的相对误差，按执行顺序排列。
横线为容差。</translation>
    </message>
    <message>
      <source>The relative error that is no divergence, such as 1e-3</source>
      <translation>不算作偏差的相对误差，例如 1e-3</translation>
    </message>
    <message>
      <source>The relative error that is no divergence. Without it, the types decide.</source>
      <translation>不算作偏差的相对误差。未指定时由类型决定。</translation>
    </message>
    <message>
      <source>The remainder of dividing, element by element.</source>
      <translation>逐元素求除法的余数。</translation>
    </message>
    <message>
      <source>The result.</source>
      <translation>结果。</translation>
    </message>
    <message>
      <source>The results, in order.</source>
      <translation>按顺序排列的结果。</translation>
    </message>
    <message>
      <source>The rows of tensor {} are not whole blocks, so it is not read.</source>
      <translation>张量 {} 的行不是整数个块，因此未读取。</translation>
    </message>
    <message>
      <source>The rule that works out the padding, if it is not given in numbers.</source>
      <translation>未用数字给出填充量时，用于计算填充的规则。</translation>
    </message>
    <message>
      <source>The runs had different inputs: {}.</source>
      <translation>两次运行的输入不同：{}。</translation>
    </message>
    <message>
      <source>The same elements in another shape.</source>
      <translation>元素不变，形状改变。</translation>
    </message>
    <message>
      <source>The same tensor, stored in the requested memory order.</source>
      <translation>同一张量，按指定的内存顺序存储。</translation>
    </message>
    <message>
      <source>The sample cannot be written to the cache folder.</source>
      <translation>无法将示例写入缓存文件夹。</translation>
    </message>
    <message>
      <source>The sample that each one belongs to.</source>
      <translation>每一项所属的样本。</translation>
    </message>
    <message>
      <source>The score below which a box is dropped.</source>
      <translation>得分低于此值的框被丢弃。</translation>
    </message>
    <message>
      <source>The score of each box for each class.</source>
      <translation>每个框在每个类别上的得分。</translation>
    </message>
    <message>
      <source>The scores of the queries against the keys.</source>
      <translation>查询对键的得分。</translation>
    </message>
    <message>
      <source>The second operand.</source>
      <translation>第二个操作数。</translation>
    </message>
    <message>
      <source>The seed of the random numbers.</source>
      <translation>随机数种子。</translation>
    </message>
    <message>
      <source>The shape of “{}” is not known, and some tools refuse a model without it.</source>
      <translation>“{}”的形状未知，有些工具会拒绝缺少形状的模型。</translation>
    </message>
    <message>
      <source>The shapes differ: {0} and {1}.</source>
      <translation>形状不同：{0} 与 {1}。</translation>
    </message>
    <message>
      <source>The share of elements that is zeroed in training.</source>
      <translation>训练时被置零的元素比例。</translation>
    </message>
    <message>
      <source>The size of a block.</source>
      <translation>块的大小。</translation>
    </message>
    <message>
      <source>The size of the hidden state.</source>
      <translation>隐藏状态的大小。</translation>
    </message>
    <message>
      <source>The size of the picture; 1 is a pixel for each unit.</source>
      <translation>图片的缩放比例；1 表示每单位一个像素。</translation>
    </message>
    <message>
      <source>The size of the window.</source>
      <translation>窗口的大小。</translation>
    </message>
    <message>
      <source>The sizes of the last dimensions, over which it normalizes.</source>
      <translation>参与归一化的最后几维的大小。</translation>
    </message>
    <message>
      <source>The sizes of the pieces.</source>
      <translation>各部分的大小。</translation>
    </message>
    <message>
      <source>The sizes of the result.</source>
      <translation>结果的大小。</translation>
    </message>
    <message>
      <source>The sizes that the input had.</source>
      <translation>输入原来的大小。</translation>
    </message>
    <message>
      <source>The sparse tensor stores more than {} elements, which is the limit.</source>
      <translation>稀疏张量存储的元素超过了 {} 个的上限。</translation>
    </message>
    <message>
      <source>The sparse tensor's indices do not fit its values or its shape.</source>
      <translation>稀疏张量的索引与其值或形状不符。</translation>
    </message>
    <message>
      <source>The step between two quantized values of the tensor that it is named after.</source>
      <translation>同名张量的相邻两个量化值之间的步长。</translation>
    </message>
    <message>
      <source>The step between two quantized values.</source>
      <translation>相邻两个量化值之间的步长。</translation>
    </message>
    <message>
      <source>The subgraph {} is not in the file, or is shown elsewhere.</source>
      <translation>子图 {} 不在文件中，或已在别处显示。</translation>
    </message>
    <message>
      <source>The subscripts of the operands and of the result.</source>
      <translation>操作数和结果的下标。</translation>
    </message>
    <message>
      <source>The sum before it is normalized.</source>
      <translation>归一化之前的和。</translation>
    </message>
    <message>
      <source>The table holds a million rows and columns at a time. Type an index to reach the rest.</source>
      <translation>表格一次最多显示一百万行和一百万列。输入索引可查看其余部分。</translation>
    </message>
    <message>
      <source>The table, with one row for each index.</source>
      <translation>查找表，每个索引对应一行。</translation>
    </message>
    <message>
      <source>The tensor claims {0} elements but stores only {1}.</source>
      <translation>张量声明有 {0} 个元素，但只存储了 {1} 个。</translation>
    </message>
    <message>
      <source>The tensor is not complex.</source>
      <translation>该张量不是复数张量。</translation>
    </message>
    <message>
      <source>The tensor that it works on.</source>
      <translation>要处理的张量。</translation>
    </message>
    <message>
      <source>The tensor that the result is written to.</source>
      <translation>写入结果的张量。</translation>
    </message>
    <message>
      <source>The tensor whose type or shape it takes.</source>
      <translation>提供类型或形状的张量。</translation>
    </message>
    <message>
      <source>The tensor's elements lie outside its {} bytes of data.</source>
      <translation>张量的元素超出了其 {} 字节的数据范围。</translation>
    </message>
    <message>
      <source>The tensor's quantization does not fit its shape.</source>
      <translation>张量的量化参数与其形状不符。</translation>
    </message>
    <message>
      <source>The tensor's shape or strides are not valid.</source>
      <translation>张量的形状或步长无效。</translation>
    </message>
    <message>
      <source>The text has fields that netlens does not know, so it cannot copy them.</source>
      <translation>文本中含有 netlens 不认识的字段，因此无法复制。</translation>
    </message>
    <message>
      <source>The type of “{}” is not known, so it cannot be an input. Start the part earlier.</source>
      <translation>“{}”的类型未知，因此它不能作为输入。请从更靠前的位置开始。</translation>
    </message>
    <message>
      <source>The upper limit.</source>
      <translation>上限。</translation>
    </message>
    <message>
      <source>The value for the other places, then that for the indexed one.</source>
      <translation>其余位置的值，随后是索引位置的值。</translation>
    </message>
    <message>
      <source>The value to fill in.</source>
      <translation>用于填充的值。</translation>
    </message>
    <message>
      <source>The values are in a debug buffer. Put that beside this file, as {}.</source>
      <translation>这些值位于调试缓冲区中。请将其命名为 {} 并放在此文件旁边。</translation>
    </message>
    <message>
      <source>The values are read from {}.</source>
      <translation>这些值读取自 {}。</translation>
    </message>
    <message>
      <source>The values that are mixed.</source>
      <translation>被加权混合的值。</translation>
    </message>
    <message>
      <source>The values that the first turn starts with.</source>
      <translation>第一次循环的初始值。</translation>
    </message>
    <message>
      <source>The variance that it normalizes with.</source>
      <translation>归一化所用的方差。</translation>
    </message>
    <message>
      <source>The vocabularies in the folder “assets” are not read.</source>
      <translation>不会读取文件夹“assets”中的词表。</translation>
    </message>
    <message>
      <source>The weight and the bias, packed for the backend.</source>
      <translation>为后端打包的权重和偏置。</translation>
    </message>
    <message>
      <source>The weights and biases of all layers.</source>
      <translation>所有层的权重和偏置。</translation>
    </message>
    <message>
      <source>The weights are part of the compiled code, and are not shown.</source>
      <translation>权重包含在编译后的代码中，不予显示。</translation>
    </message>
    <message>
      <source>The weights file {} is not in the model's folder.</source>
      <translation>权重文件 {} 不在模型所在的文件夹中。</translation>
    </message>
    <message>
      <source>The weights for the input, of all gates.</source>
      <translation>所有门作用于输入的权重。</translation>
    </message>
    <message>
      <source>The weights for the previous state, of all gates.</source>
      <translation>所有门作用于前一状态的权重。</translation>
    </message>
    <message>
      <source>The weights from the cell state to the gates.</source>
      <translation>从细胞状态到各门的权重。</translation>
    </message>
    <message>
      <source>There is no display to open a window on. The commands in “netlens --help” need none.</source>
      <translation>没有可用于打开窗口的显示环境。“netlens --help”中列出的命令不需要显示环境。</translation>
    </message>
    <message>
      <source>There is no graph named “{0}”; the file has: {1}.</source>
      <translation>没有名为“{0}”的计算图；文件中有：{1}。</translation>
    </message>
    <message>
      <source>There is no module or node named “{}”.</source>
      <translation>没有名为“{}”的模块或节点。</translation>
    </message>
    <message>
      <source>There is no tensor named “{}”; “netlens info --stats” lists them all.</source>
      <translation>没有名为“{}”的张量；“netlens info --stats”可列出全部张量。</translation>
    </message>
    <message>
      <source>There is no value named “{}”.</source>
      <translation>没有名为“{}”的值。</translation>
    </message>
    <message>
      <source>There is not enough memory to read the file.</source>
      <translation>内存不足，无法读取文件。</translation>
    </message>
    <message>
      <source>There is not enough memory.</source>
      <translation>内存不足。</translation>
    </message>
    <message>
      <source>These kinds of file are compared by their weights alone.</source>
      <translation>这两类文件只比较权重。</translation>
    </message>
    <message>
      <source>This JSON file holds no model in a supported format.</source>
      <translation>此 JSON 文件中没有受支持格式的模型。</translation>
    </message>
    <message>
      <source>This archive holds compiled code and no graph; to see the graph, save the program with torch.export.save.</source>
      <translation>此压缩包只有编译后的代码而没有计算图；要查看计算图，请用 torch.export.save 保存程序。</translation>
    </message>
    <message>
      <source>This archive holds more than {} files, which is the limit for finding a model in one; unpack it first.</source>
      <translation>此归档中的文件超过 {} 个，超出了在其中查找模型的上限；请先解压。</translation>
    </message>
    <message>
      <source>This archive holds no model in a supported format.</source>
      <translation>此压缩包中没有受支持格式的模型。</translation>
    </message>
    <message>
      <source>This diagram has colours of its own.</source>
      <translation>此图有自己的配色。</translation>
    </message>
    <message>
      <source>This file fixes only part of the dataflow; to see inside the modules whose forward is unknown, save the model with torch.export.save and open that.</source>
      <translation>此文件只确定了部分数据流；要查看 forward 未知的模块的内部，请用 torch.export.save 保存模型后再打开。</translation>
    </message>
    <message>
      <source>This file holds arrays but no graph, so nothing is connected.</source>
      <translation>此文件只有数组而没有计算图，因此没有任何连线。</translation>
    </message>
    <message>
      <source>This file holds metadata but no weights.</source>
      <translation>此文件只有元数据，没有权重。</translation>
    </message>
    <message>
      <source>This file holds only tensors. Open the predict net to see the graph.</source>
      <translation>此文件只包含张量。要查看计算图，请打开 predict net。</translation>
    </message>
    <message>
      <source>This file holds several saved items in a row. They are numbered, since no .metadata file beside it names them.</source>
      <translation>此文件连续保存了多个对象。旁边没有为其命名的 .metadata 文件，因此以编号显示。</translation>
    </message>
    <message>
      <source>This file holds weights but no graph, so nothing is connected.</source>
      <translation>此文件只包含权重而没有计算图，因此没有任何连接。</translation>
    </message>
    <message>
      <source>This file holds weights but no graph, so nothing is connected; to see the dataflow, save the model with torch.export.save and open that.</source>
      <translation>此文件只有权重而没有计算图，因此没有连线；要查看数据流，请用 torch.export.save 保存模型后再打开。</translation>
    </message>
    <message>
      <source>This file holds weights only. Open the .pte file that uses them to see the graph.</source>
      <translation>此文件只含权重。要查看计算图，请打开使用这些权重的 .pte 文件。</translation>
    </message>
    <message>
      <source>This file is several zip archives in a row.</source>
      <translation>此文件由多个 zip 归档首尾相接而成。</translation>
    </message>
    <message>
      <source>This file was compiled without its layers, so only its inputs and outputs are known.</source>
      <translation>此文件编译时未保留各层信息，因此只能显示输入和输出。</translation>
    </message>
    <message>
      <source>This folder has models in several folders; open one of them: {}.</source>
      <translation>此文件夹的多个子文件夹中都有模型；请打开其中之一：{}。</translation>
    </message>
    <message>
      <source>This folder holds more than {} files, which is the limit for finding a model in one; open the model itself.</source>
      <translation>此文件夹中的文件超过 {} 个，已达查找模型的上限；请直接打开模型。</translation>
    </message>
    <message>
      <source>This folder holds no model in a supported format.</source>
      <translation>此文件夹中没有受支持格式的模型。</translation>
    </message>
    <message>
      <source>This graph has no memory plan, and too few values of known size to estimate one. Graph &gt; Infer Shapes takes sizes for its inputs.</source>
      <translation>此计算图没有内存规划，已知大小的值也太少，无法估算。可通过“计算图 &gt; 推断形状”指定输入的尺寸。</translation>
    </message>
    <message>
      <source>This graph has no operators.</source>
      <translation>此计算图没有算子。</translation>
    </message>
    <message>
      <source>This graph is empty.</source>
      <translation>此计算图为空。</translation>
    </message>
    <message>
      <source>This input's sizes are not given.</source>
      <translation>未给出此输入的维度。</translation>
    </message>
    <message>
      <source>This is a Git LFS pointer, not the model itself; "git lfs pull" fetches that.</source>
      <translation>这是 Git LFS 指针，不是模型本身；可用“git lfs pull”获取模型。</translation>
    </message>
    <message>
      <source>This is a Python pickle that holds no model.</source>
      <translation>这是不含模型的 Python pickle 文件。</translation>
    </message>
    <message>
      <source>This is a compressed file; unpack it first.</source>
      <translation>这是压缩文件；请先解压。</translation>
    </message>
    <message>
      <source>This is a folder, not a model file.</source>
      <translation>这是文件夹，不是模型文件。</translation>
    </message>
    <message>
      <source>This is a model, not a recording of one.</source>
      <translation>这是模型，而不是模型的运行记录。</translation>
    </message>
    <message>
      <source>This is a profile, which holds no recorded values.</source>
      <translation>这是性能数据，其中没有记录的值。</translation>
    </message>
    <message>
      <source>This is a web page (HTML), not a model; the download may need a sign-in.</source>
      <translation>这是网页（HTML），不是模型；下载可能需要先登录。</translation>
    </message>
    <message>
      <source>This is an init net, which holds only weights. Open the predict net to see the graph.</source>
      <translation>这是只含权重的 init net。要查看计算图，请打开 predict net。</translation>
    </message>
    <message>
      <source>This is file {0} of {1} of a split model. The others are not shown, since its name does not lead to them.</source>
      <translation>这是拆分模型的第 {0} 个文件（共 {1} 个）。无法根据其名称找到其他文件，因此未显示它们。</translation>
    </message>
    <message>
      <source>This is not a GGUF file.</source>
      <translation>这不是 GGUF 文件。</translation>
    </message>
    <message>
      <source>This is not a NumPy array.</source>
      <translation>这不是 NumPy 数组。</translation>
    </message>
    <message>
      <source>This is not a model in a supported format.</source>
      <translation>这不是受支持格式的模型。</translation>
    </message>
    <message>
      <source>This is not a regular expression: {}.</source>
      <translation>这不是有效的正则表达式：{}。</translation>
    </message>
    <message>
      <source>This is not a regular file.</source>
      <translation>这不是常规文件。</translation>
    </message>
    <message>
      <source>This is not a safetensors file.</source>
      <translation>这不是 safetensors 文件。</translation>
    </message>
    <message>
      <source>This is one file of a torch.distributed checkpoint; the others may hold more.</source>
      <translation>这是 torch.distributed 检查点中的一个文件；其他文件可能还有更多内容。</translation>
    </message>
    <message>
      <source>This is the simple view. View &gt; Simple View switches to the nodes as they are stored.</source>
      <translation>这是简明视图。通过“视图 &gt; 简明视图”可切换到存储的原始节点。</translation>
    </message>
    <message>
      <source>This looks like the weights of a Darknet model, which can only be read with their network; put {} beside them.</source>
      <translation>这看起来是 Darknet 模型的权重，只能与其网络一起读取；请将 {} 放在同一文件夹中。</translation>
    </message>
    <message>
      <source>This program has no methods.</source>
      <translation>此程序没有方法。</translation>
    </message>
    <message>
      <source>This regular expression takes too long. Simplify it.</source>
      <translation>此正则表达式耗时过长，请简化。</translation>
    </message>
    <message>
      <source>Time on the device</source>
      <translation>设备耗时</translation>
    </message>
    <message>
      <source>Time on the host</source>
      <translation>主机耗时</translation>
    </message>
    <message>
      <source>To count more, give the inputs fixed sizes with Graph &gt; Infer Shapes.</source>
      <translation>要统计更多内容，请通过“计算图 &gt; 推断形状”为输入指定固定维度。</translation>
    </message>
    <message>
      <source>Tolerance</source>
      <translation>容差</translation>
    </message>
    <message>
      <source>Toolbar</source>
      <translation>工具栏</translation>
    </message>
    <message>
      <source>TorchScript module</source>
      <translation>TorchScript 模块</translation>
    </message>
    <message>
      <source>TorchScript module for the lite interpreter</source>
      <translation>用于 Lite 解释器的 TorchScript 模块</translation>
    </message>
    <message>
      <source>TorchScript module of PyTorch 1.0 to 1.2</source>
      <translation>PyTorch 1.0 至 1.2 的 TorchScript 模块</translation>
    </message>
    <message>
      <source>Total on the graph</source>
      <translation>计算图中合计</translation>
    </message>
    <message>
      <source>Totals</source>
      <translation>合计</translation>
    </message>
    <message>
      <source>Transformer block</source>
      <translation>Transformer 块</translation>
    </message>
    <message>
      <source>Transparent</source>
      <translation>透明</translation>
    </message>
    <message>
      <source>Transposed</source>
      <translation>转置</translation>
    </message>
    <message>
      <source>Transposed convolution: spreads each input position over a window of the output.</source>
      <translation>转置卷积：将每个输入位置扩展到输出的一个窗口。</translation>
    </message>
    <message>
      <source>Try again</source>
      <translation>重试</translation>
    </message>
    <message>
      <source>Try the Sample</source>
      <translation>试用示例</translation>
    </message>
    <message>
      <source>Turns anchors, their offsets and their scores into the best regions.</source>
      <translation>由锚框及其偏移量和得分生成最佳候选区域。</translation>
    </message>
    <message>
      <source>Turns each index into a vector that is set at only that place.</source>
      <translation>将每个索引变为仅在该位置置位的向量。</translation>
    </message>
    <message>
      <source>Turns quantized integers back into real numbers.</source>
      <translation>将量化后的整数还原为实数。</translation>
    </message>
    <message>
      <source>Turns real numbers into integers by a scale and a zero point.</source>
      <translation>按缩放系数和零点将实数量化为整数。</translation>
    </message>
    <message>
      <source>Turns scores along a dimension into logarithms of probabilities.</source>
      <translation>沿某个维度将分数转换为对数概率。</translation>
    </message>
    <message>
      <source>Turns scores along a dimension into probabilities.</source>
      <translation>沿某个维度将分数转换为概率。</translation>
    </message>
    <message>
      <source>Turns the boxes' coordinates into those of the input.</source>
      <translation>将框的坐标换算为输入的坐标。</translation>
    </message>
    <message>
      <source>Turns the network's predictions into boxes with class scores.</source>
      <translation>将网络的预测转换为带类别得分的框。</translation>
    </message>
    <message>
      <source>Type</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>Type the name of a command</source>
      <translation>输入命令名称</translation>
    </message>
    <message>
      <source>Type words, regular expressions or filters such as op:conv dtype:int8. Other filters: name: module: attr: shape: backend: fused: source: prop:</source>
      <translation>输入词语、正则表达式或 op:conv dtype:int8 之类的筛选条件。其他筛选条件：name: module: attr: shape: backend: fused: source: prop:</translation>
    </message>
    <message>
      <source>Undecided</source>
      <translation>无法判定</translation>
    </message>
    <message>
      <source>Undecided: {}.</source>
      <translation>无法判定：{}。</translation>
    </message>
    <message>
      <source>Uneven channels</source>
      <translation>通道不均</translation>
    </message>
    <message>
      <source>Unexpected argument “{}”.</source>
      <translation>多余的参数“{}”。</translation>
    </message>
    <message>
      <source>Unfold to &amp;Depth</source>
      <translation>展开到指定层级(&amp;D)</translation>
    </message>
    <message>
      <source>Unknown option “{}”.</source>
      <translation>未知选项“{}”。</translation>
    </message>
    <message>
      <source>Unpacks an image's pixels into normalized real numbers.</source>
      <translation>将图像像素解包为归一化的实数。</translation>
    </message>
    <message>
      <source>Unparsed parts</source>
      <translation>未解析的部分</translation>
    </message>
    <message>
      <source>Usage:</source>
      <translation>用法：</translation>
    </message>
    <message>
      <source>Use the dark colours.</source>
      <translation>使用深色配色。</translation>
    </message>
    <message>
      <source>Uses: {}</source>
      <translation>使用次数：{}</translation>
    </message>
    <message>
      <source>Value</source>
      <translation>值</translation>
    </message>
    <message>
      <source>Values</source>
      <translation>值</translation>
    </message>
    <message>
      <source>Values of unknown size: {}</source>
      <translation>大小未知的值：{}</translation>
    </message>
    <message>
      <source>Values that got a shape: %L1. Now %L2 of %L3 have one.</source>
      <translation>新推断出形状的值：%L1。现在 %L3 个值中有 %L2 个形状已知。</translation>
    </message>
    <message>
      <source>Values: {}</source>
      <translation>值：{}</translation>
    </message>
    <message>
      <source>Variable memory</source>
      <translation>变量内存</translation>
    </message>
    <message>
      <source>Variance of the elements along dimensions.</source>
      <translation>沿指定维度求方差。</translation>
    </message>
    <message>
      <source>Version</source>
      <translation>版本</translation>
    </message>
    <message>
      <source>Version {} of ExecuTorch's format is not supported.</source>
      <translation>不支持 ExecuTorch 格式的 {} 版本。</translation>
    </message>
    <message>
      <source>Version {} of GGUF is not known.</source>
      <translation>未知的 GGUF 版本 {}。</translation>
    </message>
    <message>
      <source>Version {} of NumPy's format is not supported.</source>
      <translation>不支持 NumPy 格式的版本 {}。</translation>
    </message>
    <message>
      <source>Warnings</source>
      <translation>警告</translation>
    </message>
    <message>
      <source>Warnings: %1</source>
      <translation>警告：%1</translation>
    </message>
    <message>
      <source>Weight</source>
      <translation>权重</translation>
    </message>
    <message>
      <source>Weight memory</source>
      <translation>权重内存</translation>
    </message>
    <message>
      <source>Weights</source>
      <translation>权重</translation>
    </message>
    <message>
      <source>Weights by type</source>
      <translation>各类型的权重</translation>
    </message>
    <message>
      <source>Weights that do not fit: %1</source>
      <translation>未能容纳的权重：%1</translation>
    </message>
    <message>
      <source>Weights were paired without the prefix “{}”.</source>
      <translation>配对权重时忽略了前缀“{}”。</translation>
    </message>
    <message>
      <source>Weights whose data is not in the file: {}</source>
      <translation>数据不在文件中的权重：{}</translation>
    </message>
    <message>
      <source>Weights whose values could not be compared: {}.</source>
      <translation>数值无法比较的权重：{}。</translation>
    </message>
    <message>
      <source>Weights with the packing “{}” are not decoded, and have no values.</source>
      <translation>打包方式为“{}”的权重不会被解码，因此没有数值。</translation>
    </message>
    <message>
      <source>Weights: {0} added, {1} removed, {2} changed, {3} identical.</source>
      <translation>权重：新增 {0}，删除 {1}，更改 {2}，相同 {3}。</translation>
    </message>
    <message>
      <source>Weights: {0} added, {1} removed, {2} changed, {3} the same.</source>
      <translation>权重：新增 {0} 个，删除 {1} 个，更改 {2} 个，相同 {3} 个。</translation>
    </message>
    <message>
      <source>What follows the array {} in its file is not shown.</source>
      <translation>文件中数组 {} 之后的内容未显示。</translation>
    </message>
    <message>
      <source>What is in view</source>
      <translation>当前可见区域</translation>
    </message>
    <message>
      <source>What is inside the {} delegate is not shown.</source>
      <translation>未显示 {} 委托的内部内容。</translation>
    </message>
    <message>
      <source>What lies beyond the border: a constant, a reflection, the edge or the other side.</source>
      <translation>边界之外的取值：常数、镜像、边缘或另一侧。</translation>
    </message>
    <message>
      <source>Where shapes were lost</source>
      <translation>形状丢失的位置</translation>
    </message>
    <message>
      <source>Where the error grows most</source>
      <translation>误差增长最多之处</translation>
    </message>
    <message>
      <source>Where the range ends; this is not part of it.</source>
      <translation>范围的终点，不含该点。</translation>
    </message>
    <message>
      <source>Where the range starts.</source>
      <translation>范围的起点。</translation>
    </message>
    <message>
      <source>Where the result is stored.</source>
      <translation>结果存放的位置。</translation>
    </message>
    <message>
      <source>Whether a ReLU follows.</source>
      <translation>是否后接 ReLU。</translation>
    </message>
    <message>
      <source>Whether a position sees only itself and those before it.</source>
      <translation>每个位置是否只能看到自身及之前的位置。</translation>
    </message>
    <message>
      <source>Whether a size of 0 means zero, and not the input's size there.</source>
      <translation>大小 0 是否表示零，而不是沿用输入在该处的大小。</translation>
    </message>
    <message>
      <source>Whether an operand may be stretched to the shape of the other.</source>
      <translation>是否允许将一个操作数扩展到另一个的形状。</translation>
    </message>
    <message>
      <source>Whether and how the proportions are kept.</source>
      <translation>是否以及如何保持宽高比。</translation>
    </message>
    <message>
      <source>Whether each total leaves out its own element.</source>
      <translation>每个累计值是否不含当前元素。</translation>
    </message>
    <message>
      <source>Whether it applies the rotary embedding itself.</source>
      <translation>是否自行应用旋转位置嵌入。</translation>
    </message>
    <message>
      <source>Whether it is a transposed convolution.</source>
      <translation>是否为转置卷积。</translation>
    </message>
    <message>
      <source>Whether it keeps the upper triangle, and not the lower.</source>
      <translation>是否保留上三角而非下三角。</translation>
    </message>
    <message>
      <source>Whether it runs as in inference.</source>
      <translation>是否按推理方式运行。</translation>
    </message>
    <message>
      <source>Whether it runs as in training.</source>
      <translation>是否按训练方式运行。</translation>
    </message>
    <message>
      <source>Whether it smooths when it shrinks.</source>
      <translation>缩小时是否进行平滑。</translation>
    </message>
    <message>
      <source>Whether it takes the largest, and not the smallest.</source>
      <translation>是否取最大的而非最小的。</translation>
    </message>
    <message>
      <source>Whether no axes means none, and not all.</source>
      <translation>未给出轴时是否表示不归约，而不是全部归约。</translation>
    </message>
    <message>
      <source>Whether numbers beyond a float8 type's range become its largest.</source>
      <translation>超出 float8 类型范围的数是否取其最大值。</translation>
    </message>
    <message>
      <source>Whether only the half of the spectrum that is not redundant is kept.</source>
      <translation>是否只保留频谱中不冗余的一半。</translation>
    </message>
    <message>
      <source>Whether reduced dimensions stay, with size 1.</source>
      <translation>被归约的维度是否以大小 1 保留。</translation>
    </message>
    <message>
      <source>Whether samples beyond the border get no weight.</source>
      <translation>边界之外的采样点是否不计权重。</translation>
    </message>
    <message>
      <source>Whether several heads of the queries share one of the keys and values.</source>
      <translation>多个查询头是否共用一个键值头。</translation>
    </message>
    <message>
      <source>Whether that operand is transposed first.</source>
      <translation>是否先转置该操作数。</translation>
    </message>
    <message>
      <source>Whether the batch comes before the time among the dimensions.</source>
      <translation>批次维是否位于时间维之前。</translation>
    </message>
    <message>
      <source>Whether the channels are the last dimension.</source>
      <translation>通道是否为最后一维。</translation>
    </message>
    <message>
      <source>Whether the input and forget gates are coupled.</source>
      <translation>输入门与遗忘门是否耦合。</translation>
    </message>
    <message>
      <source>Whether the last of equal elements is chosen, and not the first.</source>
      <translation>元素相等时是否选最后一个而非第一个。</translation>
    </message>
    <message>
      <source>Whether the padding counts in the mean.</source>
      <translation>求平均时是否计入填充。</translation>
    </message>
    <message>
      <source>Whether the reset gate applies after the state's weights, and not before.</source>
      <translation>重置门是否作用于状态权重之后而非之前。</translation>
    </message>
    <message>
      <source>Whether the result is dense or sparse.</source>
      <translation>结果是稠密的还是稀疏的。</translation>
    </message>
    <message>
      <source>Whether the result is sorted.</source>
      <translation>结果是否排序。</translation>
    </message>
    <message>
      <source>Whether the result's size is rounded up, and not down.</source>
      <translation>结果的大小是否向上而非向下取整。</translation>
    </message>
    <message>
      <source>Whether the rotated pairs are neighbours, and not from the two halves.</source>
      <translation>旋转的特征对是否相邻，而非分别来自前后两半。</translation>
    </message>
    <message>
      <source>Whether the statistics are shared by all positions of a channel.</source>
      <translation>同一通道的所有位置是否共用统计量。</translation>
    </message>
    <message>
      <source>Whether the window is the whole image.</source>
      <translation>窗口是否为整幅图像。</translation>
    </message>
    <message>
      <source>Whether there is a bias.</source>
      <translation>是否带偏置。</translation>
    </message>
    <message>
      <source>Whether they are joined along a new dimension.</source>
      <translation>是否沿新的维度拼接。</translation>
    </message>
    <message>
      <source>Which groups to open: all, none, or this many levels.</source>
      <translation>展开哪些分组：all、none 或层数。</translation>
    </message>
    <message>
      <source>Whole graph</source>
      <translation>整个计算图</translation>
    </message>
    <message>
      <source>Work out the shapes that the file does not store.</source>
      <translation>推断文件中未保存的形状。</translation>
    </message>
    <message>
      <source>Working memory</source>
      <translation>工作内存</translation>
    </message>
    <message>
      <source>Workspace</source>
      <translation>工作空间</translation>
    </message>
    <message>
      <source>Wrapped tensors</source>
      <translation>所包装的张量</translation>
    </message>
    <message>
      <source>Writes elements at tensors of indices.</source>
      <translation>按索引张量写入元素。</translation>
    </message>
    <message>
      <source>Writes one tensor's elements into another.</source>
      <translation>将一个张量的元素复制到另一个张量。</translation>
    </message>
    <message>
      <source>Written by</source>
      <translation>生成工具</translation>
    </message>
    <message>
      <source>Zero point</source>
      <translation>零点</translation>
    </message>
    <message>
      <source>Zeroes random elements in training; otherwise passes the input on.</source>
      <translation>训练时随机将元素置零；否则原样输出。</translation>
    </message>
    <message>
      <source>Zeros</source>
      <translation>零值</translation>
    </message>
    <message>
      <source>Zoom &amp;In</source>
      <translation>放大(&amp;I)</translation>
    </message>
    <message>
      <source>Zoom &amp;Out</source>
      <translation>缩小(&amp;O)</translation>
    </message>
    <message>
      <source>Zoom in or out</source>
      <translation>放大或缩小</translation>
    </message>
    <message>
      <source>Zoom to the peak</source>
      <translation>缩放到峰值</translation>
    </message>
    <message>
      <source>a channel has {} times the median range</source>
      <translation>某个通道的范围是中位数的 {} 倍</translation>
    </message>
    <message>
      <source>a negative index counts from the end in only one of the models</source>
      <translation>负索引只在其中一个模型里从末尾算起</translation>
    </message>
    <message>
      <source>a value is not known</source>
      <translation>有一个值未知</translation>
    </message>
    <message>
      <source>activations quantized: {}</source>
      <translation>量化的激活：{}</translation>
    </message>
    <message>
      <source>and {} more</source>
      <translation>另有 {} 项</translation>
    </message>
    <message>
      <source>another factor may make up for it</source>
      <translation>另一个系数可能将其抵消</translation>
    </message>
    <message>
      <source>backend</source>
      <translation>后端</translation>
    </message>
    <message>
      <source>batch norms folded: {}</source>
      <translation>折叠的批归一化：{}</translation>
    </message>
    <message>
      <source>block {}</source>
      <translation>块 {}</translation>
    </message>
    <message>
      <source>blocks</source>
      <translation>块</translation>
    </message>
    <message>
      <source>cache</source>
      <translation>缓存</translation>
    </message>
    <message>
      <source>causal</source>
      <translation>因果</translation>
    </message>
    <message>
      <source>constant</source>
      <translation>常量</translation>
    </message>
    <message>
      <source>constant inputs and outputs</source>
      <translation>常量输入和输出</translation>
    </message>
    <message>
      <source>constants precomputed: {}</source>
      <translation>预先计算的常量：{}</translation>
    </message>
    <message>
      <source>deeply nested content</source>
      <translation>深层嵌套的内容</translation>
    </message>
    <message>
      <source>details of pickled values</source>
      <translation>pickle 值的细节</translation>
    </message>
    <message>
      <source>diffusers pipeline {}</source>
      <translation>diffusers 流水线 {}</translation>
    </message>
    <message>
      <source>dim %1 (%2)</source>
      <translation>维度 %1（%2）</translation>
    </message>
    <message>
      <source>dtype</source>
      <translation>数据类型</translation>
    </message>
    <message>
      <source>dynamic, for each token</source>
      <translation>动态，逐 token</translation>
    </message>
    <message>
      <source>first at {}</source>
      <translation>首次出现于 {}</translation>
    </message>
    <message>
      <source>forward unknown</source>
      <translation>forward 未知</translation>
    </message>
    <message>
      <source>grouped</source>
      <translation>分组</translation>
    </message>
    <message>
      <source>init net</source>
      <translation>init net</translation>
    </message>
    <message>
      <source>input</source>
      <translation>输入</translation>
    </message>
    <message>
      <source>int4 per channel</source>
      <translation>int4 逐通道</translation>
    </message>
    <message>
      <source>int4 per tensor</source>
      <translation>int4 逐张量</translation>
    </message>
    <message>
      <source>int8 per channel</source>
      <translation>int8 逐通道</translation>
    </message>
    <message>
      <source>int8 per tensor</source>
      <translation>int8 逐张量</translation>
    </message>
    <message>
      <source>it is quantized, and rounding is not known to explain the difference</source>
      <translation>已量化，且无法确定舍入能否解释该差异</translation>
    </message>
    <message>
      <source>items: {}</source>
      <translation>项数：{}</translation>
    </message>
    <message>
      <source>kind</source>
      <translation>种类</translation>
    </message>
    <message>
      <source>large numbers cancel here, so rounding may hide a difference</source>
      <translation>此处有大数相消，舍入可能掩盖差异</translation>
    </message>
    <message>
      <source>layout</source>
      <translation>布局</translation>
    </message>
    <message>
      <source>merging</source>
      <translation>合并</translation>
    </message>
    <message>
      <source>missing</source>
      <translation>缺失</translation>
    </message>
    <message>
      <source>more inputs</source>
      <translation>更多输入</translation>
    </message>
    <message>
      <source>more outputs</source>
      <translation>更多输出</translation>
    </message>
    <message>
      <source>more than a sum, so not measured</source>
      <translation>不只是求和，因此未测量</translation>
    </message>
    <message>
      <source>name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>netlens cannot infer shapes for this model's operators.</source>
      <translation>netlens 无法为此模型的算子推断形状。</translation>
    </message>
    <message>
      <source>netlens cannot save a part of a file in this format ({}).</source>
      <translation>netlens 无法保存此格式（{}）文件的一部分。</translation>
    </message>
    <message>
      <source>netlens does not follow what {} does</source>
      <translation>netlens 不跟踪 {} 的行为</translation>
    </message>
    <message>
      <source>netlens does not interpret the attribute “{0}” of {1}</source>
      <translation>netlens 不解释 {1} 的属性“{0}”</translation>
    </message>
    <message>
      <source>netlens does not interpret this use of {}</source>
      <translation>netlens 不解释 {} 的这种用法</translation>
    </message>
    <message>
      <source>netlens does not read this format: {}.</source>
      <translation>netlens 不支持读取此格式：{}。</translation>
    </message>
    <message>
      <source>netlens has no shape rule for this operator.</source>
      <translation>netlens 没有此算子的形状规则。</translation>
    </message>
    <message>
      <source>no</source>
      <translation>否</translation>
    </message>
    <message>
      <source>not persistent</source>
      <translation>非持久</translation>
    </message>
    <message>
      <source>only data can tell whether so unusual a quantized range fits</source>
      <translation>只有通过数据才能判断如此少见的量化范围是否合适</translation>
    </message>
    <message>
      <source>only data can tell whether the values fit the narrower type</source>
      <translation>只有通过数据才能判断这些值是否能用更窄的类型表示</translation>
    </message>
    <message>
      <source>operands</source>
      <translation>操作数</translation>
    </message>
    <message>
      <source>operations delegated: {}</source>
      <translation>委托的运算：{}</translation>
    </message>
    <message>
      <source>operator</source>
      <translation>算子</translation>
    </message>
    <message>
      <source>operators decomposed: {}</source>
      <translation>分解的算子：{}</translation>
    </message>
    <message>
      <source>operators fused: {}</source>
      <translation>融合的算子：{}</translation>
    </message>
    <message>
      <source>order</source>
      <translation>顺序</translation>
    </message>
    <message>
      <source>other</source>
      <translation>其他</translation>
    </message>
    <message>
      <source>outputs</source>
      <translation>输出</translation>
    </message>
    <message>
      <source>part {0} of {1}</source>
      <translation>第 {0} 部分，共 {1} 部分</translation>
    </message>
    <message>
      <source>pickled bytes</source>
      <translation>pickle 中的字节</translation>
    </message>
    <message>
      <source>plain layout</source>
      <translation>普通布局</translation>
    </message>
    <message>
      <source>quantized</source>
      <translation>已量化</translation>
    </message>
    <message>
      <source>rank</source>
      <translation>秩</translation>
    </message>
    <message>
      <source>rows and columns that are zero, or nearly: {}</source>
      <translation>为零或接近零的行和列：{}</translation>
    </message>
    <message>
      <source>safetensors weights</source>
      <translation>safetensors 权重</translation>
    </message>
    <message>
      <source>safetensors weights in shards</source>
      <translation>分片的 safetensors 权重</translation>
    </message>
    <message>
      <source>scalar</source>
      <translation>标量</translation>
    </message>
    <message>
      <source>scale</source>
      <translation>缩放系数</translation>
    </message>
    <message>
      <source>shape</source>
      <translation>形状</translation>
    </message>
    <message>
      <source>shown</source>
      <translation>当前显示</translation>
    </message>
    <message>
      <source>sparse</source>
      <translation>稀疏</translation>
    </message>
    <message>
      <source>standard</source>
      <translation>标准</translation>
    </message>
    <message>
      <source>standard output</source>
      <translation>标准输出</translation>
    </message>
    <message>
      <source>tensors inside other values</source>
      <translation>其他值内部的张量</translation>
    </message>
    <message>
      <source>the control inputs of constants</source>
      <translation>常量的控制输入</translation>
    </message>
    <message>
      <source>the file does not tell all that {} does</source>
      <translation>文件未完整说明 {} 的行为</translation>
    </message>
    <message>
      <source>the graphs of delegates</source>
      <translation>委托的计算图</translation>
    </message>
    <message>
      <source>the names of subgraphs</source>
      <translation>子图的名称</translation>
    </message>
    <message>
      <source>the quantized range cuts off values that the other model can give</source>
      <translation>量化范围截断了另一个模型可能产生的值</translation>
    </message>
    <message>
      <source>the sizes of {} are not known</source>
      <translation>{} 的大小未知</translation>
    </message>
    <message>
      <source>the steps of the quantization may be too coarse for these values</source>
      <translation>量化步长对这些值可能过大</translation>
    </message>
    <message>
      <source>these may be two ways to compute the same</source>
      <translation>这可能是同一计算的两种写法</translation>
    </message>
    <message>
      <source>top level</source>
      <translation>顶层</translation>
    </message>
    <message>
      <source>torch.distributed checkpoint</source>
      <translation>torch.distributed 检查点</translation>
    </message>
    <message>
      <source>torch.export program</source>
      <translation>torch.export 程序</translation>
    </message>
    <message>
      <source>torch.export program, PyTorch {}</source>
      <translation>torch.export 程序，PyTorch {}</translation>
    </message>
    <message>
      <source>torch.package archive</source>
      <translation>torch.package 压缩包</translation>
    </message>
    <message>
      <source>type</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>types that are stated twice</source>
      <translation>重复声明的类型</translation>
    </message>
    <message>
      <source>unknown</source>
      <translation>未知</translation>
    </message>
    <message>
      <source>unknown element types</source>
      <translation>未知的元素类型</translation>
    </message>
    <message>
      <source>unknown fields</source>
      <translation>未知字段</translation>
    </message>
    <message>
      <source>unknown, taken as 1</source>
      <translation>未知，按 1 计</translation>
    </message>
    <message>
      <source>values</source>
      <translation>数值</translation>
    </message>
    <message>
      <source>w in another order</source>
      <translation>顺序不同的 w</translation>
    </message>
    <message>
      <source>weights cast: {0}, with a relative error of up to {1}</source>
      <translation>转换类型的权重：{0}，相对误差最大为 {1}</translation>
    </message>
    <message>
      <source>weights put into a blocked layout: {}</source>
      <translation>转为分块布局的权重：{}</translation>
    </message>
    <message>
      <source>weights quantized: {0}, with a relative error of up to {1}</source>
      <translation>量化的权重：{0}，相对误差最大为 {1}</translation>
    </message>
    <message>
      <source>weights transposed: {}</source>
      <translation>转置的权重：{}</translation>
    </message>
    <message>
      <source>what follows the saved object</source>
      <translation>保存的对象之后的内容</translation>
    </message>
    <message>
      <source>what is undecided beside it may make up for it</source>
      <translation>相邻的无法判定的部分可能抵消此差异</translation>
    </message>
    <message>
      <source>yes</source>
      <translation>是</translation>
    </message>
    <message>
      <source>{0} (operators left out: {1})</source>
      <translation>{0}（未计入的算子：{1}）</translation>
    </message>
    <message>
      <source>{0} by layer and kind, from ▁ {1} to █ {2}</source>
      <translation>按层和种类的{0}，从 ▁ {1} 到 █ {2}</translation>
    </message>
    <message>
      <source>{0} ends before the weights of the layer {1}.</source>
      <translation>{0} 在层 {1} 的权重之前就已结束。</translation>
    </message>
    <message>
      <source>{0} has no weights for the layer {1}.</source>
      <translation>{0} 中没有层 {1} 的权重。</translation>
    </message>
    <message>
      <source>{0} holds {1} more than the layers take, so it may belong to another model.</source>
      <translation>{0} 比各层所需多出 {1}，可能属于另一个模型。</translation>
    </message>
    <message>
      <source>{0} is not shown. {1}</source>
      <translation>未显示 {0}。{1}</translation>
    </message>
    <message>
      <source>{0} of {1} elements</source>
      <translation>{1} 个元素中的 {0} 个</translation>
    </message>
    <message>
      <source>{0} of {1} names matched.</source>
      <translation>{1} 个名称中有 {0} 个匹配。</translation>
    </message>
    <message>
      <source>{0} of {1} tensors are on the graph.</source>
      <translation>{1} 个张量中有 {0} 个已对应到计算图中。</translation>
    </message>
    <message>
      <source>{0} stored elements. {1}</source>
      <translation>{0} 个存储的元素。{1}</translation>
    </message>
    <message>
      <source>{0} version {1}</source>
      <translation>{0} 版本 {1}</translation>
    </message>
    <message>
      <source>{0} with {1} weights</source>
      <translation>{0}，权重为 {1}</translation>
    </message>
    <message>
      <source>{0}, in groups of {1}</source>
      <translation>{0}，每 {1} 个一组</translation>
    </message>
    <message>
      <source>{0}.{1}</source>
      <translation>{0}.{1}</translation>
    </message>
    <message>
      <source>{0}: {1} (delegated: {2})</source>
      <translation>{0}：{1}（已委托：{2}）</translation>
    </message>
    <message>
      <source>{} (choose with --pick)</source>
      <translation>{}（用 --pick 选择）</translation>
    </message>
    <message>
      <source>{} (inferred)</source>
      <translation>{}（推断）</translation>
    </message>
    <message>
      <source>{} (with every arm of its branches)</source>
      <translation>{}（计入所有分支）</translation>
    </message>
    <message>
      <source>{} (with one round of its loops)</source>
      <translation>{}（循环按一轮计）</translation>
    </message>
    <message>
      <source>{} carries Python code, which Keras may run on loading it. netlens does not.</source>
      <translation>{} 含有 Python 代码，Keras 加载时可能会运行它。netlens 不会运行。</translation>
    </message>
    <message>
      <source>{} deviations from the mean</source>
      <translation>距均值 {} 个标准差</translation>
    </message>
    <message>
      <source>{} differs</source>
      <translation>{} 不同</translation>
    </message>
    <message>
      <source>{} is no array, and is not shown.</source>
      <translation>{} 不是数组，未显示。</translation>
    </message>
    <message>
      <source>{} is not defined in the file, so what it does is not shown.</source>
      <translation>文件中没有 {} 的定义，因此未显示其内部操作。</translation>
    </message>
    <message>
      <source>{} nodes</source>
      <translation>{} 个节点</translation>
    </message>
    <message>
      <source>{} params</source>
      <translation>{} 参数</translation>
    </message>
    <message>
      <source>{} tensors</source>
      <translation>{} 个张量</translation>
    </message>
    <message>
      <source>{}, in groups</source>
      <translation>{}，按组</translation>
    </message>
    <message>
      <source>{}, not compared</source>
      <translation>{}（不参与比较）</translation>
    </message>
    <message>
      <source>{}, of weights</source>
      <translation>{}，针对权重</translation>
    </message>
    <message>
      <source>{}, per channel</source>
      <translation>{}，按通道</translation>
    </message>
    <message>
      <source>{}, per tensor</source>
      <translation>{}，按张量</translation>
    </message>
    <message>
      <source>{}, scales and zero points</source>
      <translation>{}，缩放因子和零点</translation>
    </message>
    <message>
      <source>‖scale·B·A‖</source>
      <translation>‖缩放系数·B·A‖</translation>
    </message>
    <message>
      <source>“{}” cannot be picked; “netlens info” lists the files that can.</source>
      <translation>无法选择“{}”；“netlens info”会列出可选的文件。</translation>
    </message>
    <message>
      <source>“{}” does not describe an input. Write it like x=float32[1,3,224,224].</source>
      <translation>“{}”不是有效的输入描述。请写成 x=float32[1,3,224,224] 的形式。</translation>
    </message>
    <message>
      <source>“{}” has another decimal mark than the numbers before it.</source>
      <translation>“{}”的小数点符号与前面的数值不同。</translation>
    </message>
    <message>
      <source>“{}” is not a tolerance. Give a relative error, such as 1e-3.</source>
      <translation>“{}”不是有效的容差。请给出相对误差，例如 1e-3。</translation>
    </message>
    <message>
      <source>“{}” is not an element type such as float32, int64 or bool.</source>
      <translation>“{}”不是 float32、int64、bool 之类的元素类型。</translation>
    </message>
    <message>
      <source>“{}” may be a fraction or thousands. Save the numbers without grouping, as JSON or with commas between the columns.</source>
      <translation>无法判断“{}”中是小数点还是千位分隔符。请去掉千位分隔符，或保存为 JSON，或用逗号分隔各列。</translation>
    </message>
    <message>
      <source>… (too long or too deeply nested to show)</source>
      <translation>…（过长或嵌套过深，无法显示）</translation>
    </message>
    <message>
      <source>… and {} more, which --json lists.</source>
      <translation>……另有 {} 项，可用 --json 列出。</translation>
    </message>
    <message>
      <source>⚠ other code, which torch.load would import</source>
      <translation>⚠ 其他代码，torch.load 会将其导入</translation>
    </message>
  </context>
</TS>
