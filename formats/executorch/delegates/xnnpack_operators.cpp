#include "formats/executorch/delegates/xnnpack_operators.h"

#include "formats/common/glossary/manual.h"
#include "formats/common/glossary/sentences.h"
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
    {"Add", kBinary, "Add"},
    {"FullyConnected", kLinear, "Linear"},
    {"Softmax", kUnary, "Softmax"},
    {"Sigmoid", kUnary, "Sigmoid"},
    {"StaticTranspose", kTranspose, "Transpose"},
    {"Clamp", kUnary, "Clip"},
    {"Conv2d", kConvolution, "Conv"},
    {"Div", kBinary, "Div"},
    {"StaticResizeBilinear2D", kResize, "ResizeBilinear"},
    {"StaticConstantPad", kPad, "Pad"},
    {"AvgPooling2d", kPooling, "AveragePool"},
    {"Minimum", kBinary, "Min"},
    {"DepthwiseConv2d", kConvolution, "DepthwiseConv"},
    {"MaxPooling2d", kPooling, "MaxPool"},
    {"Multiply", kBinary, "Mul"},
    {"Subtract", kBinary, "Sub"},
    {"Floor", kUnary, "Floor"},
    {"Convert", kUnary, "Convert"},
    {"GlobalAvgPooling2d", kUnary, "GlobalAveragePool"},
    {"StaticReshape", kReshape, "Reshape"},
    {"ArgMaxPooling2d", kArgMax, "MaxPool"},
    {"SquareRoot", kUnary, "Sqrt"},
    {"Ceiling", kUnary, "Ceil"},
    {"Hardswish", kUnary, "HardSwish"},
    {"LeakyReLU", kLeakyRelu, "LeakyRelu"},
    {"Maximum", kBinary, "Max"},
    {"Negate", kUnary, "Neg"},
    {"Square", kUnary, "Square"},
    {"ELU", kElu, "Elu"},
    {"Abs", kUnary, "Abs"},
    {"PReLU", kPRelu, "PRelu"},
    {"Concatenate2", kConcatenate2, "Concat"},
    {"Concatenate3", kConcatenate3, "Concat"},
    {"Concatenate4", kConcatenate4, "Concat"},
    {"StaticSlice", kSlice, "Slice"},
    {"ScaledDotProductAttention", kAttention, "Attention"},
    {"BatchMatrixMultiply", kBinary, "bmm"},
    {"Concatenate5", kConcatenate5, "Concat"},
    {"ConvTranspose2d", kConvolution, "ConvTranspose"},
    {"ReciprocalSquareRoot", kUnary, "Rsqrt"},
    {"Log", kUnary, "Log"},
    {"Gelu", kUnary, "Gelu"},
    {"Tanh", kUnary, "Tanh"},
    {"Exp", kUnary, "Exp"},
    {"Sin", kUnary, "Sin"},
    {"Copy", kUnary, "Identity"},
    {"Cos", kUnary, "Cos"},
});

} // namespace xnn_fields

/// The fields' names mean the same in nearly every operator, so a few rows serve them all.
OperatorHelp helpOfXnnNode(const Model& model, const Node& node) {
    static constexpr auto kRows = std::to_array<glossary::ManualRow>({
        {"XNNConcatenate*", "input:operands"},
        {"XNNFullyConnected", "filter:matrix"},
        {"*", "value:mixed scale:scoreFactor mask:attn_mask", "output output_index:positions",
         "alpha:coefficient offsets:start"},
    });
    const glossary::Manual manual{kRows};
    OperatorHelp help = manual.help(*manual.find(model.operatorOf(node).name).row, node);
    help.page = "https://github.com/google/XNNPACK/blob/master/include/xnnpack.h";
    return help;
}

} // namespace

const XnnOperator* findXnnOperator(std::uint8_t tag) {
    return tag >= 1 && tag <= xnn_fields::kOperators.size() ? &xnn_fields::kOperators[tag - 1] : nullptr;
}

OperatorInfo xnnOperatorInfo(std::string_view name) {
    if (name.starts_with("XNN")) name.remove_prefix(3);
    const auto* op = std::ranges::find(xnn_fields::kOperators, name, &XnnOperator::name);
    if (op == xnn_fields::kOperators.end()) return {};
    OperatorInfo info = xnnOperatorTable().lookUp(name, 0, {.description = glossary::describeOperation(op->operation)});
    info.help = helpOfXnnNode;
    return info;
}

} // namespace netlens::executorch
