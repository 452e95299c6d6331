#include "formats/tensorflow/catalog.h"

#include "formats/common/rules/catalog.h"
#include "formats/tensorflow/rules/rules.h"

#include <algorithm>
#include <array>

namespace netlens::tensorflow {
namespace {

constexpr std::string_view kWindowWords =
    "strides padding:auto_pad explicit_paddings:pads data_format=NHWC dilations ksize";

constexpr auto kManualRows = std::to_array<glossary::ManualRow>({
    {"Conv2D", "input filter", "output", kWindowWords},
    {"Conv3D", "input filter", "output", "padding:auto_pad data_format=NDHWC"},
    {"DepthwiseConv2dNative", "input filter", "output", kWindowWords, "DepthwiseConv"},
    {"*FusedConv2D *FusedDepthwiseConv2dNative", "input filter args*:operands", "output", kWindowWords, "FusedConv"},
    {"Conv2DBackpropInput Conv3DBackpropInputV2", "input_sizes:shape filter out_backprop:input", "output", kWindowWords,
     "ConvTranspose"},
    {"MatMul", "a:first b:second", "product", "transpose_a=false transpose_b=false"},
    {"*FusedMatMul", "a:first b:second args*:operands", "product", "transpose_a=false transpose_b=false", "Gemm"},
    {"BatchMatMul BatchMatMulV2 BatchMatMulV3", "x:first y:second", "output", "adj_x:transA=false adj_y:transB=false",
     "MatMul"},
    {"Einsum AddN Pack", "inputs*", "output", "N:operandCount"},
    {"BiasAdd", "value:input bias", "output", "data_format=NHWC"},
    {"FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3", "x scale:gain offset:shift mean variance",
     "y batch_mean:statistic batch_variance:statistic reserve_space_1:statistic reserve_space_2:statistic "
     "reserve_space_3:statistic",
     "epsilon=0.0001 data_format=NHWC is_training:training=true exponential_avg_factor:momentum", "BatchNorm"},
    {"LRN", "input", "output", "depth_radius:kernel alpha:coefficient beta:exponent bias:coefficient"},
    {"MaxPool AvgPool", "input", "output", kWindowWords},
    {"MaxPool3D AvgPool3D", "input", "output", "padding:auto_pad data_format=NDHWC"},
    {"ResizeBilinear ResizeNearestNeighbor", "images:input size:shape", "resized_images",
     "align_corners=false half_pixel_centers=false"},
    {"Relu Relu6 Elu Selu Softplus Softsign Sigmoid Tanh Softmax LogSoftmax Exp Log Sqrt Rsqrt Square Neg Abs Erf "
     "Floor Ceil Round Sin Cos Sign Reciprocal LogicalNot Shape Size Identity ZerosLike OnesLike DepthToSpace "
     "SpaceToDepth",
     "x", "y"},
    {"LeakyRelu", "x", "y", "alpha:slope=0.2"},
    {"ClipByValue", "t:input clip_value_min:min clip_value_max:max", "output"},
    {"Add Sub Mul Div RealDiv FloorDiv FloorMod Pow Maximum Minimum Equal NotEqual Less LessEqual Greater GreaterEqual "
     "LogicalAnd LogicalOr",
     "x:first y:second", "z"},
    {"AddV2", "x:first y:second", "z", "", "Add"},
    {"Select SelectV2", "condition t:ifTrue e:ifFalse", "output", "", "Where"},
    {"Sum", "input reduction_indices:axes", "output", "keep_dims=false", "ReduceSum"},
    {"Mean", "input reduction_indices:axes", "output", "keep_dims=false", "ReduceMean"},
    {"Prod", "input reduction_indices:axes", "output", "keep_dims=false", "ReduceProd"},
    {"Max Min", "input reduction_indices:axes", "output", "keep_dims=false"},
    {"All Any", "input reduction_indices:axes", "output", "keep_dims=false", "Reduction"},
    {"ArgMax ArgMin", "input dimension:axis", "output", "output_type:dtype=int64"},
    {"TopKV2", "input k", "values indices:positions", "sorted=true", "TopK"},
    {"Cast", "x", "y", "DstT:dtype"},
    {"Reshape", "tensor:input shape:newShape", "output"},
    {"Squeeze", "input", "output", "squeeze_dims:axes"},
    {"ExpandDims", "input dim", "output"},
    {"Transpose", "x perm", "y"},
    {"BroadcastTo", "input shape", "output"},
    {"Fill", "dims:shape value:fill", "output"},
    {"Range", "start limit delta", "output"},
    {"Concat", "concat_dim values*:operands", "output"},
    {"ConcatV2", "values*:operands", "output", "N:operandCount", "Concat"},
    {"Unpack", "value:input", "output*", "axis=0 num:num_outputs"},
    {"Split", "split_dim value:input", "output*"},
    {"SplitV", "value:input size_splits split_dim", "output*"},
    {"Slice", "input begin size:shape", "output"},
    {"StridedSlice", "input begin end strides:steps", "output"},
    {"Gather GatherV2 ResourceGather GatherNd", "params:input indices axis", "output", "", "Gather"},
    {"Pad PadV2 MirrorPad", "input paddings constant_values:fill", "output", "mode:border", "Pad"},
    {"Tile", "input multiples:repeats", "output"},
    {"OneHot", "indices depth on_value:fill off_value:fill", "output"},
    {"FakeQuantWithMinMaxVars FakeQuantWithMinMaxVarsPerChannel FakeQuantWithMinMaxArgs", "inputs:input min max",
     "outputs", "num_bits:bits=8", "FakeQuantize"},
    {"NonMaxSuppression*", "boxes scores max_output_size:k iou_threshold score_threshold", "selected_indices", "",
     "NonMaxSuppression"},
    {"Assign AssignVariableOp AssignAddVariableOp AssignSubVariableOp", "resource:input value:updates", "", "",
     "CopyInto"},
    {"Assert", "condition data*:operands"},
    {"PartitionedCall StatefulPartitionedCall", "args*:operands", "output*", "", "CallFunction"},
    {"If StatelessIf", "cond input*:operands", "output*", "", "If"},
    {"Case StatelessCase", "branch_index:condition input*:operands", "output*", "", "Case"},
    {"While StatelessWhile", "input*:carried", "output*", "", "While"},
    {"Switch RefSwitch", "data pred", "output_false:ifFalse output_true:ifTrue", "", "Switch"},
    {"Merge RefMerge", "inputs*", "output value_index:furtherResult", "", "Merge"},
    {"Enter Exit NextIteration", "data", "output", "", "LoopBorder"},
});

OperatorHelp helpWithPage(const Model& model, const Node& node) {
    const glossary::Manual::Entry entry = manual().find(model.operatorOf(node).name);
    OperatorHelp help = manual().help(*entry.row, node);
    if (entry.name.find('*') == std::string_view::npos)
        help.page = fmt::format("https://www.tensorflow.org/api_docs/python/tf/raw_ops/{}", entry.name);
    return help;
}

} // namespace

glossary::Manual manual() {
    return {kManualRows};
}

OperatorInfo operatorInfo(std::string_view name) {
    static const ops::OperatorTable kTable(
        {layerRows(), tensorRows(), controlRows(), layers::functionRows()}, Spelling::Loose,
        "T* U N Index SrcT dtype out_type index_type shape message num num_split num_args use_cudnn_on_gpu data_format "
        "exponential_avg_factor validate_indices incompatible_shape_error epsilon leakyrelu_alpha");
    OperatorInfo info = rules::describeOperator<manual>(kTable, name);
    if (info.help != nullptr) info.help = helpWithPage;
    return info;
}

std::optional<std::size_t> positionOfOutput(std::string_view op, std::string_view port) {
    const glossary::ManualRow* row = manual().find(op).row;
    if (row == nullptr) return std::nullopt;
    const std::vector<glossary::ManualWord> outputs = glossary::parseWords(row->outputs, 0);
    const auto found = std::ranges::find(outputs, port, &glossary::ManualWord::name);
    return found != outputs.end() ? std::optional<std::size_t>(found - outputs.begin()) : std::nullopt;
}

} // namespace netlens::tensorflow
