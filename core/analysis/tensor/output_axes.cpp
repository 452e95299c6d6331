#include "core/analysis/tensor/output_axes.h"

#include "core/operations/rules.h"

namespace netlens {
namespace {

/// `kNone` if the node has no such operand.
ValueId operandWithOutputsLast(const shapes::Call& call) {
    const OperatorRules* rules = call.op().info.rules;
    if (rules == nullptr || (rules->operationIndex != ops::kOperationIndex<ops::Linear> &&
                             rules->operationIndex != ops::kOperationIndex<ops::MatrixProduct>))
        return kNone;
    const std::optional<ops::Operation> operation = ops::operationOf(call);
    if (!operation) return kNone;
    if (const auto* linear = std::get_if<ops::Linear>(&*operation))
        return linear->transposeWeight ? linear->weight.source : kNone;
    const auto& product = std::get<ops::MatrixProduct>(*operation);
    return product.transposeRight ? kNone : product.right.source;
}

} // namespace

std::vector<bool> matricesWithOutputsLast(const Model& model) {
    std::vector<bool> found(model.tensors.size());
    shapes::FactSource facts(model);
    for (const Node& node : model.nodes) {
        const ValueId operand = operandWithOutputsLast({facts, node});
        const TensorId id = operand == kNone ? kNone : model.values[model.resolve(operand)].tensor;
        if (id != kNone && model.tensors[id].shape.size() == 2) found[id] = true;
    }
    return found;
}

} // namespace netlens
