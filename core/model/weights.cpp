#include "core/model/weights.h"

#include "core/base/saturate.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace netlens {

namespace {

using Runs = std::vector<std::pair<std::uint64_t, std::uint64_t>>;

/// The (stride, length) of the tensor's axes, sorted by stride, with contiguous axes merged and with broadcast axes and
/// those of length 1 left out. Transposing or reshaping a tensor does not change the result.
Runs runsOf(const Tensor& tensor) {
    Runs axes;
    if (tensor.strides.empty()) axes.emplace_back(1, tensor.elementCount());
    for (std::size_t axis = 0; axis < std::min(tensor.strides.size(), tensor.shape.size()); ++axis)
        axes.emplace_back(tensor.strides[axis], tensor.shape[axis]);
    std::ranges::sort(axes);
    Runs runs;
    for (const auto& [stride, length] : axes) {
        if (length == 1 || (stride == 0 && length > 0)) continue;
        if (!runs.empty() && saturatingMultiply(runs.back().first, runs.back().second) == stride) {
            runs.back().second = saturatingMultiply(runs.back().second, length);
        } else {
            runs.emplace_back(stride, length);
        }
    }
    return runs;
}

/// The number of elements, not counting the copies that a stride of zero broadcasts.
std::uint64_t storedElements(const Tensor& tensor) {
    if (std::ranges::find(tensor.strides, 0) == tensor.strides.end()) return tensor.elementCount();
    std::uint64_t count = 1;
    for (const auto& run : runsOf(tensor)) count = saturatingMultiply(count, run.second);
    return count;
}

} // namespace

std::optional<double> bitsPerWeight(const WeightTotals& totals) {
    if (totals.parameters == 0 || totals.bytes == 0 || totals.countsPackedElements) return std::nullopt;
    return 8 * static_cast<double>(totals.bytes) / static_cast<double>(totals.parameters);
}

std::optional<double> bitsPerWeight(const Tensor& tensor) {
    if (tensor.sparse || !tensor.wrapped.empty()) return std::nullopt;
    return bitsPerWeight(WeightTotals{unpacked(tensor).elementCount(), tensor.storedByteCount(), tensor.isPacked});
}

bool hasEncodedWeights(const Model& model) {
    return std::ranges::any_of(model.tensors, [](const Tensor& tensor) { return tensor.encodedSize.has_value(); });
}

WeightCounter::WeightCounter(const Model& model) : m_model(model), m_entries(model.tensors.size()) {
    const auto storageOf = [&](TensorId id) {
        const Bytes& data = model.tensors[id].data;
        return std::tuple(reinterpret_cast<std::uintptr_t>(data.store()), data.offsetInStore(), data.size());
    };
    std::vector<TensorId> order;
    for (TensorId id = 0; id < m_entries.size(); ++id) {
        m_entries[id] = {id, id};
        if (!model.tensors[id].data.missing()) order.push_back(id);
    }
    std::ranges::stable_sort(order, {}, storageOf);
    std::map<std::tuple<std::int64_t, std::uint16_t, Runs>, TensorId> views; // of one storage
    const auto addView = [&](TensorId id) {
        const Tensor& tensor = model.tensors[id];
        m_entries[id].tiedTo = views.try_emplace({tensor.offset, tensor.dtype.bits, runsOf(tensor)}, id).first->second;
    };
    for (std::size_t index = 1; index < order.size(); ++index) {
        if (storageOf(order[index]) != storageOf(order[index - 1])) {
            views.clear();
            continue;
        }
        if (views.empty()) addView(order[index - 1]);
        addView(order[index]);
        m_entries[order[index]].storage = m_entries[order[index - 1]].storage;
    }
}

void WeightCounter::reset() {
    ++m_set;
    m_totals = {};
}

void WeightCounter::addTensor(TensorId tensor) {
    const Tensor& stored = m_model.tensors[tensor];
    if (stored.role == Tensor::Role::Example || stored.role == Tensor::Role::Part) return;
    if (stored.role == Tensor::Role::Parameter) addParameters(tensor);
    if (!stored.sparse && stored.wrapped.empty()) addBytes(tensor);
    for (const TensorId part : stored.parts()) addBytes(part);
    for (const TensorId inner : stored.wrapped) addTensor(inner);
}

void WeightCounter::addParameters(TensorId tensor) {
    const Tensor& stored = m_model.tensors[tensor];
    // A sparse or wrapping tensor has no bytes of its own, so the first tensor that it holds shows what it is tied to.
    const TensorId holder = stored.sparse ? stored.sparse->values : stored.wrapped.empty() ? tensor : stored.wrapped[0];
    Entry& tied = m_entries[m_entries[holder].tiedTo];
    if (tied.parametersInSet == m_set) return;
    tied.parametersInSet = m_set;
    const Tensor& counted = stored.sparse ? m_model.tensors[holder] : stored;
    const std::uint64_t numbers = counted.dtype.name == "float4_e2m1fn_x2" ? 2 : 1;
    m_totals.parameters = saturatingAdd(m_totals.parameters, saturatingMultiply(storedElements(counted), numbers));
    m_totals.countsPackedElements |= stored.isPacked;
}

void WeightCounter::addBytes(TensorId tensor) {
    Entry& tied = m_entries[m_entries[tensor].tiedTo];
    if (tied.bytesInSet == m_set) return;
    tied.bytesInSet = m_set;
    const Tensor& stored = m_model.tensors[tensor];
    std::uint64_t bytes = stored.dtype.bits == 0 ? stored.data.size() : stored.dtype.bytesFor(storedElements(stored));
    bytes = stored.encodedSize.value_or(bytes);
    if (!stored.data.missing()) {
        Entry& storage = m_entries[m_entries[tensor].storage];
        if (storage.storageSet != m_set) {
            storage.storageSet = m_set;
            storage.storageBytesLeft = stored.data.size();
        }
        bytes = std::min(bytes, storage.storageBytesLeft);
        storage.storageBytesLeft -= bytes;
    }
    m_totals.bytes = saturatingAdd(m_totals.bytes, bytes);
}

void WeightCounter::addNode(NodeId node) {
    for (const Port& port : m_model.nodes[node].inputs) {
        for (const ValueId value : port.values) {
            const TensorId tensor = m_model.values[m_model.resolve(value)].tensor;
            if (tensor != kNone) addTensor(tensor);
        }
    }
}

} // namespace netlens
