#include "formats/ncnn/catalog.h"

#include "formats/common/layers/attributes.h"
#include "formats/common/layers/text.h"
#include "formats/common/rules/catalog.h"
#include "formats/ncnn/rules/rules.h"

#include <array>

namespace netlens::ncnn {
namespace {

constexpr std::string_view kWindowWords =
    "pad_left:pads pad_right:pads pad_top:pads pad_bottom:pads pad_mode:auto_pad activation_type:activation stride_w=1";

constexpr auto kManualRows = std::to_array<glossary::ManualRow>({
    {"Convolution Convolution1D Convolution3D", "input weight:filter bias", "output", kWindowWords, "Conv"},
    {"ConvolutionDepthWise*", "input weight:filter bias", "output", kWindowWords, "DepthwiseConv"},
    {"Deconvolution*", "input weight:filter bias", "output", kWindowWords, "ConvTranspose"},
    {"InnerProduct", "input", "output", "weight:matrix activation_type:activation"},
    {"MatMul", "A B:second", "output"},
    {"Gemm", "inputs*", "output", "B:second C:bias alpha:productFactor=1 beta:addendFactor=1"},
    {"Embed", "indices", "output", "weight:table", "Embedding"},
    {"RNN GRU LSTM", "input hidden:initial_h cell:initial_c", "output:states hidden:lastState cell:lastCell",
     "weight_xc:inputWeights weight_hc:stateWeights bias_c:bias"},
    {"MultiHeadAttention", "inputs*", "output", "", "NativeMultiHeadAttention"},
    {"SDPA", "query key value:mixed inputs*", "output", "scale:scoreFactor", "Attention"},
    {"RotaryEmbed", "input cos_cache sin_cache", "output", "", "RotaryEmbedding"},
    {"Pooling Pooling1D Pooling3D", "input", "output", kWindowWords, "Pooling"},
    {"Interp", "input reference:like", "output", "resize_type:interpolation align_corner:align_corners"},
    {"BatchNorm", "input", "output", "slope:gain bias:shift"},
    {"InstanceNorm GroupNorm LayerNorm RMSNorm", "input", "output", "beta:shift eps=0.001"},
    {"Scale", "input scale:channelFactors", "output", "bias:shift", "AffineChannel"},
    {"Normalize", "input", "output", "scale:channelFactors", "L2Normalize"},
    {"ReLU PReLU Sigmoid TanH GELU Swish Mish Clip Softmax Flatten Reshape Squeeze ExpandDims Permute Reduction LRN "
     "PixelShuffle ShuffleChannel Tile",
     "input", "output"},
    {"ELU HardSigmoid HardSwish", "input", "output", "alpha:coefficient beta:coefficient"},
    {"BinaryOp", "A B:second", "output", "op_type:variant b:second", "Eltwise"},
    {"Eltwise Concat Einsum", "inputs*", "output", "op_type:variant coeffs:addendFactor"},
    {"Slice", "input", "outputs*", "slices:split", "Split"},
    {"Crop", "input reference:like", "output"},
    {"Padding", "input", "output", "type:border value:fill", "Pad"},
    {"Reorg", "input", "output", "stride:block_size", "SpaceToDepth"},
    {"*DetectionOutput", "inputs*", "output",
     "num_class:num_classes nms_threshold:nms confidence_threshold:score_threshold", "DetectionOutput"},
});

} // namespace

glossary::Manual manual() {
    return {kManualRows};
}

OperatorInfo operatorInfo(std::string_view name) {
    static const ops::OperatorTable kTable(
        {imageRows(), layerRows(), tensorRows(), layers::functionRows()}, Spelling::Loose,
        "*data_size num_output bias_term channels affine affine_size num_slope input_dim constant* op_type "
        "pooling_type operation with_scalar fixbug0 kernel_* stride_* pad_mode dynamic_weight 31");
    return rules::describeOperator<manual>(kTable, name);
}

std::string_view variantOf(std::string_view type, const Attributes& parameters) {
    const auto chosen = [&](std::string_view name, std::string_view words) {
        return layers::wordAt(words, layers::integerOf(parameters, name));
    };
    if (type == "BinaryOp") return chosen("op_type", "add sub mul div max min pow rsub rdiv rpow atan2");
    if (type == "UnaryOp")
        return chosen("op_type", "abs neg floor ceil square sqrt rsqrt exp log sin cos tan asin acos atan reciprocal "
                                 "tanh log10 round trunc");
    if (type == "Eltwise") return chosen("op_type", "mul add max");
    if (type == "Reduction")
        return chosen("operation", "ReduceSum ReduceL1 ReduceSumSquare ReduceMean ReduceMax ReduceMin ReduceProd");
    if (type.starts_with("Pooling")) return chosen("pooling_type", "MaxPool AvgPool");
    return type == "ReLU" && layers::isSet(parameters, "slope") ? "LeakyRelu" : "";
}

} // namespace netlens::ncnn
