#include "formats/common/glossary/glossary.h"

#include "core/base/text.h"
#include "core/operations/table.h"

namespace netlens::glossary {
namespace {

ops::OperatorRows sharedRows() {
    using enum Category;
    return {
        {"Conv Conv1D Conv2D Conv3D Convolution", Layer,
         [] { return Text::tr("Slides learned filters over the input."); }},
        {"DepthwiseConv DepthwiseConv2D ConvolutionDepthwise", Layer,
         [] { return Text::tr("Convolves each channel with a filter of its own."); }},
        {"ConvTranspose Deconvolution Conv2DTranspose Conv3DTranspose Conv2DBackpropInput", Layer,
         [] { return Text::tr("Transposed convolution, which enlarges the input."); }},
        {"FC Gemm FullyConnection FullyConnected InnerProduct", Layer,
         [] { return Text::tr("Multiplies by a weight matrix and adds a bias."); }},
        {"MatMul BatchMatMul", Layer, [] { return Text::tr("Matrix product."); }},
        {"LSTM GRU RNN", Layer, [] { return Text::tr("Recurrent layer over a sequence."); }},
        {"Einsum", Layer},
        {"Attention MultiHeadAttention GroupQueryAttention", Attention,
         [] { return Text::tr("Weights the values by how well queries match keys."); }},
        {"Relu", Activation, [] { return Text::tr("Replaces negative elements with zero."); }},
        {"LeakyRelu PRelu", Activation, [] { return Text::tr("Scales negative elements by a slope."); }},
        {"Sigmoid", Activation, [] { return Text::tr("Maps each element to between 0 and 1."); }},
        {"Softmax", Activation, [] { return Text::tr("Turns scores into probabilities along an axis."); }},
        {"Clip ClipByValue Relu6", Activation, [] { return Text::tr("Limits each element to a range."); }},
        {"Tanh Elu Selu Celu Gelu FastGelu Swish Silu Mish HardSigmoid HardSwish Softplus Softsign LogSoftmax Hardmax "
         "ThresholdedRelu Shrink Activation",
         Activation, [] { return Text::tr("Activation function."); }},
        {"BatchNorm BatchNormalization SpatialBN BNInference BNInfer FusedBatchNorm", Normalization,
         [] { return Text::tr("Normalizes each channel with stored statistics."); }},
        {"LayerNorm LayerNormalization InstanceNorm InstanceNormalization GroupNorm GroupNormalization RMSNorm "
         "RMSNormalization",
         Normalization, [] { return Text::tr("Normalizes with statistics of the input itself."); }},
        {"LRN Normalize L2Normalize LpNormalization MeanVarianceNormalization MVN Scale", Normalization},
        {"MaxPool MaxPool1D MaxPool2D MaxPool3D GlobalMaxPool", Pooling,
         [] { return Text::tr("Takes the largest element of each window."); }},
        {"AveragePool AveragePool1D AveragePool2D AveragePool3D AvgPool AvgPool3D GlobalAveragePool AdaptiveAvgPool2d",
         Pooling, [] { return Text::tr("Takes the mean of each window."); }},
        {"Resize ResizeBilinear ResizeNearest ResizeNearestNeighbor Upsample UpsampleBilinear Interp", Pooling,
         [] { return Text::tr("Resamples to another size."); }},
        {"Pooling LpPool GlobalLpPool MaxUnpool RoIAlign RoIPool RoIPooling MaxRoiPool PSRoIPool GridSample "
         "CropAndResize",
         Pooling},
        {"Embedding", Embedding},
        {"Add Adds AddN Sum BiasAdd Bias", Arithmetic, [] { return Text::tr("Adds element by element."); }},
        {"Sub", Arithmetic, [] { return Text::tr("Subtracts element by element."); }},
        {"Mul Muls", Arithmetic, [] { return Text::tr("Multiplies element by element."); }},
        {"Div RealDiv FloorDiv", Arithmetic, [] { return Text::tr("Divides element by element."); }},
        {"Equal NotEqual Less LessEqual LessOrEqual Greater GreaterEqual GreaterOrEqual EQ NE LT LE GT GE", Arithmetic,
         [] { return Text::tr("Compares element by element."); }},
        {"Where Select", Arithmetic, [] { return Text::tr("Picks elements from two inputs by a condition."); }},
        {"Abs Neg Negative Sign Exp Expm1 Log Log1p Pow Power Sqrt Rsqrt Square Sqr Reciprocal Erf Floor Ceil Round "
         "Rint "
         "Mod FloorMod Sin Cos Tan Asin Acos Atan Sinh Cosh Asinh Acosh Atanh Min Max Minimum Maximum Mean Eltwise And "
         "Or "
         "Xor Not LogicalAnd LogicalOr LogicalNot BitShift BitwiseAnd BitwiseOr BitwiseXor BitwiseNot IsNaN IsInf "
         "IsFinite SquaredDifference",
         Arithmetic},
        {"ReduceSum ReduceMean ReduceMax ReduceMin ReduceProd ReduceAll ReduceAny ReduceL1 ReduceL2 ReduceLogSum "
         "ReduceLogSumExp ReduceSumSquare Reduction",
         Reduction, [] { return Text::tr("Combines the elements along some axes."); }},
        {"ArgMax ArgMin ArgMaxWithValue TopK CumSum CumProd", Reduction},
        {"Reshape Flatten Squeeze Unsqueeze ExpandDims", Shape,
         [] { return Text::tr("Gives the same elements another shape."); }},
        {"Transpose Permute", Shape, [] { return Text::tr("Reorders the axes."); }},
        {"Cast CastLike", Shape, [] { return Text::tr("Converts to another data type."); }},
        {"Shape Size Rank Identity IdentityN Expand BroadcastTo DepthToSpace SpaceToDepth BatchToSpaceND "
         "SpaceToBatchND "
         "PixelShuffle ChannelShuffle ShuffleChannel",
         Shape},
        {"Concat Pack", Tensor, [] { return Text::tr("Joins tensors along an axis."); }},
        {"Split SplitV Unpack", Tensor, [] { return Text::tr("Cuts a tensor into parts along an axis."); }},
        {"Slice StridedSlice Crop", Tensor, [] { return Text::tr("Takes a part of a tensor."); }},
        {"Gather GatherND GatherElements BatchGather", Tensor, [] { return Text::tr("Picks elements by index."); }},
        {"Pad PadImage MirrorPad", Tensor, [] { return Text::tr("Adds a border."); }},
        {"Scatter ScatterND ScatterElements ScatterUpdate ScatterNdUpdate Tile Range Fill OneHot ZerosLike OnesLike "
         "NonZero Unique Sort Reverse ReverseSequence NonMaxSuppression",
         Tensor},
        {"Quantize QuantizeLinear", Quantization, [] { return Text::tr("Converts real numbers to scaled integers."); }},
        {"Dequantize DequantizeLinear", Quantization,
         [] { return Text::tr("Converts scaled integers to real numbers."); }},
        {"Dropout", Dropout, [] { return Text::tr("Zeroes random elements during training."); }},
        {"If Case", Control, [] { return Text::tr("Runs one of its branches."); }},
        {"While Loop For Scan", Control, [] { return Text::tr("Runs its body repeatedly."); }},
    };
}

} // namespace

OperatorInfo lookUp(std::string_view name) {
    static const ops::OperatorTable kTable({sharedRows()}, Spelling::Loose);
    return kTable.lookUp(name);
}

} // namespace netlens::glossary
