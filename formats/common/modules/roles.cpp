#include "formats/common/modules/roles.h"

#include "core/base/words.h"

#include <algorithm>

namespace netlens::modules {
namespace {

std::string_view lastPartOf(std::string_view name) {
    return name.substr(name.rfind('.') + 1);
}

bool hasPart(std::string_view name, std::string_view patterns) {
    while (!name.empty()) {
        if (matchesAnyWord(patterns, takeUntil(name, '.'))) return true;
    }
    return false;
}

bool isState(const Tensor& tensor) {
    constexpr std::string_view kStatistics = "running_mean running_var moving_mean moving_variance *inv_freq";
    constexpr std::string_view kMoments = "exp_avg exp_avg_sq max_exp_avg_sq momentum_buffer square_avg";
    constexpr std::string_view kScales = "*zero_point weight_scale weight_scale_2 weight_scale_inv input_scale absmax "
                                         "nested_absmax quant_map nested_quant_map qzeros g_idx SCB";
    const std::string_view last = lastPartOf(tensor.name);
    if (matchesAnyWord(kStatistics, last) || matchesAnyWord(kMoments, last) || matchesAnyWord(kScales, last))
        return true;
    if (tensor.dtype.name == "int64" || tensor.dtype.name == "bool") return true;
    // A layer may itself be called "optimizer", so a weight or a bias needs both words in its path to be state.
    if (matchesAnyWord("*weight* *bias*", last))
        return hasPart(tensor.name, "optimizer") && hasPart(tensor.name, "state");
    if (last == "step" && hasPart(tensor.name, "state")) return true;
    if (hasPart(tensor.name,
                "optimizer optimizer_states optimizer_state_dict *activation_post_process *fake_quant quant_state"))
        return true;
    const bool isInteger = tensor.dtype.name.starts_with("int") || tensor.dtype.name.starts_with("uint");
    return isInteger && (tensor.dtype.bits > 16 || hasPart(tensor.name, "*rng* *random* *seed*"));
}

/// Whether the tensor has a name and a type that quantizers use for integers which hold several weights each.
bool seemsPacked(const Tensor& tensor, bool isBesideScales) {
    if (!matchesAnyWord("uint8 int32 uint32", tensor.dtype.name)) return false;
    const std::string_view last = lastPartOf(tensor.name);
    if (matchesAnyWord("qweight weight_packed *_blocks blocks", last)) return true;
    const bool isOneColumn = tensor.shape.size() == 2 && tensor.shape.back() == 1;
    return last == "weight" && (isBesideScales || isOneColumn);
}

} // namespace

void estimateRoles(std::span<const TensorId> tensors, ModelBuilder& builder) {
    // A normalization's `scale` is learned. One beside a zero point is not.
    const bool isQuantized = std::ranges::any_of(tensors, [&](TensorId id) {
        return matchesAnyWord("*zero_point qzeros qweight", lastPartOf(builder.tensor(id).name));
    });
    const bool hasBlockScales = std::ranges::any_of(tensors, [&](TensorId id) {
        return matchesAnyWord("scales weight_scale_2", lastPartOf(builder.tensor(id).name));
    });
    for (const TensorId id : tensors) {
        Tensor& tensor = builder.tensor(id);
        const bool isScale = isQuantized && matchesAnyWord("*scale scales", lastPartOf(tensor.name));
        tensor.role = isScale || isState(tensor) ? Tensor::Role::Buffer : Tensor::Role::Parameter;
        tensor.isPacked = seemsPacked(tensor, hasBlockScales);
    }
}

} // namespace netlens::modules
