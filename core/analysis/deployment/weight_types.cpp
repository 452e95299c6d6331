#include "core/analysis/deployment/weight_types.h"

#include "core/analysis/deployment/operators.h"
#include "core/model/weights.h"
#include "core/operations/rules.h"

namespace netlens {
namespace {

using WeightScheme = WeightType::Scheme;

WeightScheme schemeOfScales(const shapes::Fact& scale) {
    if (scale.isNumber()) return WeightScheme::PerTensor;
    if (!scale.shape) return WeightScheme::None;
    const auto axes = std::ranges::count_if(*scale.shape, [](const shapes::Int& size) { return !size.is(1); });
    return axes == 0 ? WeightScheme::PerTensor : axes == 1 ? WeightScheme::PerChannel : WeightScheme::PerGroup;
}

WeightType typeOfWeight(shapes::FactSource& types, const Node& reader, ValueId value, const Tensor& tensor) {
    WeightType type{tensor.dtype.name};
    if (const std::optional<Quantization>& own = tensor.quantization) {
        type.groupSize = own->groupSize;
        type.scheme = own->groupSize != 0    ? WeightScheme::PerGroup
                      : own->scales != kNone ? WeightScheme::PerChannel
                                             : WeightScheme::PerTensor;
    } else if (types.model().operatorOf(reader).info.category != Category::Quantization) {
        return type;
    } else if (value != firstInputOf(reader)) {
        type.scheme = WeightScheme::Parameters;
    } else if (!isFloatingPoint(tensor.dtype)) {
        const std::optional<ops::Operation> operation = ops::operationOf(shapes::Call(types, reader));
        if (const auto* step = operation ? std::get_if<ops::Requantize>(&*operation) : nullptr)
            type.scheme = schemeOfScales(step->scale);
    }
    return type;
}

} // namespace

bool isQuantized(const DType& dtype) {
    const bool isInteger = dtype.encoding == Encoding::Signed || dtype.encoding == Encoding::Unsigned;
    return dtype.name.starts_with('q') || (isInteger && dtype.bits <= 16) || dtype.encoding >= Encoding::Float8E4M3Fn;
}

std::vector<WeightType> weightTypesOf(const Model& model, std::span<const NodeId> nodes) {
    shapes::FactSource types(model);
    std::map<std::tuple<Str, WeightScheme, std::int64_t>, WeightType> rows;
    std::vector<WeightType*> rowOfTensor(model.tensors.size());
    for (const NodeId id : nodes) {
        for (const Port& port : model.nodes[id].inputs) {
            for (const ValueId value : port.values) {
                const TensorId tensor = model.values[model.resolve(value)].tensor;
                if (tensor == kNone) continue;
                WeightType*& row = rowOfTensor[tensor];
                if (row == nullptr) {
                    const WeightType type = typeOfWeight(types, model.nodes[id], value, model.tensors[tensor]);
                    row = &rows.try_emplace({type.dtype, type.scheme, type.groupSize}, type).first->second;
                    row->tensors.push_back(tensor);
                }
                if (row->nodes.empty() || row->nodes.back() != id) row->nodes.push_back(id);
            }
        }
    }
    std::vector<WeightType> sorted = byNodeCount(std::move(rows));
    WeightCounter counter(model);
    for (WeightType& row : sorted) {
        counter.reset();
        for (const TensorId tensor : row.tensors) counter.addTensor(tensor);
        row.bytes = counter.totals().bytes;
    }
    std::ranges::stable_sort(sorted, std::greater(), &WeightType::bytes);
    return sorted;
}

} // namespace netlens
