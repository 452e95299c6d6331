#pragma once

#include "core/model/lifting.h"
#include "core/operations/rules.h"

// What neutral operations are called.
namespace netlens::ops {

/// Of a function of elements, a softmax or a normalization.
[[nodiscard]] OperationName nameOf(Function function);
/// ReLU and ReLU6 are clamps too. A bound is nothing if it is not known.
[[nodiscard]] OperationName nameOfClamp(std::optional<double> least, std::optional<double> most);
/// Of an operator, as far as its arguments do not matter. `rules` may be null.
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
    /// Those after the node's own result, as `Elementwise` has them. If a function needs some and there are none, they
    /// are the next inputs of the node that its operation does not read.
    Facts operands;
};

[[nodiscard]] Fusion fusionOf(Function function, Facts operands = {});
[[nodiscard]] Fusion fusionOfClamp(double least, double most);
/// The fusion that formats call by this name, such as "Relu" or "leaky_relu"; nothing for any other.
[[nodiscard]] std::optional<Fusion> fusionNamed(std::string_view name);
[[nodiscard]] std::vector<Fusion> fusionsOf(const Call& call);

} // namespace netlens::ops
