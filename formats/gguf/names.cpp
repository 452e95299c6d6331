#include "formats/gguf/names.h"

#include "core/base/natural_order.h"
#include "core/base/words.h"
#include "core/model/origin.h"
#include "formats/common/modules/module_tree.h"
#include "formats/gguf/header.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace netlens::gguf {
namespace {

struct ModuleName {
    std::string_view name;
    std::string_view sources; ///< its names in Hugging Face checkpoints, the likeliest first
};

/// In the order of use.
constexpr auto kModuleNames = std::to_array<ModuleName>({
    {"token_embd", "embed_tokens wte word_embeddings embed_in tok_embeddings"},
    {"position_embd", "wpe position_embeddings"},
    {"token_types", "token_type_embeddings"},
    {"token_embd_norm", "embeddings.LayerNorm word_embeddings_layernorm"},
    {"attn_norm", "input_layernorm ln_1 attention_norm"},
    {"attn_qkv", "self_attn.qkv_proj attn.c_attn"},
    {"attn_q", "self_attn.q_proj attention.self.query"},
    {"attn_q_a", "self_attn.q_a_proj"},
    {"attn_q_a_norm", "self_attn.q_a_layernorm"},
    {"attn_q_b", "self_attn.q_b_proj"},
    {"attn_q_norm", "self_attn.q_norm"},
    {"attn_k", "self_attn.k_proj attention.self.key"},
    {"attn_k_norm", "self_attn.k_norm"},
    {"attn_v", "self_attn.v_proj attention.self.value"},
    {"attn_kv_a_mqa", "self_attn.kv_a_proj_with_mqa"},
    {"attn_kv_a_norm", "self_attn.kv_a_layernorm"},
    {"attn_kv_b", "self_attn.kv_b_proj"},
    {"attn_output", "self_attn.o_proj self_attn.dense attn.c_proj attention.output.dense attention.dense "
                    "self_attention.dense"},
    {"attn_output_norm", "attention.output.LayerNorm"},
    {"post_attention_norm", "post_self_attn_layernorm post_attention_layernorm"},
    {"ffn_norm", "pre_feedforward_layernorm post_attention_layernorm ln_2 ffn_norm"},
    {"ffn_gate_inp", "mlp.gate block_sparse_moe.gate mlp.router"},
    {"ffn_gate", "mlp.gate_proj"},
    {"ffn_up", "mlp.up_proj mlp.gate_up_proj mlp.c_fc mlp.fc1 mlp.dense_h_to_4h intermediate.dense"},
    {"ffn_down", "mlp.down_proj mlp.c_proj mlp.fc2 mlp.dense_4h_to_h output.dense"},
    {"ffn_gate_exps", "mlp.experts.*.gate_proj block_sparse_moe.experts.*.w1"},
    {"ffn_up_exps", "mlp.experts.*.up_proj block_sparse_moe.experts.*.w3"},
    {"ffn_down_exps", "mlp.experts.*.down_proj block_sparse_moe.experts.*.w2"},
    {"ffn_gate_inp_shexp", "mlp.shared_expert_gate"},
    {"ffn_gate_shexp", "mlp.shared_expert.gate_proj mlp.shared_experts.gate_proj"},
    {"ffn_up_shexp", "mlp.shared_expert.up_proj mlp.shared_experts.up_proj"},
    {"ffn_down_shexp", "mlp.shared_expert.down_proj mlp.shared_experts.down_proj"},
    {"post_ffw_norm", "post_feedforward_layernorm post_mlp_layernorm"},
    {"layer_output_norm", "output.LayerNorm"},
    {"output_norm", "norm ln_f final_layernorm final_layer_norm"},
    {"output", "lm_head embed_out"},
});

// The architectures for which the converter changes the values.
/// Their rotary embedding pairs neighbouring elements in llama.cpp, but the two halves of a head in Hugging Face's
/// code.
constexpr std::string_view kInterleaved =
    "llama llama-embed mistral3 granite granitemoe granitehybrid minicpm olmo deci arcee arctic smollm3 deepseek "
    "xverse chameleon";
/// Their norms multiply by one more than the weight.
constexpr std::string_view kNormsPlusOne = "gemma gemma2 gemma3 gemma-embedding nemotron qwen3next qwen35 qwen35moe";
/// Their checkpoints store the matrices of the blocks transposed.
constexpr std::string_view kTransposedLayers = "gpt2";

/// "blk.3.attn_q.weight" is "3", "attn_q" and "weight".
struct NameParts {
    explicit NameParts(std::string_view name) {
        if (name.starts_with("blk.")) {
            takeUntil(name, '.');
            block = takeUntil(name, '.');
        }
        module = takeUntil(name, '.');
        rest = name;
        row = std::ranges::find(kModuleNames, module, &ModuleName::name) - kModuleNames.begin();
    }

    std::string_view block;
    std::string_view module;
    std::string_view rest;
    std::size_t row = 0; ///< in `kModuleNames`; its size if the module is not there
};

/// Tells what llama.cpp's converter did to each tensor of one architecture.
class Converter {
public:
    Converter(const Attributes& metadata, ModelBuilder& builder) : m_builder(builder) {
        m_architecture = valueOfKey<Str>(metadata, "general.architecture").value_or(Str());
        m_heads = findAttribute(metadata, fmt::format("{}.attention.head_count", m_architecture));
        m_keyHeads = findAttribute(metadata, fmt::format("{}.attention.head_count_kv", m_architecture));
    }

    [[nodiscard]] std::shared_ptr<const Origin> originOf(const Tensor& tensor) const {
        const NameParts parts(tensor.name);
        if (parts.row == kModuleNames.size() || (parts.rest != "weight" && parts.rest != "bias")) return nullptr;
        Origin origin;
        for (std::string_view sources = kModuleNames[parts.row].sources; !sources.empty();) {
            const std::string module = modules::joinedPath(parts.block, takeUntil(sources, ' '));
            origin.names.push_back(m_builder.intern(modules::joinedPath(module, parts.rest)));
        }
        if (is(kInterleaved) && parts.module == "attn_q") origin.interleavedHeads = headsIn(m_heads, parts.block);
        if (is(kInterleaved) && parts.module == "attn_k")
            origin.interleavedHeads = headsIn(m_keyHeads != nullptr ? m_keyHeads : m_heads, parts.block);
        if (is(kNormsPlusOne) && tensor.name.ends_with("norm.weight")) origin.added = 1;
        origin.transposed = is(kTransposedLayers) && !parts.block.empty() && tensor.shape.size() == 2;
        return std::make_shared<const Origin>(std::move(origin));
    }

private:
    [[nodiscard]] bool is(std::string_view architectures) const {
        return matchesAnyWord(architectures, m_architecture);
    }

    /// `heads` is one number, or one for each block.
    [[nodiscard]] static std::int64_t headsIn(const Datum* heads, std::string_view block) {
        if (const DatumList* list = heads != nullptr ? heads->as<DatumList>() : nullptr) {
            std::size_t index = SIZE_MAX;
            std::from_chars(block.data(), block.data() + block.size(), index);
            heads = index < list->size() ? &(*list)[index] : nullptr;
        }
        const std::int64_t* count = heads != nullptr ? heads->as<std::int64_t>() : nullptr;
        return count != nullptr ? *count : 0;
    }

    ModelBuilder& m_builder;
    std::string_view m_architecture;
    const Datum* m_heads;
    const Datum* m_keyHeads;
};

/// The factors for "x.weight" are "x.weight.lora_a" and "x.weight.lora_b".
void addAdapterOrigins(const Attributes& metadata, ModelBuilder& builder) {
    const std::vector<Tensor>& tensors = builder.model().tensors;
    std::unordered_map<std::string_view, TensorId> factorsA;
    for (TensorId id = 0; id < tensors.size(); ++id) {
        const auto [target, last] = modules::splitPath(tensors[id].name);
        // An embedding's factors are laid out in another way.
        if (last == "lora_a" && tensors[id].shape.size() == 2 && !target.starts_with("token_embd"))
            factorsA.emplace(target, id);
    }
    const float alpha = valueOfKey<float>(metadata, "adapter.lora.alpha").value_or(0);
    for (TensorId id = 0; id < tensors.size(); ++id) {
        const auto [target, last] = modules::splitPath(tensors[id].name);
        const auto a = factorsA.find(target);
        if (last != "lora_b" || a == factorsA.end()) continue;
        const auto rank = static_cast<double>(tensors[a->second].shape.front());
        builder.tensor(id).origin = std::make_shared<const Origin>(Origin{.kind = Origin::Kind::Update,
                                                                          .names = {builder.intern(target)},
                                                                          .factorA = a->second,
                                                                          .scale = alpha == 0 ? 1 : alpha / rank});
    }
}

} // namespace

TensorSortKey sortKeyOfTensor(std::string_view name) {
    enum Stage { Embeddings, Blocks, Unknown, Output };
    const NameParts parts(name);
    if (!parts.block.empty()) return {Blocks, naturalKey(parts.block), parts.row};
    if (parts.module.starts_with("output")) return {Output, std::string(), parts.row};
    return {parts.row < kModuleNames.size() ? Embeddings : Unknown, std::string(), parts.row};
}

void addOrigins(const Attributes& metadata, ModelBuilder& builder) {
    if (valueOfKey<Str>(metadata, "adapter.type") == Str("lora")) return addAdapterOrigins(metadata, builder);
    const Converter converter(metadata, builder);
    for (TensorId id = 0; id < builder.model().tensors.size(); ++id)
        builder.tensor(id).origin = converter.originOf(builder.tensor(id));
}

} // namespace netlens::gguf
