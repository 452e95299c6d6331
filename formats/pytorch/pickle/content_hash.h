#pragma once

#include "formats/pytorch/pickle/tensors.h"

namespace netlens::pickle {

/// Hashes pickled values by what they hold, whatever the protocol, the sharing or the order of a dictionary. Tensors
/// that the reader has added count for nothing, since they are compared as weights, and neither do None and what is
/// empty. Long bytes are not read: they become unparsed parts of the model.
class ContentHasher {
public:
    explicit ContentHasher(TensorReader& tensors) : m_tensors(tensors) {}

    /// 0 if nothing in the value counts. A container that is shared is hashed only once.
    [[nodiscard]] std::uint64_t hash(Value value);
    [[nodiscard]] std::uint64_t hash(std::span<const Value> items);
    [[nodiscard]] std::uint64_t hash(std::span<const Entry> entries);

private:
    std::uint64_t hashContainer(Value value);
    std::uint64_t hashTensor(Value value);
    std::uint64_t hashOfBytes(const Bytes& bytes);

    TensorReader& m_tensors;
    std::unordered_map<const void*, std::uint64_t> m_known;
    int m_depth = 0;
};

} // namespace netlens::pickle
