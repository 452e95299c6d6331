#pragma once

#include "core/operations/table.h"

// Shapes for graphs that the compiler has not yet worked out: .air files and early dumps.
namespace netlens::om {

/// Whether a node is as its source had it: not fused, and with plain layouts and no dropped reshape around it.
[[nodiscard]] bool isAsAuthored(const shapes::Call& call);

/// `Rule`, for the nodes that are as their source had them.
template <auto Rule>
[[nodiscard]] shapes::Fact ifAsAuthored(const shapes::Call& call) {
    if (!isAsAuthored(call)) throw shapes::NotCovered();
    return Rule(call);
}

// Rules for operators whose rows are in `operationRows`.
[[nodiscard]] shapes::Fact convolutionShape(const shapes::Call& call);
[[nodiscard]] shapes::Fact transposedConvolutionShape(const shapes::Call& call);
[[nodiscard]] shapes::Fact productShape(const shapes::Call& call);
[[nodiscard]] shapes::Fact broadcastShape(const shapes::Call& call);

/// The rows of further operators.
[[nodiscard]] ops::OperatorRows shapeRows();

} // namespace netlens::om
