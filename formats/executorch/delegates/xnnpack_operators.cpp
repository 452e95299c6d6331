#include "formats/executorch/delegates/xnnpack_operators.h"

#include "core/base/text.h"
#include "formats/common/torch/descriptions.h"
#include "formats/executorch/delegates/xnnpack_rules.h"

#include <algorithm>
#include <array>

namespace netlens::executorch {
namespace {

namespace xnn_fields {

using enum XnnField::Kind;

constexpr auto kUnary = std::to_array<XnnField>({{"input", Input}, {"output", Output}, {"flags", Flags}});
constexpr auto kBinary =
    std::to_array<XnnField>({{"input1", Input}, {"input2", Input}, {"output", Output}, {"flags", Flags}});
constexpr auto kPRelu =
    std::to_array<XnnField>({{"input", Input}, {"slope", Input}, {"output", Output}, {"flags", Flags}});
constexpr auto kLinear = std::to_array<XnnField>(
    {{"input", Input}, {"filter", Input}, {"bias", Input}, {"output", Output}, {"flags", Flags}});
constexpr auto kConvolution = std::to_array<XnnField>({{"padding_top", Integer},
                                                       {"padding_right", Integer},
                                                       {"padding_bottom", Integer},
                                                       {"padding_left", Integer},
                                                       {"kernel_height", Integer},
                                                       {"kernel_width", Integer},
                                                       {"subsampling_height", Integer},
                                                       {"subsampling_width", Integer},
                                                       {"dilation_height", Integer},
                                                       {"dilation_width", Integer},
                                                       {"group_input_channels", Integer},
                                                       {"group_output_channels", Integer},
                                                       {"groups", Integer},
                                                       {"adjustment_height", Integer},
                                                       {"adjustment_width", Integer},
                                                       {"input", Input},
                                                       {"filter", Input},
                                                       {"bias", Input},
                                                       {"output", Output},
                                                       {"flags", Flags}});
constexpr auto kPooling = std::to_array<XnnField>({{"padding_top", Integer},
                                                   {"padding_right", Integer},
                                                   {"padding_bottom", Integer},
                                                   {"padding_left", Integer},
                                                   {"pooling_height", Integer},
                                                   {"pooling_width", Integer},
                                                   {"stride_height", Integer},
                                                   {"stride_width", Integer},
                                                   {"dilation_height", Integer},
                                                   {"dilation_width", Integer},
                                                   {"input", Input},
                                                   {"output", Output},
                                                   {"flags", Flags}});
constexpr auto kArgMax = std::to_array<XnnField>({{"padding_top", Integer},
                                                  {"padding_right", Integer},
                                                  {"padding_bottom", Integer},
                                                  {"padding_left", Integer},
                                                  {"pooling_height", Integer},
                                                  {"pooling_width", Integer},
                                                  {"input", Input},
                                                  {"output_value", Output},
                                                  {"output_index", Output},
                                                  {"flags", Flags}});
constexpr auto kConcatenate2 = std::to_array<XnnField>(
    {{"axis", Integer}, {"input1", Input}, {"input2", Input}, {}, {}, {"output", Output}, {"flags", Flags}});
constexpr auto kConcatenate3 = std::to_array<XnnField>({{"axis", Integer},
                                                        {"input1", Input},
                                                        {"input2", Input},
                                                        {"input3", Input},
                                                        {},
                                                        {"output", Output},
                                                        {"flags", Flags}});
constexpr auto kConcatenate4 = std::to_array<XnnField>({{"axis", Integer},
                                                        {"input1", Input},
                                                        {"input2", Input},
                                                        {"input3", Input},
                                                        {"input4", Input},
                                                        {"output", Output},
                                                        {"flags", Flags}});
constexpr auto kConcatenate5 = std::to_array<XnnField>({{"axis", Integer},
                                                        {"input1", Input},
                                                        {"input2", Input},
                                                        {"input3", Input},
                                                        {"input4", Input},
                                                        {"output", Output},
                                                        {"flags", Flags},
                                                        {"input5", Input}});
constexpr auto kTranspose =
    std::to_array<XnnField>({{}, {"perm", IntegerList}, {"input", Input}, {"output", Output}, {"flags", Flags}});
constexpr auto kReshape =
    std::to_array<XnnField>({{}, {"new_shape", IntegerList}, {"input", Input}, {"output", Output}, {"flags", Flags}});
constexpr auto kSlice = std::to_array<XnnField>(
    {{}, {"offsets", IntegerList}, {"sizes", IntegerList}, {"input", Input}, {"output", Output}, {"flags", Flags}});
constexpr auto kResize = std::to_array<XnnField>(
    {{"new_height", Integer}, {"new_width", Integer}, {"input", Input}, {"output", Output}, {"flags", Flags}});
constexpr auto kPad = std::to_array<XnnField>({{"pre_paddings", IntegerList},
                                               {"post_paddings", IntegerList},
                                               {"padding_value", Real},
                                               {"input", Input},
                                               {"output", Output},
                                               {"flags", Flags}});
constexpr auto kLeakyRelu =
    std::to_array<XnnField>({{"negative_slope", Real}, {"input", Input}, {"output", Output}, {"flags", Flags}});
constexpr auto kElu =
    std::to_array<XnnField>({{"alpha", Real}, {"input", Input}, {"output", Output}, {"flags", Flags}});
constexpr auto kAttention = std::to_array<XnnField>({{"query", Input},
                                                     {"key", Input},
                                                     {"value", Input},
                                                     {"scale", Input},
                                                     {"mask", Input},
                                                     {"output", Output},
                                                     {"flags", Flags}});

/// In the order of their tags, from 1.
constexpr auto kOperators = std::to_array<XnnOperator>({
    {"Add", kBinary, Category::Arithmetic, "add"},
    {"FullyConnected", kLinear, Category::Layer, "linear"},
    {"Softmax", kUnary, Category::Activation, "softmax"},
    {"Sigmoid", kUnary, Category::Activation, "sigmoid"},
    {"StaticTranspose", kTranspose, Category::Shape, "permute"},
    {"Clamp", kUnary, Category::Activation, "clamp"},
    {"Conv2d", kConvolution, Category::Layer, "conv2d"},
    {"Div", kBinary, Category::Arithmetic, "div"},
    {"StaticResizeBilinear2D", kResize, Category::Pooling, "upsample_bilinear2d"},
    {"StaticConstantPad", kPad, Category::Tensor, "constant_pad_nd"},
    {"AvgPooling2d", kPooling, Category::Pooling, "avg_pool2d"},
    {"Minimum", kBinary, Category::Arithmetic, "minimum"},
    {"DepthwiseConv2d", kConvolution, Category::Layer},
    {"MaxPooling2d", kPooling, Category::Pooling, "max_pool2d"},
    {"Multiply", kBinary, Category::Arithmetic, "mul"},
    {"Subtract", kBinary, Category::Arithmetic, "sub"},
    {"Floor", kUnary, Category::Arithmetic},
    {"Convert", kUnary, Category::Quantization},
    {"GlobalAvgPooling2d", kUnary, Category::Pooling},
    {"StaticReshape", kReshape, Category::Shape, "reshape"},
    {"ArgMaxPooling2d", kArgMax, Category::Pooling, "max_pool2d_with_indices"},
    {"SquareRoot", kUnary, Category::Arithmetic, "sqrt"},
    {"Ceiling", kUnary, Category::Arithmetic},
    {"Hardswish", kUnary, Category::Activation, "hardswish"},
    {"LeakyReLU", kLeakyRelu, Category::Activation, "leaky_relu"},
    {"Maximum", kBinary, Category::Arithmetic, "maximum"},
    {"Negate", kUnary, Category::Arithmetic, "neg"},
    {"Square", kUnary, Category::Arithmetic},
    {"ELU", kElu, Category::Activation, "elu"},
    {"Abs", kUnary, Category::Arithmetic, "abs"},
    {"PReLU", kPRelu, Category::Activation, "prelu"},
    {"Concatenate2", kConcatenate2, Category::Tensor, "cat"},
    {"Concatenate3", kConcatenate3, Category::Tensor, "cat"},
    {"Concatenate4", kConcatenate4, Category::Tensor, "cat"},
    {"StaticSlice", kSlice, Category::Tensor, "slice"},
    {"ScaledDotProductAttention", kAttention, Category::Attention, "scaled_dot_product_attention"},
    {"BatchMatrixMultiply", kBinary, Category::Layer, "bmm"},
    {"Concatenate5", kConcatenate5, Category::Tensor, "cat"},
    {"ConvTranspose2d", kConvolution, Category::Layer, "conv_transpose2d"},
    {"ReciprocalSquareRoot", kUnary, Category::Arithmetic, "rsqrt"},
    {"Log", kUnary, Category::Arithmetic, "log"},
    {"Gelu", kUnary, Category::Activation, "gelu"},
    {"Tanh", kUnary, Category::Activation, "tanh"},
    {"Exp", kUnary, Category::Arithmetic, "exp"},
    {"Sin", kUnary, Category::Arithmetic, "sin"},
    {"Copy", kUnary, Category::Tensor, "clone"},
    {"Cos", kUnary, Category::Arithmetic, "cos"},
});

} // namespace xnn_fields

std::string describeXnnOperator(const XnnOperator& op) {
    if (op.name == "DepthwiseConv2d") return Text::tr("Slides its own learned filter over each channel of the input.");
    if (op.name == "GlobalAvgPooling2d") return Text::tr("Averages each channel over the whole image.");
    if (op.name == "Convert") return Text::tr("Changes the element type, which quantizes or dequantizes.");
    if (op.name == "Floor") return Text::tr("Rounds each element down.");
    if (op.name == "Ceiling") return Text::tr("Rounds each element up.");
    if (op.name == "Square") return Text::tr("Multiplies each element by itself.");
    return torch::describeOperator(op.torchName);
}

} // namespace

const XnnOperator* findXnnOperator(std::uint8_t tag) {
    return tag >= 1 && tag <= xnn_fields::kOperators.size() ? &xnn_fields::kOperators[tag - 1] : nullptr;
}

OperatorInfo xnnOperatorInfo(std::string_view name) {
    if (name.starts_with("XNN")) name.remove_prefix(3);
    const auto* op = std::ranges::find(xnn_fields::kOperators, name, &XnnOperator::name);
    return op != xnn_fields::kOperators.end()
               ? OperatorInfo{op->category, describeXnnOperator(*op), xnnOperatorRules(name)}
               : OperatorInfo();
}

} // namespace netlens::executorch
