#include "formats/pytorch/checkpoint/flow/layers.h"

#include "core/base/words.h"
#include "core/operations/rules.h"
#include "formats/common/modules/tree_writer.h"
#include "formats/pytorch/checkpoint/flow/aten_call.h"
#include "formats/pytorch/checkpoint/flow/settings.h"

#include <algorithm>
#include <array>

namespace netlens::pytorch {
namespace {

using namespace shapes;

// A layer's weights and attributes go to its ATen operator under their own names, which mostly match. The `adapt`
// functions supply the arguments whose names or forms differ.

void adaptEmbedding(const Call& call, AtenCall& aten) {
    aten.with("indices", call.arg("input"));
}

void adaptUnflatten(const Call& call, AtenCall& aten) {
    aten.with("sizes", call.arg("unflattened_size"));
}

/// A None in `output_size` means the input's size on that axis.
void adaptAdaptivePooling(const Call& call, AtenCall& aten) {
    const Fact sizes = call.arg("output_size");
    if (!sizes.isList()) return;
    Facts items = sizes.asItems();
    for (std::int64_t axis = 0; axis < std::ssize(items); ++axis) {
        if (items[axis].isNone()) items[axis] = intFact(ops::sizeAt(call.shape("input"), axis - std::ssize(items)));
    }
    aten.with("output_size", listFact(std::move(items)));
}

/// The first states are zeros unless they are given, and have the same shapes either way.
void adaptRecurrent(const Call& call, AtenCall& aten) {
    const bool isCell = call.op().name.ends_with("Cell");
    const Fact input = call.arg("input");
    Sizes leading = isCell ? Sizes() : Sizes{call.number("num_layers") * (call.number("bidirectional") + 1)};
    if (input.asShape().size() == (isCell ? 2U : 3U))
        leading.push_back(input.asShape()[isCell || call.flag("batch_first") ? 0 : 1]);
    const Int hidden = call.number("hidden_size");
    const Int projected = call.number("proj_size", 0);
    Facts states{tensorFact(input.dtype, ops::joined(leading, {projected.is(0) ? hidden : projected}))};
    if (call.op().name.starts_with("LSTM")) states.push_back(tensorFact(input.dtype, ops::joined(leading, {hidden})));
    aten.withList("hx", states);

    Facts matrices;
    for (const Port& port : call.node().inputs) {
        if (matchesAnyWord("weight_ih* weight_hh* weight_hr*", port.name)) matrices.push_back(call.arg(port.name));
    }
    aten.withList(isCell ? Str("w_ih") : Str("params"), matrices);
}

/// The operator takes the batch first, and keys and values as wide as the queries.
void adaptAttention(const Call& call, AtenCall& aten) {
    if (!call.given("in_proj_weight") || call.given("bias_k") || call.flag("add_zero_attn")) throw Undecided();
    for (const Str name : {Str("query"), Str("key")}) {
        Sizes shape = call.shape(name);
        if (shape.size() == 3 && !call.flag("batch_first")) std::swap(shape[0], shape[1]);
        aten.with(name, tensorFact(call.arg(name).dtype, std::move(shape)));
    }
}

struct LayerRow {
    std::string_view classes;
    std::string_view op; ///< `{}` stands for the number of axes that ends the class's name
    void (*adapt)(const Call&, AtenCall&) = nullptr;
    std::string_view arguments = "input";
    std::size_t results = 1;
};

constexpr auto kLayers = std::to_array<LayerRow>({
    {"Conv1d Conv2d Conv3d ConvTranspose*", "convolution"},
    {"Linear NonDynamicallyQuantizableLinear", "linear"},
    {"Bilinear", "bilinear", nullptr, "input1 input2"},
    {"Embedding", "embedding", adaptEmbedding},
    {"LSTM", "lstm", adaptRecurrent, "input hx", 3},
    {"GRU RNN", "gru", adaptRecurrent, "input hx", 2},
    {"LSTMCell", "lstm_cell", adaptRecurrent, "input hx", 2},
    {"GRUCell RNNCell", "gru_cell", adaptRecurrent, "input hx"},
    {"MultiheadAttention", "_native_multi_head_attention", adaptAttention,
     "query key value key_padding_mask need_weights attn_mask", 2},
    {"MaxPool*", "max_pool{}d_with_indices"},
    {"AvgPool* LPPool*", "avg_pool{}d"},
    {"AdaptiveAvgPool*", "adaptive_avg_pool{}d", adaptAdaptivePooling},
    {"AdaptiveMaxPool*", "adaptive_max_pool{}d", adaptAdaptivePooling},
    {"Upsampl*", "__interpolate"},
    {"*Pad1d *Pad2d *Pad3d", "constant_pad_nd"},
    {"Flatten", "flatten"},
    {"Unflatten", "unflatten", adaptUnflatten},
    {"Unfold", "im2col"},
    {"Fold", "col2im"},
    {"PixelShuffle PixelUnshuffle", "pixel_shuffle"},
    {"GLU", "glu"},
    {"BatchNorm* SyncBatchNorm", "batch_norm"},
    {"InstanceNorm*", "instance_norm"},
    {"GroupNorm", "group_norm"},
    {"LayerNorm", "layer_norm"},
    {"RMSNorm", "rms_norm"},
    // These keep type and shape.
    {"*LU ReLU6 *igmoid Soft* LogSoftmax Tanh* Hard* Mish Threshold *Dropout* Identity LocalResponseNorm "
     "CrossMapLRN2d ChannelShuffle",
     "clone"},
});

const LayerRow* layerRowOf(std::string_view className) {
    const auto [package, name] = modules::splitPath(className);
    if (!package.starts_with("torch.nn.modules.") || name.ends_with("Loss") || name.starts_with("Lazy")) return nullptr;
    const auto found =
        std::ranges::find_if(kLayers, [name = name](const LayerRow& row) { return matchesAnyWord(row.classes, name); });
    return found != kLayers.end() ? &*found : nullptr;
}

/// Throws `NotCovered` unless the node is a layer of torch.nn itself, with its class's own `forward`.
const LayerRow& layerRowOf(const Call& call) {
    if (findAttribute(call.node().properties, kEmptyChainLabel.key) != nullptr) return kLayers.back();
    const Str* className = attributeAs<Str>(call.node().properties, modules::kClassLabel.key);
    const LayerRow* row = className != nullptr ? layerRowOf(*className) : nullptr;
    if (row == nullptr || call.has("forward")) throw NotCovered();
    return *row;
}

AtenCall atenCallOf(const Call& call) {
    const Node& node = call.node();
    const LayerRow& row = layerRowOf(call);
    const std::string_view name = call.op().name;
    AtenCall aten(fmt::format(fmt::runtime(row.op), name.size() > 2 ? name[name.size() - 2] : '0'));
    for (const Attribute& attribute : node.attributes) aten.with(attribute.name, factOfDatum(attribute.value));
    for (const Port& port : node.inputs) aten.with(port.name, call.arg(port.name));
    if (row.adapt != nullptr) row.adapt(call, aten);
    return aten;
}

Fact layerResult(const Call& call) {
    // `adaptAttention` may swap the query's axes, so the result's shape is taken from the query as it was.
    if (layerRowOf(call).adapt == adaptAttention) return call.results({tensorLike(call.arg("query"))});
    Fact result = atenCallOf(call).result();
    return result.isList() ? call.results(result.asItems()) : result;
}

Int layerFlops(const Call& call) {
    return atenCallOf(call).flops();
}

} // namespace

OperatorInfo classInfo(std::string_view name) {
    struct Family {
        Category category;
        std::string_view classes;
    };
    static constexpr auto kFamilies = std::to_array<Family>({
        {Category::Normalization, "*Norm*"},
        {Category::Attention, "*Attention*"},
        {Category::Layer, "*Conv* *Linear* Bilinear Dense *LSTM* *GRU* *RNN*"},
        {Category::Embedding, "*Embedding*"},
        {Category::Pooling, "*Pool* Upsampl* Pixel*huffle"},
        {Category::Dropout, "*Dropout* DropPath StochasticDepth"},
        {Category::Activation, "*LU *LU6 *Activation *igmoid *Softm* Soft* Tanh* Hard* Mish"},
        {Category::Quantization, "*Quant* *Observer"},
        {Category::Shape, "Flatten Unflatten Identity"},
        {Category::Tensor, "Concat *Pad1d *Pad2d *Pad3d"},
    });
    static const OperatorRules kRules{layerResult, layerFlops};
    if (name.empty()) return {};
    const auto found =
        std::ranges::find_if(kFamilies, [&](const Family& family) { return matchesAnyWord(family.classes, name); });
    return {.category = found != kFamilies.end() ? found->category : Category::Other, .rules = &kRules};
}

LayerSignature signatureOf(const modules::Module& module) {
    const LayerRow* row = layerRowOf(module.className);
    if (row == nullptr) return {};
    const bool withIndices = boolSetting(module.attributes, "return_indices") == true;
    return {true, row->arguments, withIndices ? 2 : row->results};
}

} // namespace netlens::pytorch
