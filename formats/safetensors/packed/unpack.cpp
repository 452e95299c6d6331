#include "formats/safetensors/packed/unpack.h"

#include "core/base/error.h"
#include "core/base/saturate.h"
#include "formats/safetensors/packed/schemes.h"

#include <algorithm>
#include <array>

namespace netlens::safetensors {
namespace {

struct Scheme {
    std::string_view method; ///< the config's `quant_method`; empty if the tensors tell the scheme by themselves
    std::string_view codesEnding;
    std::string_view weightEnding; ///< replaces `codesEnding` in the name of the unpacked weight
    std::optional<Tensor> (*unpack)(PackedWeight& weight, Json config);
};

constexpr auto kSchemes = std::to_array<Scheme>({
    {"gptq", "qweight", "weight", unpackGptq},
    {"awq", "qweight", "weight", unpackAwq},
    {"mxfp4", "_blocks", "", unpackMxfp4},
    {"fp8", "", "", unpackFloat8},
    {"bitsandbytes", "weight", "weight", unpackBnb8},
    {"", "weight", "weight", unpackBnb4},
});

/// Early versions of bitsandbytes and of GPTQ name no method, but each has a key of its own.
std::string_view methodOf(Json config) {
    if (!config["quant_method"].isNull()) return config["quant_method"].string();
    if (!config["load_in_8bit"].isNull()) return "bitsandbytes";
    return config["desc_act"].isNull() ? "" : "gptq";
}

class Unpacker {
public:
    Unpacker(const std::vector<Tensor>& tensors, Json config, ModelBuilder& builder)
        : m_config(config), m_method(methodOf(config)), m_builder(builder) {
        for (const Tensor& tensor : tensors) m_index.emplace(tensor.name, &tensor);
    }

    [[nodiscard]] std::optional<Tensor> unpack(const Tensor& codes) {
        for (const Scheme& scheme : kSchemes) {
            if ((!scheme.method.empty() && scheme.method != m_method) || !codes.name.ends_with(scheme.codesEnding))
                continue;
            const std::string_view stem = codes.name.substr(0, codes.name.size() - scheme.codesEnding.size());
            PackedWeight packed(codes, stem, m_index, m_cache);
            try {
                std::optional<Tensor> weight = scheme.unpack(packed, m_config);
                if (!weight) continue;
                weight->name = m_builder.intern(std::string(stem).append(scheme.weightEnding));
                addParts(*weight, packed.parts());
                return weight;
            } catch (const Error& error) {
                m_builder.remark(Text::tr("Tensor {0} is shown as it is stored. {1}", codes.name, error.what()));
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] bool isPart(const Tensor& tensor) const { return m_parts.contains(&tensor); }

private:
    void addParts(Tensor& weight, const std::vector<const Tensor*>& parts) {
        std::uint64_t size = 0;
        for (const Tensor* stored : parts) {
            m_parts.insert(stored);
            size = saturatingAdd(size, stored->data.size());
            Tensor part = *stored;
            part.role = Tensor::Role::Part;
            weight.properties.push_back({stored->name, TensorRef{m_builder.addTensor(std::move(part))}});
        }
        weight.encodedSize = size;
    }

    Json m_config;
    std::string_view m_method;
    ModelBuilder& m_builder;
    PackedWeight::Index m_index;
    std::unordered_set<const Tensor*> m_parts;
    std::shared_ptr<BandCache> m_cache = makeBandCache();
};

} // namespace

void unpackWeights(std::vector<Tensor>& tensors, Json config, ModelBuilder& builder) {
    const auto tellsScheme = [](const Tensor& tensor) { return tensor.name.find(".quant_state.") != Str::npos; };
    if (config.isNull() && std::ranges::none_of(tensors, tellsScheme)) return;
    Unpacker unpacker(tensors, config, builder);
    std::vector<Tensor> result;
    for (const Tensor& tensor : tensors) {
        if (std::optional<Tensor> weight = unpacker.unpack(tensor)) result.push_back(std::move(*weight));
    }
    for (Tensor& tensor : tensors) {
        if (!unpacker.isPart(tensor)) result.push_back(std::move(tensor));
    }
    tensors = std::move(result);
}

} // namespace netlens::safetensors
