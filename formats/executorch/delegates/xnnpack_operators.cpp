#include "formats/executorch/delegates/xnnpack_operators.h"

#include "core/base/text.h"
#include "formats/executorch/delegates/xnnpack_rules.h"
#include "formats/pytorch/operators/descriptions.h"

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
    {"Add", kBinary, "add"},
    {"FullyConnected", kLinear, "linear"},
    {"Softmax", kUnary, "softmax"},
    {"Sigmoid", kUnary, "sigmoid"},
    {"StaticTranspose", kTranspose, "permute"},
    {"Clamp", kUnary, "clamp"},
    {"Conv2d", kConvolution, "conv2d"},
    {"Div", kBinary, "div"},
    {"StaticResizeBilinear2D", kResize, "upsample_bilinear2d"},
    {"StaticConstantPad", kPad, "constant_pad_nd"},
    {"AvgPooling2d", kPooling, "avg_pool2d"},
    {"Minimum", kBinary, "minimum"},
    {"DepthwiseConv2d", kConvolution},
    {"MaxPooling2d", kPooling, "max_pool2d"},
    {"Multiply", kBinary, "mul"},
    {"Subtract", kBinary, "sub"},
    {"Floor", kUnary},
    {"Convert", kUnary},
    {"GlobalAvgPooling2d", kUnary},
    {"StaticReshape", kReshape, "reshape"},
    {"ArgMaxPooling2d", kArgMax, "max_pool2d_with_indices"},
    {"SquareRoot", kUnary, "sqrt"},
    {"Ceiling", kUnary},
    {"Hardswish", kUnary, "hardswish"},
    {"LeakyReLU", kLeakyRelu, "leaky_relu"},
    {"Maximum", kBinary, "maximum"},
    {"Negate", kUnary, "neg"},
    {"Square", kUnary},
    {"ELU", kElu, "elu"},
    {"Abs", kUnary, "abs"},
    {"PReLU", kPRelu, "prelu"},
    {"Concatenate2", kConcatenate2, "cat"},
    {"Concatenate3", kConcatenate3, "cat"},
    {"Concatenate4", kConcatenate4, "cat"},
    {"StaticSlice", kSlice, "slice"},
    {"ScaledDotProductAttention", kAttention, "scaled_dot_product_attention"},
    {"BatchMatrixMultiply", kBinary, "bmm"},
    {"Concatenate5", kConcatenate5, "cat"},
    {"ConvTranspose2d", kConvolution, "conv_transpose2d"},
    {"ReciprocalSquareRoot", kUnary, "rsqrt"},
    {"Log", kUnary, "log"},
    {"Gelu", kUnary, "gelu"},
    {"Tanh", kUnary, "tanh"},
    {"Exp", kUnary, "exp"},
    {"Sin", kUnary, "sin"},
    {"Copy", kUnary, "clone"},
    {"Cos", kUnary, "cos"},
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
    if (op == xnn_fields::kOperators.end()) return {};
    return xnnOperatorTable().lookUp(name, 0, {.description = describeXnnOperator(*op)});
}

} // namespace netlens::executorch
