#include "core/analysis/runs/tolerance.h"

#include "core/analysis/runs/graph_names.h"
#include "core/analysis/tensor/numbers.h"
#include "core/base/error.h"

#include <charconv>
#include <cmath>

namespace netlens {
namespace {

constexpr double kQuantizedTolerance = 0.2;

/// Integers are exact, unless they stand for quantized numbers.
double toleranceOfType(const DType& dtype) {
    switch (dtype.encoding) {
    case Encoding::Opaque:
    case Encoding::Bool:
    case Encoding::Signed:
    case Encoding::Unsigned: return 0;
    case Encoding::Complex: return toleranceOfType(partType(dtype));
    case Encoding::Float: return dtype.bits == 64 ? 1e-9 : dtype.bits == 32 ? 1e-4 : 1e-2;
    case Encoding::BFloat16: return 5e-2;
    default: return kQuantizedTolerance;
    }
}

double toleranceOfTensor(const Tensor& tensor) {
    return tensor.quantization ? kQuantizedTolerance : toleranceOfType(tensor.dtype);
}

} // namespace

std::vector<double> tolerancesOf(const Model& model, const Recording& recording, const std::vector<NodeId>& order) {
    std::vector<double> tolerances(model.values.size());
    for (ValueId id = 0; id < model.values.size(); ++id) {
        const Value& value = model.values[id];
        const TensorId recorded = recording.tensors[id];
        tolerances[id] = std::max({toleranceOfType(model.typeOf(id).dtype),
                                   value.facts != nullptr && value.facts->scaling ? kQuantizedTolerance : 0,
                                   value.tensor != kNone ? toleranceOfTensor(model.tensors[value.tensor]) : 0,
                                   recorded != kNone ? toleranceOfTensor(recording.arrays->tensors[recorded]) : 0});
    }
    for (const NodeId id : order) {
        const Node& node = model.nodes[id];
        if (node.kind == Node::Kind::Wrapper) continue;
        double inherited = model.operatorOf(node).info.category == Category::Quantization ? kQuantizedTolerance : 0;
        const auto inherit = [&](const std::vector<ValueId>& values) {
            for (const ValueId value : values) inherited = std::max(inherited, tolerances[model.resolve(value)]);
        };
        inherit(valuesOf(node.inputs));
        for (const GraphId inner : node.subgraphs) inherit(model.graphs[inner].outputs);
        for (const ValueId value : valuesOf(node.outputs)) tolerances[value] = std::max(tolerances[value], inherited);
    }
    return tolerances;
}

double parseTolerance(const std::string& text) {
    double number = -1;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data(), end, number).ptr != end || !std::isfinite(number) || number < 0)
        throw Error(Text::tr("“{}” is not a tolerance. Give a relative error, such as 1e-3.", elided(text, 80)));
    return number;
}

} // namespace netlens
