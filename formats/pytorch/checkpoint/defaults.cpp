#include "formats/pytorch/checkpoint/defaults.h"

#include "core/base/words.h"
#include "formats/pytorch/checkpoint/flow/forward.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace netlens::pytorch {
namespace {

struct ClassDefaults {
    std::string_view classes;
    /// Each is `name=default`, `name=@other` if another attribute is its default, or a name alone if it follows from
    /// the other attributes or from the edges.
    std::string_view attributes;
};

constexpr auto kClassDefaults = std::to_array<ClassDefaults>({
    {"*", "inplace=False"},
    {"*Conv*", "stride=1 padding=0 dilation=1 groups=1 output_padding=0 padding_mode=zeros transposed"},
    {"*Pool*", "stride=@kernel_size padding=0 dilation=1 return_indices=False ceil_mode=False count_include_pad=True"},
    {"*BatchNorm*", "eps=1e-05 momentum=0.1 affine=True track_running_stats=True"},
    {"*InstanceNorm*", "eps=1e-05 momentum=0.1 affine=False track_running_stats=False"},
    {"GroupNorm LayerNorm", "eps=1e-05 affine=True elementwise_affine=True"},
    {"RMSNorm", "elementwise_affine=True"},
    {"LocalResponseNorm CrossMapLRN2d", "alpha=0.0001 beta=0.75 k=1"},
    {"*Dropout*", "p=0.5"},
    {"Embedding*", "norm_type=2 scale_grad_by_freq=False sparse=False mode=mean include_last_offset=False"},
    {"LSTM* GRU* RNN*", "num_layers=1 bias=True batch_first=False dropout=0 bidirectional=False proj_size=0 "
                        "nonlinearity=tanh mode"},
    {"MultiheadAttention", "kdim=@embed_dim vdim=@embed_dim dropout=0 batch_first=False add_zero_attn=False head_dim"},
    {"Transformer*", "norm_first activation activation_relu_or_gelu num_layers enable_nested_tensor use_nested_tensor "
                     "mask_check d_model nhead batch_first"},
    {"Flatten", "start_dim=1 end_dim=-1"},
    {"Fold Unfold", "dilation=1 padding=0 stride=1"},
    {"Upsampl*", "mode=nearest name"},
    {"ZeroPad*", "value=0"},
    {"ELU CELU", "alpha=1"},
    {"GELU", "approximate=none"},
    {"GLU", "dim=-1"},
    {"Hardtanh", "min_val=-1 max_val=1"},
    {"ReLU6", "min_val=0 max_val=6"},
    {"ReLU", "threshold=0 value=0"},
    {"Hardshrink Softshrink", "lambd=0.5"},
    {"LeakyReLU", "negative_slope=0.01"},
    {"PReLU", "num_parameters=1 init=0.25"},
    {"RReLU", "lower=0.125 upper=0.3333333333333333"},
    {"Softplus", "beta=1 threshold=20"},
    {"CosineSimilarity", "dim=1 eps=1e-08"},
    {"PairwiseDistance", "norm=2 eps=1e-06 keepdim=False"},
    {"*Loss", "reduction=mean ignore_index=-100 label_smoothing=0"},
    {"DataParallel", "dim=0 device_ids output_device src_device_obj"},
    {"GraphModule", "meta"},
});

/// The datum as `kClassDefaults` would spell it, with a size that is the same for every axis as one number. Empty for a
/// kind of datum that is never a default.
std::string defaultSpelling(const Datum& datum) {
    if (const auto* flag = datum.as<bool>()) return *flag ? "True" : "False";
    if (const auto* number = datum.as<std::int64_t>()) return std::to_string(*number);
    if (const auto* number = datum.as<double>()) return fmt::format("{}", *number);
    if (const auto* text = datum.as<Str>()) return std::string(text->substr(0, 32));
    const auto* list = datum.as<DatumList>();
    if (list == nullptr || list->empty() || list->size() > 3) return {};
    std::vector<std::string> items;
    std::ranges::transform(*list, std::back_inserter(items), defaultSpelling);
    if (std::ranges::count(items, items.front()) == std::ssize(items)) return items.front();
    return std::accumulate(items.begin(), items.end(), std::string(),
                           [](const std::string& text, const std::string& item) { return text + item + ','; });
}

void markDefaults(Attributes& attributes, std::string_view defaults) {
    while (!defaults.empty()) {
        std::string_view value = takeUntil(defaults, ' ');
        const std::string_view name = takeUntil(value, '=');
        const auto found = std::ranges::find(attributes, name, &Attribute::name);
        if (found == attributes.end()) continue;
        const Datum* other = value.starts_with('@') ? findAttribute(attributes, value.substr(1)) : nullptr;
        found->isImplied |=
            value.empty() || defaultSpelling(found->value) == (other != nullptr ? defaultSpelling(*other) : value);
    }
}

} // namespace

void markImpliedAttributes(modules::Module& module) {
    if (module.className.starts_with("torch.")) {
        const std::string_view name = modules::splitPath(module.className).second;
        for (const auto& [classes, defaults] : kClassDefaults) {
            if (matchesAnyWord(classes, name)) markDefaults(module.attributes, defaults);
        }
        for (Attribute& attribute : module.attributes) {
            // None is the default of everything but a bias.
            attribute.isImplied |= attribute.value.as<std::monostate>() != nullptr && attribute.name != "bias";
            // "→ path" is a module that a Sequential holds a second time, which the diagram shows as a second box.
            const Str* text = attribute.value.as<Str>();
            attribute.isImplied |= isChain(module) && text != nullptr && text->starts_with("→ ");
        }
    }
    if (recordsItsSources(module)) markDefaults(module.attributes, "i f np type");
    for (modules::Module* child : module.children) markImpliedAttributes(*child);
}

} // namespace netlens::pytorch
