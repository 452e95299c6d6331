#include "formats/pytorch/operators/catalog.h"

#include "formats/common/glossary/sentences.h"
#include "formats/pytorch/operators/manual.h"
#include "formats/pytorch/operators/rules/rules.h"

#include <array>

namespace netlens::torch {
namespace {

struct CategoryStems {
    Category category;
    std::string_view stems; ///< for `matchesAnyWord`
};

/// For operators that are no neutral operation, among them those of backends that we do not know. The first that
/// matches wins.
constexpr auto kCategories = std::to_array<CategoryStems>({
    {Category::Bookkeeping,
     "size sym_size sym_numel sym_stride sym_storage_offset sym_* dim numel stride len is_* assert* "
     "functional_assert* local_scalar_dense item Int IntImplicit Float FloatImplicit Bool ScalarImplicit "
     "NumToTensor RaiseException warn format str Print print device dtype layout type requires_grad is isnot not "
     "contains getitem set_item append extend insert pop list dict keys values items range_length derive_index "
     "ListConstruct ListUnpack Tuple* DictConstruct Uninitialized unchecked_* isinstance GetAttr SetAttr "
     "CreateObject Enum* tolist make_dep_token sink_tokens"},
    {Category::Control,
     "If Loop Enter Exit CallMethod CallFunction fork wait awaitable* cond while_loop* map_impl scan "
     "associative_scan wrap* with_effects invoke_subgraph auto_functionalized* hints_wrapper"},
    {Category::Delegate, "executorch_call_delegate"},
    {Category::Attention, "*attention* *sdpa* transformer_encoder_layer_fwd"},
    {Category::Quantization,
     "quantize* dequantize* fake_quant* choose_qparams* fused_moving_avg_obs* int_repr q_scale q_zero_point "
     "q_per_channel* make_per_* *_prepack *_unpack"},
    {Category::Dropout, "*dropout*"},
    {Category::Normalization,
     "*batch_norm* *layer_norm* *group_norm* *instance_norm* *rms_norm* weight_norm* local_response_norm renorm"},
    {Category::Embedding, "embedding*"},
    {Category::Pooling, "*pool* upsample* interpolate grid_sampler* affine_grid_generator *roi_align"},
    {Category::Shape,
     "view view_as* et_view unsafe_view reshape* flatten unflatten ravel squeeze unsqueeze permute transpose t T mT "
     "numpy_T movedim moveaxis swapaxes swapdims expand expand_as broadcast_* as_strided alias detach contiguous "
     "clone to to_* type_as cpu cuda data convert_element_type clone_dim_order lift_fresh atleast_* pixel_shuffle "
     "pixel_unshuffle channel_shuffle"},
    {Category::Layer,
     "conv conv_* conv1d* conv2d* conv3d* *convolution* *_conv2d slow_conv* linear* mixed_linear bilinear *matmul* "
     "mm *_mm bmm addmm addbmm baddbmm mv addmv dot vdot inner outer einsum tensordot *lstm* *gru gru_cell "
     "*gru_cell* rnn_* *_rnn* fully_connected*"},
    {Category::Activation,
     "relu relu6 leaky_relu prelu* rrelu* elu selu celu gelu silu mish glu sigmoid log_sigmoid* tanh hardtanh "
     "hardsigmoid hardswish hardshrink softshrink softplus *softmax threshold"},
    {Category::Reduction,
     "sum nansum mean nanmean prod max min amax amin aminmax argmax argmin any all std std_mean var var_mean norm "
     "*_norm median nanmedian mode kthvalue quantile logsumexp logcumsumexp cumsum cumprod cummax cummin "
     "count_nonzero topk sort argsort trace cdist* pairwise_distance cosine_similarity histc bincount *_loss "
     "*_loss_forward binary_cross_entropy* kl_div nms"},
    {Category::Arithmetic,
     "add add_* sub rsub subtract mul mul_* multiply div divide true_divide floor_divide floordiv remainder fmod "
     "pow float_power square sqrt rsqrt reciprocal neg negative abs absolute sign sgn exp exp2 expm1 log log2 log10 "
     "log1p logit logaddexp xlogy sin cos tan asin acos atan atan2 sinh cosh asinh acosh atanh erf erfc erfinv "
     "floor ceil round trunc frac clamp* clip maximum minimum fmax fmin lerp addcmul addcdiv hypot eq ne lt le gt "
     "ge equal isnan isinf isfinite isclose isin logical_* bitwise_* and or xor iand ior ixor lshift rshift where "
     "nan_to_num polar complex real imag angle conj special_* fft_* stft istft"},
    {Category::Tensor,
     "cat cat_* concat* *stack split* *_split hsplit vsplit chunk unsafe_chunk unbind slice* select* narrow index* "
     "unsafe_index* gather scatter* take* masked_* *pad *pad_nd *_pad1d *_pad2d *_pad3d pad_* pack_padded_sequence "
     "repeat* tile flip roll rot90 tril triu diag* unfold im2col col2im nonzero* unique* searchsorted bucketize "
     "one_hot meshgrid copy fill zero empty* zeros* ones* full* new_* arange linspace eye rand* normal uniform "
     "bernoulli multinomial tensor as_tensor scalar_tensor et_copy_index update_cache*"},
});

/// Whatever their names, these work on sizes and other plain numbers.
bool isSizeArithmetic(std::string_view name) {
    return matchesAnyWord("_operator.* operator.* math.* builtins.* torch.sym_* prim::min prim::max prim::abs", name) ||
           (name.starts_with("executorch_prim::") && !name.starts_with("executorch_prim::et_"));
}

Category categoryOf(std::string_view stem) {
    // "quantized_conv2d" is a layer. As a quantization it would be taken to cost no FLOPs.
    constexpr std::string_view kQuantized = "quantized_";
    if (stem.starts_with(kQuantized)) stem.remove_prefix(kQuantized.size());
    for (const auto& [category, stems] : kCategories)
        if (matchesAnyWord(stems, stem)) return category;
    return Category::Other;
}

} // namespace

std::string_view operatorStem(std::string_view name) {
    name.remove_prefix(name.find_last_of(":.") + 1);
    while (name.starts_with('_')) name.remove_prefix(1);
    while (name.ends_with('_')) name.remove_suffix(1);
    constexpr std::string_view kCopy = "_copy";
    if (name.ends_with(kCopy) && name != "index_copy") name.remove_suffix(kCopy.size());
    return name;
}

std::int64_t operatorVersion(std::string_view name, std::int64_t formatVersion) {
    // Up to version 3, dividing integer tensors truncated. Up to version 4, `full` made floats of any number.
    const std::int64_t lastOld = name == "aten::div" || name == "aten::div_" ? 3 : name == "aten::full" ? 4 : 0;
    return formatVersion <= lastOld ? lastOld : 0;
}

OperatorInfo operatorInfo(std::string_view name, std::int64_t version) {
    const OperatorRules* rules = operatorRules(name, version);
    if (isSizeArithmetic(name)) return {Category::Bookkeeping, glossary::describeOperation("SizeArithmetic"), rules};
    const std::string_view stem = operatorStem(name);
    return {rules != nullptr && rules->category ? *rules->category : categoryOf(stem), manual().describe(stem), rules,
            helpOfNode};
}

} // namespace netlens::torch
