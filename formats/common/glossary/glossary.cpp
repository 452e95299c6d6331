#include "formats/common/glossary/glossary.h"

#include "core/operations/table.h"
#include "formats/common/glossary/sentences.h"

namespace netlens::glossary {
namespace {

ops::OperatorRows sharedRows() {
    using enum Category;
    return {
        {"Conv Conv1D Conv2D Conv3D Convolution DepthwiseConv DepthwiseConv2D ConvolutionDepthwise ConvTranspose "
         "Deconvolution Conv2DTranspose Conv3DTranspose Conv2DBackpropInput FC Gemm FullyConnection FullyConnected "
         "InnerProduct MatMul BatchMatMul LSTM GRU RNN Einsum",
         Layer},
        {"Attention MultiHeadAttention GroupQueryAttention", Attention},
        {"Relu LeakyRelu PRelu Sigmoid Softmax Clip ClipByValue Relu6 Tanh Elu Selu Celu Gelu FastGelu Swish Silu Mish "
         "HardSigmoid HardSwish Softplus Softsign LogSoftmax Hardmax ThresholdedRelu Shrink Activation",
         Activation},
        {"BatchNorm BatchNormalization SpatialBN BNInference BNInfer FusedBatchNorm LayerNorm LayerNormalization "
         "InstanceNorm InstanceNormalization GroupNorm GroupNormalization RMSNorm RMSNormalization LRN Normalize "
         "L2Normalize LpNormalization MeanVarianceNormalization MVN Scale",
         Normalization},
        {"MaxPool MaxPool1D MaxPool2D MaxPool3D GlobalMaxPool AveragePool AveragePool1D AveragePool2D AveragePool3D "
         "AvgPool AvgPool3D GlobalAveragePool AdaptiveAvgPool2d Resize ResizeBilinear ResizeNearest "
         "ResizeNearestNeighbor Upsample UpsampleBilinear Interp Pooling LpPool GlobalLpPool MaxUnpool RoIAlign "
         "RoIPool RoIPooling MaxRoiPool PSRoIPool GridSample CropAndResize",
         Pooling},
        {"Embedding", Embedding},
        {"Add Adds AddN Sum BiasAdd Bias Sub Mul Muls Div RealDiv FloorDiv Equal NotEqual Less LessEqual LessOrEqual "
         "Greater GreaterEqual GreaterOrEqual EQ NE LT LE GT GE Where Select Abs Neg Negative Sign Exp Expm1 Log Log1p "
         "Pow Power Sqrt Rsqrt Square Sqr Reciprocal Erf Floor Ceil Round Rint Mod FloorMod Sin Cos Tan Asin Acos Atan "
         "Sinh Cosh Asinh Acosh Atanh Min Max Minimum Maximum Mean Eltwise And Or Xor Not LogicalAnd LogicalOr "
         "LogicalNot BitShift BitwiseAnd BitwiseOr BitwiseXor BitwiseNot IsNaN IsInf IsFinite SquaredDifference",
         Arithmetic},
        {"ReduceSum ReduceMean ReduceMax ReduceMin ReduceProd ReduceAll ReduceAny ReduceL1 ReduceL2 ReduceLogSum "
         "ReduceLogSumExp ReduceSumSquare Reduction ArgMax ArgMin ArgMaxWithValue TopK CumSum CumProd",
         Reduction},
        {"Reshape Flatten Squeeze Unsqueeze ExpandDims Transpose Permute Cast CastLike Shape Size Rank Identity "
         "IdentityN Expand BroadcastTo DepthToSpace SpaceToDepth BatchToSpaceND SpaceToBatchND PixelShuffle "
         "ChannelShuffle ShuffleChannel",
         Shape},
        {"Concat Pack Split SplitV Unpack Slice StridedSlice Crop Gather GatherND GatherElements BatchGather Pad "
         "PadImage MirrorPad Scatter ScatterND ScatterElements ScatterUpdate ScatterNdUpdate Tile Range Fill OneHot "
         "ZerosLike OnesLike NonZero Unique Sort Reverse ReverseSequence NonMaxSuppression",
         Tensor},
        {"Quantize QuantizeLinear Dequantize DequantizeLinear", Quantization},
        {"Dropout", Dropout},
        {"If Case While Loop For Scan", Control},
    };
}

} // namespace

OperatorInfo lookUp(std::string_view name) {
    static const ops::OperatorTable kTable({sharedRows()}, Spelling::Loose);
    return kTable.lookUp(name, 0, {.description = describeOperation(name)});
}

} // namespace netlens::glossary
