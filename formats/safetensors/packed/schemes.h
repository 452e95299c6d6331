#pragma once

#include "core/io/json.h"
#include "formats/safetensors/packed/bands.h"

#include <unordered_map>

namespace netlens::safetensors {

/// What a scheme is given: a tensor that may hold a weight's codes, and access to the tensors that go with it, such as
/// its scales.
class PackedWeight {
public:
    using Index = std::unordered_map<std::string_view, const Tensor*>;

    PackedWeight(const Tensor& codes, std::string_view stem, const Index& index, std::shared_ptr<BandCache> cache)
        : m_parts{&codes}, m_stem(stem), m_index(index), m_cache(std::move(cache)) {}

    [[nodiscard]] const Tensor& codes() const { return *m_parts.front(); }
    /// Finds the tensor that is named like the codes, but with `ending` in place of the scheme's `codesEnding`, and
    /// adds it to the parts. Null if there is none.
    const Tensor* take(std::string_view ending) {
        const auto found = m_index.find(std::string(m_stem).append(ending));
        return found == m_index.end() ? nullptr : m_parts.emplace_back(found->second);
    }
    /// The codes come first.
    [[nodiscard]] const std::vector<const Tensor*>& parts() const { return m_parts; }
    [[nodiscard]] const std::shared_ptr<BandCache>& cache() const { return m_cache; }

private:
    std::vector<const Tensor*> m_parts;
    std::string_view m_stem;
    const Index& m_index;
    std::shared_ptr<BandCache> m_cache;
};

// Each gives the weight as 32-bit floats under the scheme's own type name, or nothing if the tensors do not fit the
// scheme. They throw `Error` if a tensor's bytes do not suffice.

[[nodiscard]] std::optional<Tensor> unpackGptq(PackedWeight& weight, Json config);
[[nodiscard]] std::optional<Tensor> unpackAwq(PackedWeight& weight, Json config);
[[nodiscard]] std::optional<Tensor> unpackMxfp4(PackedWeight& weight, Json config);
[[nodiscard]] std::optional<Tensor> unpackBnb4(PackedWeight& weight, Json config);
[[nodiscard]] std::optional<Tensor> unpackBnb8(PackedWeight& weight, Json config);
[[nodiscard]] std::optional<Tensor> unpackFloat8(PackedWeight& weight, Json config);

} // namespace netlens::safetensors
