#include "formats/pytorch/operators/manual.h"

#include "formats/pytorch/operators/catalog.h"
#include "formats/pytorch/operators/schema.h"

#include <algorithm>
#include <array>

namespace netlens::torch {
namespace {

/// A row's page of the PyTorch documentation is named without "torch.". To one that ends in a dot, the operator's name
/// is added.
constexpr auto kManualRows = std::to_array<glossary::ManualRow>({
    {"conv_transpose1d conv_transpose2d conv_transpose3d", "weight:filter", "", "", "ConvTranspose", "nn.functional."},
    {"conv1d_relu conv2d_relu conv3d_relu", "weight:filter qx:input", "", "", "ConvRelu"},
    {"conv1d conv2d conv3d", "weight:filter qx:input", "", "", "Conv", "nn.functional."},
    {"convolution* conv2d_clamp_run conv_with_clamp quantized_conv2d", "weight:filter", "", "", "Conv",
     "nn.functional.conv2d"},
    {"quantized_depthwise_conv2d", "weight:filter", "", "", "DepthwiseConv"},
    {"linear_relu*", "Y_scale_i:y_scale Y_zero_point_i:zero_point", "", "", "LinearRelu"},
    {"linear linear_dynamic* linear_clamp_run quantized_linear",
     "weight:matrix Y_scale_i:y_scale Y_zero_point_i:zero_point", "", "", "Linear", "nn.functional.linear"},
    {"matmul mm bmm mv", "self:first", "", "", "", "."},
    {"addmm baddbmm", "self:bias alpha:productFactor beta:addendFactor", "", "", "Gemm", "."},
    {"einsum", "path:hint", "", "", "", "."},
    {"lstm lstm_cell", "", "Y:states h:lastState c:lastCell", "", "LSTM", "nn.LSTM"},
    {"gru gru_cell", "", "Y:states h:lastState", "", "GRU", "nn.GRU"},
    {"scaled_dot_product* custom_sdpa sdpa_with_kv_cache", "value:mixed scale:scoreFactor", "", "", "Attention",
     "nn.functional.scaled_dot_product_attention"},
    {"native_multi_head_attention", "value:mixed mask:attn_mask", "", "", "", "nn.MultiheadAttention"},
    {"embedding embedding_bag", "weight:table mode:variant", "", "", "", "nn.functional."},
    {"*batch_norm*", "weight:gain bias:shift", "Y a:statistic b:statistic", "", "BatchNorm",
     "nn.functional.batch_norm"},
    {"layer_norm native_layer_norm", "weight:gain bias:shift", "Y a:statistic b:statistic", "", "LayerNorm",
     "nn.functional.layer_norm"},
    {"group_norm native_group_norm", "weight:gain bias:shift", "Y a:statistic b:statistic", "", "GroupNorm",
     "nn.functional.group_norm"},
    {"instance_norm rms_norm", "weight:gain bias:shift", "", "", "", "nn.functional."},
    {"relu relu6 leaky_relu prelu selu gelu silu mish hardsigmoid hardswish log_softmax", "weight:slope", "", "", "",
     "nn.functional."},
    {"elu celu softplus",
     "alpha:coefficient beta:coefficient scale:coefficient input_scale:coefficient threshold:coefficient", "", "", "",
     "nn.functional."},
    {"hardtanh", "", "", "", "Clip", "nn.functional."},
    {"clamp clip", "", "", "", "Clip", "."},
    {"softmax safe_softmax", "", "", "", "Softmax", "nn.functional.softmax"},
    {"dropout native_dropout feature_dropout", "p:ratio", "Y mask:kept", "", "Dropout", "nn.functional.dropout"},
    {"max_pool1d max_pool2d max_pool3d", "", "", "", "MaxPool", "nn.functional."},
    {"max_pool*", "", "Y indices:positions", "", "MaxPool", "nn.functional.max_pool2d"},
    {"avg_pool1d avg_pool2d avg_pool3d", "", "", "", "AveragePool", "nn.functional."},
    {"quantized_avg_pool2d", "", "", "", "AveragePool"},
    {"adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d", "", "", "", "AdaptiveAvgPool2d", "nn.functional."},
    {"adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d", "", "Y indices:positions", "", "AdaptiveMaxPool2d",
     "nn.functional."},
    {"upsample_nearest*", "scales:factors", "", "", "ResizeNearest", "nn.functional.interpolate"},
    {"upsample* interpolate", "scales:factors size:shape mode:interpolation", "", "", "ResizeBilinear",
     "nn.functional.interpolate"},
    {"grid_sampler*", "", "", "", "GridSample", "nn.functional.grid_sample"},
    {"add sub", "self:first a:first b:second qa:first qb:second alpha:addendFactor scale:quantum", "", "", "", "."},
    {"rsub", "self:first alpha:addendFactor"},
    {"mul div atan2 eq ne lt le gt ge maximum minimum logical_and logical_or logical_xor bitwise_and bitwise_or "
     "bitwise_xor",
     "self:first a:first b:second", "", "", "", "."},
    {"and or xor", "self:first a:first b:second", "", "", "BitwiseAnd"},
    {"true_divide", "self:first", "", "", "Div", "."},
    {"floor_divide", "self:first", "", "", "FloorDiv", "."},
    {"floordiv", "a:first b:second"},
    {"remainder fmod", "self:first", "", "", "Mod", "."},
    {"pow square sqrt rsqrt reciprocal exp log log1p erf neg abs sign floor ceil round sin cos tan asin acos atan sinh "
     "cosh sigmoid tanh isnan isinf logical_not bitwise_not nonzero cumsum diff argmax argmin var squeeze unsqueeze "
     "flatten narrow gather clone",
     "a:input length:shape", "", "", "", "."},
    {"where", "self:ifTrue other:ifFalse", "", "", "", "."},
    {"sum", "", "", "", "ReduceSum", "."},
    {"mean", "", "", "", "ReduceMean", "."},
    {"prod", "", "", "", "ReduceProd", "."},
    {"any all", "", "", "", "ReduceAny", "."},
    {"norm", "p:norm", "", "", "ReduceL2", "."},
    {"linalg_vector_norm", "ord:norm", "", "", "ReduceL2", "linalg.vector_norm"},
    {"var_mean", "", "var:variance mean", "", "var", "."},
    {"max amax", "", "Y indices:positions", "", "Max", "."},
    {"min amin", "", "Y indices:positions", "", "Min", "."},
    {"topk", "", "Y indices:positions", "", "", "."},
    {"fft_fft", "n:kernel norm:variant", "", "", "DFT", "fft.fft"},
    {"stft",
     "n_fft:kernel win_length:kernel window:taper normalized:variant return_complex:variant pad_mode:border "
     "center:variant",
     "", "", "", "."},
    {"view unsafe_view et_view", "size:newShape", "", "", "Reshape", "Tensor.view"},
    {"reshape unflatten", "shape:newShape sizes:newShape", "", "", "", "."},
    {"permute", "dims:perm", "", "", "", "."},
    {"transpose t", "", "", "", "SwapAxes", "."},
    {"expand expand_as", "size:shape other:like", "", "", "Expand", "Tensor."},
    {"contiguous clone_dim_order", "", "", "", "clone", "Tensor.contiguous"},
    {"to to_dim_order type_as", "layout:sparsity other:like", "", "", "to", "Tensor.to"},
    {"detach alias lift_fresh", "", "", "", "Identity"},
    {"pixel_shuffle", "", "", "", "", "nn.functional."},
    {"pixel_unshuffle", "", "", "", "SpaceToDepth", "nn.functional."},
    {"cat concat", "", "", "", "Concat", "."},
    {"stack", "", "", "", "", "."},
    {"split chunk unbind", "", "outputs*", "", "Split", "."},
    {"split_with_sizes", "", "outputs*", "", "Split", "split"},
    {"slice", "l:input", "", "", "narrow"},
    {"slice_scatter", "", "", "", "", "."},
    {"select", "", "", "", "SelectIndex", "."},
    {"index_select", "", "", "", "Gather", "."},
    {"index", "", "", "", "Gather"},
    {"scatter index_copy", "value:fill reduce:reduction", "", "", "Scatter", "."},
    {"index_put", "values:updates", "", "", "Scatter", "Tensor.index_put_"},
    {"masked_fill", "value:fill", "", "", "", "Tensor."},
    {"tril triu", "", "", "", "Trilu", "."},
    {"one_hot", "self:indices", "", "", "", "nn.functional."},
    {"pad constant_pad_nd", "mode:border value:fill", "", "", "Pad", "nn.functional.pad"},
    {"reflection_pad* replication_pad*", "", "", "", "Pad", "nn.functional.pad"},
    {"repeat tile", "dims:repeats", "", "", "Tile", "Tensor."},
    {"copy", "", "", "", "CopyInto", "Tensor.copy_"},
    {"arange", "layout:sparsity", "", "", "Range", "."},
    {"et_copy_index", "", "", "", "SliceScatter"},
    {"full full_like zeros zeros_like ones ones_like", "size:shape layout:sparsity self:like", "", "", "Fill", "."},
    {"new_zeros new_ones new_full", "size:shape layout:sparsity self:like", "", "", "Fill", "Tensor."},
    {"scalar_tensor", "s:fill layout:sparsity", "", "", "Fill"},
    {"quantize_per_tensor quantize_per_channel", "scale:quantum scales:quantum", "", "", "Quantize", "."},
    {"quantize_per_*", "scale:quantum scales:quantum", "", "", "Quantize"},
    {"dequantize*", "scale:quantum scales:quantum dtype:variant", "", "", "Dequantize", "dequantize"},
    {"size sym_size", "", "", "", "Shape", "Tensor.size"},
    {"dim numel sym_numel stride device dtype is_floating_point", "", "", "", "TensorProperty"},
    {"item local_scalar_dense Bool Int Float IntImplicit FloatImplicit ScalarImplicit NumToTensor", "a:input", "", "",
     "ToNumber"},
    {"len getitem append GetAttr SetAttr RaiseException", "a:input list:input idx:index el:updates"},
    {"TupleIndex", "", "", "", "getitem"},
    {"TupleUnpack ListUnpack", "", "", "", "TupleUnpack"},
    {"assert*", "", "", "", "Assert"},
    {"If", "", "outputs*"},
    {"cond", "", "outputs*", "", "If", "."},
    {"Loop while_loop", "", "outputs*", "", "Loop"},
    {"map_impl", "", "outputs*"},
});

std::string pageOf(const glossary::Manual::Entry& entry) {
    const std::string_view page = entry.row->page;
    if (page.empty()) return {};
    return fmt::format("https://docs.pytorch.org/docs/stable/generated/torch.{}{}.html", page == "." ? "" : page,
                       page.ends_with('.') ? entry.name : "");
}

/// The schema's defaults for the arguments that the node leaves out, if the schema fits the node.
std::vector<OperatorHelp::Entry> defaultsOf(const Operator& op, const Node& node) {
    const Schema* schema = findSchema(op.name, op.overload);
    if (schema == nullptr) return {};
    std::vector<std::string_view> given;
    for (const Port& port : node.inputs) given.push_back(port.name);
    for (const Attribute& attribute : node.attributes) given.push_back(attribute.name);
    if (!std::ranges::all_of(given, [&](std::string_view name) { return schema->argument(name) != nullptr; }))
        return {};

    std::vector<OperatorHelp::Entry> defaults;
    for (const Argument& argument : schema->arguments) {
        if (argument.defaultValue.empty() || argument.type.starts_with("Tensor") ||
            std::ranges::find(given, argument.name) != given.end())
            continue;
        defaults.push_back({std::string(argument.name), std::string(argument.defaultValue)});
    }
    return defaults;
}

} // namespace

glossary::Manual manual() {
    return {kManualRows};
}

OperatorHelp helpOfNode(const Model& model, const Node& node) {
    const Operator& op = model.operatorOf(node);
    const glossary::Manual::Entry entry = manual().find(operatorStem(op.name));
    OperatorHelp help = entry.row != nullptr ? manual().help(*entry.row, node) : OperatorHelp();
    help.defaults = defaultsOf(op, node);
    if (entry.row == nullptr) return help;
    const std::vector<glossary::ManualWord> words = glossary::parseWords(entry.row->inputs, 0);
    for (const OperatorHelp::Entry& each : help.defaults) {
        if (std::string line = glossary::describeArgument(words, each.name); !line.empty())
            help.attributes.push_back({each.name, std::move(line)});
    }
    // An operator of the same name in another namespace is another operator.
    if (op.name.starts_with("aten::") || op.name.starts_with("higher_order::")) help.page = pageOf(entry);
    return help;
}

} // namespace netlens::torch
