#include "core/model/weights.h"

#include "core/base/saturate.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace netlens {

WeightCounter::WeightCounter(const Model& model)
    : m_model(model), m_firstTwin(model.tensors.size()), m_countedInSet(model.tensors.size()) {
    std::iota(m_firstTwin.begin(), m_firstTwin.end(), 0);
    const auto place = [&](TensorId id) {
        const Tensor& tensor = model.tensors[id];
        return std::tuple(reinterpret_cast<std::uintptr_t>(tensor.data.store()), tensor.data.offsetInStore(),
                          tensor.offset, tensor.elementCount());
    };
    std::vector<TensorId> order = m_firstTwin;
    std::erase_if(order, [&](TensorId id) { return model.tensors[id].data.missing(); });
    std::ranges::stable_sort(order, {}, place);
    for (std::size_t index = 1; index < order.size(); ++index) {
        if (place(order[index]) == place(order[index - 1])) m_firstTwin[order[index]] = m_firstTwin[order[index - 1]];
    }
}

void WeightCounter::reset() {
    ++m_set;
    m_totals = {};
}

void WeightCounter::addTensor(TensorId tensor) {
    const Tensor& stored = m_model.tensors[tensor];
    if (stored.role == Tensor::Role::Example || stored.role == Tensor::Role::Part) return;
    if (std::exchange(m_countedInSet[m_firstTwin[tensor]], m_set) == m_set) return;
    m_totals.bytes = saturatingAdd(m_totals.bytes, stored.byteCount());
    if (stored.role == Tensor::Role::Parameter) {
        m_totals.parameters = saturatingAdd(m_totals.parameters, stored.elementCount());
    }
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
