#include "formats/pytorch/pickle/content_hash.h"

#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/base/load_budget.h"

#include <bit>

namespace netlens::pickle {
namespace {

constexpr std::uint64_t kLongestHashedBytes = 4096;

/// Combines `hash` with `tag`, but keeps 0, which means that there is nothing to compare.
std::uint64_t tagged(std::uint64_t tag, std::uint64_t hash) {
    return hash == 0 ? 0 : hashCombine(tag, hash);
}

/// NumPy 2 renamed its inner module.
std::uint64_t hashOfGlobal(std::string_view name) {
    for (const std::string_view module : {"numpy.core.", "numpy._core."}) {
        if (name.starts_with(module)) return hashBytes(name.substr(module.size()));
    }
    return hashBytes(name);
}

/// "fc.weight" for "module.head.fc.weight": enough to tell tensors apart, and without the prefix of a wrapper.
std::string_view endOfName(std::string_view name) {
    const std::size_t last = name.rfind('.');
    return last == std::string_view::npos || last == 0 ? name : name.substr(name.rfind('.', last - 1) + 1);
}

} // namespace

std::uint64_t ContentHasher::hash(Value value) {
    const auto kind = static_cast<std::uint64_t>(value.kind());
    LoadBudget::spendWork(sizeof value + value.text().size());
    switch (value.kind()) {
    case Kind::None: return 0;
    case Kind::Bool: return hashCombine(kind, value.boolean() == true ? 1 : 0);
    case Kind::Int: return hashCombine(kind, value.integer().value_or(0));
    case Kind::Float: return hashCombine(kind, std::bit_cast<std::uint64_t>(value.real().value_or(0)));
    case Kind::BigInt:
    case Kind::String: return hashCombine(kind, hashBytes(value.text()));
    case Kind::Global: return hashCombine(kind, hashOfGlobal(value.text()));
    case Kind::Bytes: return hashCombine(kind, hashOfBytes(value.storedBytes()));
    default: break;
    }
    if (value.identity() == nullptr) return 0;
    // Until its hash is known, a container's entry holds its depth, which is what a cycle back to it is hashed as.
    const auto [entry, added] = m_known.try_emplace(value.identity(), hashCombine(kind, m_depth));
    if (!added) return entry->second;
    if (m_depth == limits::kNesting) {
        m_tensors.builder().addUnparsed(Text::tr("deeply nested content"), Omitted());
        return kind;
    }
    ++m_depth;
    const std::uint64_t result = m_tensors.isTensor(value) ? hashTensor(value) : hashContainer(value);
    --m_depth;
    m_known[value.identity()] = result;
    return result;
}

std::uint64_t ContentHasher::hash(std::span<const Value> items) {
    std::uint64_t sum = 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
        sum += tagged(index, hash(items[index]));
        // An item that is a weight named after this index is compared as that weight. One with another name is a
        // reference to a weight elsewhere, so the name must count.
        const TensorId tensor = m_tensors.find(items[index]);
        const std::string_view name = tensor == kNone ? Str() : m_tensors.builder().tensor(tensor).name;
        if (!name.empty() && name.substr(name.rfind('.') + 1) != std::to_string(index))
            sum += hashCombine(index, hashBytes(endOfName(name)));
    }
    return tagged(items.size(), sum);
}

std::uint64_t ContentHasher::hash(std::span<const Entry> entries) {
    std::uint64_t sum = 0;
    for (const auto& [key, value] : entries) {
        // A state_dict's table of version numbers, and the tensor that stands for a DTensor.
        if (key.text() == "_metadata" || key.text() == "_local_tensor") continue;
        const std::uint64_t content = hash(value);
        if (content != 0 || key.kind() != Kind::String) sum += hashCombine(hash(key), content);
    }
    return sum;
}

std::uint64_t ContentHasher::hashContainer(Value value) {
    const auto kind = static_cast<std::uint64_t>(value.kind());
    std::uint64_t sum = tagged(1, hash(value.entries())) + tagged(2, hash(value.state()));
    if (value.kind() == Kind::Set) {
        for (const Value item : value.items()) sum += hashCombine(kind, hash(item));
    } else {
        sum += tagged(3, hash(value.items()));
    }
    if (value.kind() == Kind::Object || value.kind() == Kind::Persistent)
        sum += hashCombine(hash(value.callee()), hash(value.arguments()));
    return tagged(kind, sum);
}

std::uint64_t ContentHasher::hashTensor(Value value) {
    const std::uint64_t extras = hash(TensorReader::extrasOf(value));
    if (m_tensors.find(value) != kNone) return extras;
    // This tensor is not among the weights (the ranks of a device mesh, for example), so it is compared from here.
    ModelBuilder& builder = m_tensors.builder();
    const TensorId id = m_tensors.add(value, {}, Tensor::Role::Part);
    if (id == kNone) return extras;
    std::vector<TensorId> parts = builder.tensor(id).parts();
    parts.push_back(id);
    std::uint64_t result = extras;
    for (const TensorId part : parts) {
        const Tensor& tensor = builder.tensor(part);
        result = hashCombine(hashCombine(result, hashBytes(tensor.dtype.name)), tensor.offset);
        for (const auto* numbers : {&tensor.shape, &tensor.strides}) {
            for (const std::int64_t number : *numbers) result = hashCombine(result, number);
        }
        builder.addUnparsed(Text::tr("tensors inside other values"), OpaqueBytes(tensor.data));
    }
    return result;
}

std::uint64_t ContentHasher::hashOfBytes(const Bytes& bytes) {
    if (bytes.size() <= kLongestHashedBytes) {
        LoadBudget::spendWork(bytes.size());
        return hashBytes(bytes.readAll());
    }
    m_tensors.builder().addUnparsed(Text::tr("pickled bytes"), OpaqueBytes(bytes));
    return bytes.size();
}

} // namespace netlens::pickle
