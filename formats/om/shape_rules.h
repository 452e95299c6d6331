#pragma once

#include "core/operations/table.h"

// Shapes for graphs that the compiler has not yet worked out: .air files and early dumps.
namespace netlens::om {

/// Whether the compiler has left a node as it was in the source model: it is not fused, its values have plain layouts,
/// and no reshape before it was dropped.
[[nodiscard]] bool isAsAuthored(const shapes::Call& call);

/// Applies `Rule` to such nodes, and leaves the others without a shape.
template <auto Rule>
[[nodiscard]] shapes::Fact ifAsAuthored(const shapes::Call& call) {
    if (!isAsAuthored(call)) throw shapes::NotCovered();
    return Rule(call);
}

/// The rules of an operation that has a shape only for such nodes.
template <auto Read>
[[nodiscard]] OperatorRules authoredAs(ops::Function function = ops::Function::Other) {
    return ops::describedAs<Read>(function).withShape([](const shapes::Call& call) {
        if (!isAsAuthored(call)) throw shapes::NotCovered();
        return resultOf(Read(call));
    });
}

/// The attribute `name`, or else the operand at `port`. A variant whose name ends in D has as an attribute what the
/// plain operator has as an operand.
[[nodiscard]] shapes::Fact argument(const shapes::Call& call, std::string_view name, std::size_t port);

// Rules for operators whose rows are in `operationRows`.
[[nodiscard]] shapes::Fact convolutionShape(const shapes::Call& call);
[[nodiscard]] shapes::Fact transposedConvolutionShape(const shapes::Call& call);
[[nodiscard]] shapes::Fact productShape(const shapes::Call& call);
[[nodiscard]] shapes::Fact broadcastShape(const shapes::Call& call);

// The rows of further operators.
[[nodiscard]] ops::OperatorRows shapeRows();
[[nodiscard]] ops::OperatorRows tensorRows();

} // namespace netlens::om
