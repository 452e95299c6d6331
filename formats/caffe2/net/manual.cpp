#include "formats/caffe2/net/manual.h"

#include <algorithm>
#include <array>

namespace netlens::caffe2 {
namespace {

constexpr auto kManualRows = std::to_array<glossary::ManualRow>({
    {"Conv Conv1D Conv2D Conv3D Int8Conv", "X filter bias", "Y", "order:data_format stride=1 dilation=1 pad group=1",
     "Conv"},
    {"ConvRelu Int8ConvRelu", "X filter bias", "Y", "order:data_format stride=1 dilation=1 pad group=1", "ConvRelu"},
    {"ConvTranspose Int8ConvTranspose", "X filter bias", "Y", "order:data_format stride=1 adj=0", "ConvTranspose"},
    {"FC Int8FC", "X W:matrix b:bias", "Y", "axis:firstAxis=1 axis_w:axis order:data_format", "FC"},
    {"FCTransposed", "X W:matrix b:bias", "Y", "axis:firstAxis=1 axis_w:axis", "Gemm"},
    {"MatMul BatchMatMul", "A B:second", "Y"},
    {"MaxPool MaxPool1D MaxPool2D MaxPool3D Int8MaxPool", "X", "Y", "order:data_format stride=1 global_pooling=0",
     "MaxPool"},
    {"AveragePool AveragePool1D AveragePool2D AveragePool3D Int8AveragePool", "X", "Y",
     "order:data_format stride=1 global_pooling=0", "AveragePool"},
    {"SpatialBN", "X scale:gain bias:shift mean var",
     "Y mean:statistic var:statistic saved_mean:statistic saved_var:statistic",
     "epsilon=1e-05 momentum=0.9 order:data_format=NCHW"},
    {"InstanceNorm GroupNorm LayerNorm", "X scale:gain bias:shift", "Y mean:statistic std:statistic",
     "epsilon=1e-05 axis:firstAxis order:data_format"},
    {"AffineChannel", "X scale:channelFactors bias:shift", "Y", "order:data_format=NCHW"},
    {"LRN", "X", "Y", "size:kernel alpha:coefficient beta:exponent bias:coefficient=1.0 order:data_format=NCHW"},
    {"PRelu", "X slope", "Y", "order:data_format=NCHW"},
    {"LeakyRelu", "X", "Y", "alpha:slope=0.01"},
    {"Elu", "X", "Y", "alpha:coefficient=1.0"},
    {"Int8Relu", "X", "Y", "order:data_format", "Relu"},
    {"Softmax Int8Softmax", "X", "Y", "axis:firstAxis=1 order:data_format", "Softmax"},
    {"Relu Sigmoid Tanh Gelu Swish Clip Exp Log Sqrt Rsqrt Sqr Abs Negative Sin Cos Shape Squeeze ExpandDims", "X", "Y",
     "order:data_format"},
    {"Int8Quantize", "X", "Y", "", "Quantize"},
    {"Int8Dequantize", "X", "Y", "", "Dequantize"},
    {"Add Sub Mul Div EQ NE LT LE GT GE And Or Xor", "A B:second", "Y"},
    {"Sum Max Min", "inputs*", "Y"},
    {"Mean", "inputs*", "Y", "", "MeanOfOperands"},
    {"SumRelu Int8Sum Int8SumRelu", "inputs*", "Y", "order:data_format", "Sum"},
    {"ReduceSum ReduceMean ReduceMax ReduceMin", "X", "Y", "keepdims=1"},
    {"Concat Int8Concat", "inputs*", "Y split_info:split", "order:data_format", "Concat"},
    {"Split", "X split", "outputs*", "order:data_format"},
    {"Reshape Int8Reshape", "X shape:newShape", "Y old_shape:oldShape", "", "Reshape"},
    {"Flatten", "X", "Y", "axis=1", "FlattenToMatrix"},
    {"Transpose", "X", "Y", "axes:perm"},
    {"NCHW2NHWC NHWC2NCHW", "X", "Y", "", "Transpose"},
    {"Slice", "X starts ends", "Y"},
    {"Gather BatchGather", "data indices", "Y"},
    {"SparseLengthsSum SparseLengthsMean", "data:table indices lengths", "Y", "", "EmbeddingBag"},
    {"PadImage", "X", "Y", "mode:border=constant value:fill=0.0 order:data_format=NCHW"},
    {"ResizeNearest UpsampleBilinear", "X scales:factors", "Y", "order:data_format"},
    {"RoIAlign RoIPool Int8RoIAlign", "X rois", "Y", "order:data_format spatial_scale=1.0", "RoIAlign"},
    {"GenerateProposals", "scores bbox_deltas im_info anchors:boxes", "rois:boxes rois_probs:scores"},
    {"BBoxTransform", "rois deltas im_info", "box_out:boxes roi_batch_splits:split", "weights:coefficient"},
    {"BoxWithNMSLimit", "scores boxes batch_splits:split", "scores:scores boxes:boxes classes:furtherResult"},
    {"PackedInt8BGRANHWCToNCHWCStylizerPreprocess", "X mean", "Y", "", "StylizerPreprocess"},
    {"BRGNCHWCToPackedInt8BGRAStylizerDeprocess", "X mean", "Y", "", "StylizerDeprocess"},
    {"Dropout", "X", "Y mask:kept", "ratio=0.5"},
    {"ConstantFill", "", "", "value:fill"},
    {"If While", "condition inputs*", "outputs*"},
});

} // namespace

glossary::Manual manual() {
    return {kManualRows, Spelling::Loose};
}

OperatorHelp helpOfNode(const Model& model, const Node& node) {
    const glossary::Manual::Entry entry = manual().find(model.operatorOf(node).name);
    if (entry.row == nullptr) return {};
    OperatorHelp help = manual().help(*entry.row, node);
    help.page = "https://caffe2.ai/docs/operators-catalogue.html#";
    std::ranges::transform(entry.name, std::back_inserter(help.page), [](unsigned char c) { return std::tolower(c); });
    return help;
}

} // namespace netlens::caffe2
