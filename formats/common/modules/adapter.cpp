#include "core/base/load_budget.h"
#include "core/model/origin.h"
#include "formats/common/modules/hub.h"

#include <algorithm>
#include <cmath>

namespace netlens::modules {
namespace {

/// One layer's pair of matrices.
struct Factors {
    TensorId a = kNone;
    TensorId b = kNone;
    bool isEmbedding = false;
    /// How many LoRA tensors the layer has. DoRA, AdaLoRA and further adapters make it more than two.
    int tensors = 0;
};

/// The name that a tensor or a layer has in the base model, without what PEFT's wrappers add to it.
std::string nameInBase(std::string_view name) {
    constexpr std::string_view kWrapper = "base_model.model.";
    std::string plain(name.substr(name.starts_with(kWrapper) ? kWrapper.size() : 0));
    for (const std::string_view inner : {".base_layer", ".modules_to_save.default", ".modules_to_save"}) {
        if (const std::size_t at = plain.rfind(inner); at != std::string::npos) plain.erase(at, inner.size());
    }
    return plain;
}

/// The LoRA factors, by their layer's name in the base model. A factor is named "LAYER.lora_A.weight" or
/// "LAYER.lora_embedding_A"; the adapter's own name may stand before "weight".
std::map<std::string, Factors> factorsByLayer(const std::vector<Tensor>& tensors) {
    std::map<std::string, Factors> layers;
    for (TensorId id = 0; id < tensors.size(); ++id) {
        const std::string_view name = tensors[id].name;
        const std::size_t at = name.rfind(".lora_");
        if (at == std::string_view::npos || name.ends_with(".bias")) continue;
        Factors& layer = layers[nameInBase(name.substr(0, at))];
        ++layer.tensors;
        const std::string_view factor = name.substr(at + 1, name.find('.', at + 1) - at - 1);
        const bool isEmbedding = factor == "lora_embedding_A" || factor == "lora_embedding_B";
        if (tensors[id].shape.size() < 2 || (!isEmbedding && factor != "lora_A" && factor != "lora_B")) continue;
        (factor.ends_with('A') ? layer.a : layer.b) = id;
        layer.isEmbedding = isEmbedding;
    }
    std::erase_if(layers, [](const auto& layer) { return layer.second.a == kNone || layer.second.b == kNone; });
    return layers;
}

/// What B × A is multiplied by: alpha over the rank, or over its root for rsLoRA. Nothing if the config does not tell.
std::optional<double> scaleOfLayer(Json config, const std::string& layer, std::int64_t rank) {
    std::optional<double> alpha = config["lora_alpha"].real();
    for (const auto [pattern, own] : config["alpha_pattern"].members()) {
        LoadBudget::spendWork(layer.size() + pattern.size());
        // A pattern is a regular expression. Only a plain ending is understood.
        if (pattern.find_first_of("*+?[(|^$\\{") != std::string_view::npos) return std::nullopt;
        if (layer != pattern && !layer.ends_with(fmt::format(".{}", pattern))) continue;
        alpha = own.real();
        break;
    }
    if (!alpha || rank == 0) return std::nullopt;
    return *alpha / (config["use_rslora"].boolean().value_or(false) ? std::sqrt(rank) : static_cast<double>(rank));
}

} // namespace

void addAdapterOrigins(LoadContext& context, ModelBuilder& builder) {
    const std::vector<Tensor>& tensors = builder.model().tensors;
    const std::map<std::string, Factors> layers = factorsByLayer(tensors);
    if (layers.empty()) return;
    std::map<std::string, TensorId> wholeWeights;
    for (TensorId id = 0; id < tensors.size(); ++id) {
        if (tensors[id].name.find(".lora_") == std::string_view::npos && tensors[id].role != Tensor::Role::Part)
            wholeWeights.emplace(nameInBase(tensors[id].name), id);
    }
    // A checkpoint that holds its base too is a model by itself. An adapter may hold a copy of its embeddings.
    const auto holdsBase = [&](const auto& layer) {
        return !layer.second.isEmbedding && wholeWeights.contains(layer.first + ".weight");
    };
    if (std::ranges::all_of(layers, holdsBase)) return;

    const JsonDocument config = readConfig("adapter_config.json", context, builder);
    const bool inputsFirst = config.root()["fan_in_fan_out"].boolean().value_or(false);
    for (const auto& [name, id] : wholeWeights) {
        builder.tensor(id).origin =
            std::make_shared<const Origin>(Origin{.kind = Origin::Kind::Replacement, .names = {builder.intern(name)}});
    }
    for (const auto& [layer, factors] : layers) {
        builder.tensor(factors.b).origin = std::make_shared<const Origin>(
            Origin{.kind = Origin::Kind::Update,
                   .names = {builder.intern(layer + ".weight")},
                   .transposed = factors.isEmbedding || inputsFirst,
                   .factorA = factors.a,
                   .scale = scaleOfLayer(config.root(), layer, tensors[factors.a].shape.front()),
                   .isPlainSum = factors.tensors == 2});
    }
}

} // namespace netlens::modules
