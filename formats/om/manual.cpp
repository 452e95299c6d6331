#include "formats/om/manual.h"

#include <array>

namespace netlens::om {
namespace {

constexpr auto kManualRows = std::to_array<glossary::ManualRow>({
    {"Conv2D Convolution ConvolutionDepthwise QuantizedConvolution", "x filter bias offset_w", "y",
     "padding:auto_pad pad_mode:auto_pad mode:variant"},
    {"Conv3D DepthwiseConv2D DepthwiseConv ConvTranspose Deconvolution Conv2DTranspose Conv2DBackpropInput", "", "",
     "padding:auto_pad pad_mode:auto_pad mode:variant input_size:shape out_backprop:input"},
    {"FullyConnection QuantizedFullyConnection", "x w:matrix b:bias offset_w", "y", "axis:firstAxis",
     "FullyConnection"},
    {"MatMul MatMulV2 BatchMatMul", "x1 x2 bias", "y", "", "MatMul"},
    {"DynamicRNN", "", "", "w:params b:bias", "LSTM"},
    {"BNInference", "x mean variance scale:gain offset:shift", "y", "mode:variant"},
    {"BatchNorm LayerNorm GroupNorm InstanceNorm RmsNorm", "", "",
     "scale:gain offset:shift beta:shift begin_norm_axis:firstAxis"},
    {"Scale", "x scale:channelFactors bias:shift", "y", "", "AffineChannel"},
    {"BiasAdd", "x bias:second", "y"},
    {"Pooling PoolingAve PoolingMax MaxPool AvgPool", "", "",
     "padding:auto_pad pad_mode:auto_pad mode:variant window:kernel"},
    {"Activation Eltwise", "", "", "mode:variant N:operandCount coeff:coefficient"},
    {"Relu Relu6 LeakyRelu PRelu Sigmoid Tanh Gelu Swish Mish Elu HardSigmoid HardSwish Softmax LogSoftmax Abs Neg Exp "
     "Log Sqrt Rsqrt Square Erf Cast Identity IdentityN",
     "", "", "weight:slope truncate:round_mode"},
    {"Add Sub Mul RealDiv Div Pow Maximum Minimum Less Greater Equal", "", "", "input0:first input1:second"},
    {"AddN Concat Pack", "", "", "x:operands input:operands N:operandCount"},
    {"ReduceMean ReduceSum ReduceMax ReduceMin ArgMax Split Squeeze Unsqueeze ExpandDims Flatten Gather Pad Tile Slice",
     "", "", "offsets:start size:shape multiples:repeats"},
    {"Reshape", "", "", "shape:newShape axis:firstAxis"},
    {"Transpose Permute", "", "", "order:perm"},
    {"TransData", "", "", "", "Transpose"},
    {"StridedSlice", "", "", "strides:step"},
    {"ResizeBilinear ResizeNearestNeighbor Upsample Interp", "", "", "size:shape"},
    {"If Case While", "", "", "input:operands branch_index:condition"},
});

} // namespace

glossary::Manual manual() {
    return {kManualRows, Spelling::Loose};
}

} // namespace netlens::om
