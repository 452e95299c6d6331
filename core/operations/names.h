#pragma once

#include "core/model/lifting.h"
#include "core/operations/rules.h"

// What neutral operations are called.
namespace netlens::ops {

/// The name of an element-wise function, a softmax or a normalization.
[[nodiscard]] OperationName nameOf(Function function);
/// "ReLU" or "ReLU6" for a clamp with their bounds, and else "Clamp". Pass nothing for a bound that is not known.
[[nodiscard]] OperationName nameOfClamp(std::optional<double> least, std::optional<double> most);
/// The name that an operator has by its rules alone, without a node's arguments. `rules` may be null.
[[nodiscard]] OperationName nameOf(const OperatorRules* rules);

template <typename Op>
[[nodiscard]] OperationName nameOf() {
    const OperatorRules rules{.operationIndex = kOperationIndex<Op>};
    return nameOf(&rules);
}

/// What a compiler fused into a node, besides the node's own operation.
struct Fusion {
    OperationName name;
    Category category = Category::Other;
    Function function = Function::Other;
    /// The function's operands as `Elementwise` has them, without the first, which is the node's own result. If this is
    /// empty and the function needs operands, it takes the next inputs of the node that its operation does not read.
    Facts operands;
};

[[nodiscard]] Fusion fusionOf(Function function, Facts operands = {});
[[nodiscard]] Fusion fusionOfClamp(double least, double most);
/// The fusion that formats call by this name, such as "Relu" or "leaky_relu"; nothing for any other.
[[nodiscard]] std::optional<Fusion> fusionNamed(std::string_view name);
[[nodiscard]] std::vector<Fusion> fusionsOf(const Call& call);

} // namespace netlens::ops
