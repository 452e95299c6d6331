#pragma once

#include "core/operations/contents.h"
#include "core/operations/table.h"

// Rules, and parts of rules, that do not depend on what a format calls its arguments.
namespace netlens::rules {

/// The dtype that the file gives a node's first result.
[[nodiscard]] DType storedDtype(const ops::Call& call);

/// With the dtype that follows from the function and the operands.
[[nodiscard]] ops::Elementwise elementwiseOf(ops::Function function, ops::Facts operands);
/// The operator's function of all its input values.
[[nodiscard]] ops::Elementwise ofAllInputs(const ops::Call& call);
[[nodiscard]] ops::Elementwise clamped(const ops::Fact& input, double least, double most);

/// `inferredAs` for an element-wise operation or a reduction that may compute sizes, whose numbers it follows.
template <auto Read>
[[nodiscard]] OperatorRules foldedAs(ops::Function function = ops::Function::Other) {
    return ops::inferredAs<Read>(function).withShape([](const ops::Call& call) {
        const auto op = Read(call);
        return withContent(op, resultOf(op));
    });
}

/// The parts, one after the other.
[[nodiscard]] ops::OperatorRows joinedRows(std::initializer_list<ops::OperatorRows> parts);

/// A row for each name and its function, all read in one way.
template <auto Read>
[[nodiscard]] ops::OperatorRows rowsOf(std::initializer_list<std::pair<std::string_view, ops::Function>> functions) {
    ops::OperatorRows rows;
    for (const auto& [names, function] : functions) rows.emplace_back(names, foldedAs<Read>(function));
    return rows;
}

/// A result with the dtype and the shape of the first input, and the rules of an operator that gives one.
[[nodiscard]] ops::Fact likeFirstInput(const ops::Call& call);
[[nodiscard]] OperatorRules keepingShape(Category category);
/// For one that has no products in it, and whose results only the file can tell.
[[nodiscard]] OperatorRules withoutProducts(Category category);
[[nodiscard]] OperatorRules drawingAtRandom();

/// Without these axes, or without all of size 1 if there are none.
[[nodiscard]] ops::Reshape squeezed(const ops::Fact& input, const ops::Sizes& axes);
/// `count` pieces of one length.
[[nodiscard]] ops::Split splitEvenly(const ops::Fact& input, std::int64_t axis, std::size_t count);
/// `amounts` has the padding before and after each of the last axes, in turn.
[[nodiscard]] ops::Pad paddedInPairs(const ops::Fact& input, const ops::Sizes& amounts);
[[nodiscard]] ops::Fact rangeResult(const ops::Range& range, const DType& dtype);
[[nodiscard]] ops::Fact tiled(const ops::Fact& input, const ops::Sizes& repeats);
[[nodiscard]] ops::Fact shuffledBlocks(const ops::BlockShuffle& op);

/// The rules of an operator that `Read` turns into a `BlockShuffle`.
template <auto Read>
[[nodiscard]] OperatorRules shufflingBlocks() {
    return ops::describedAs<Read>().withShape([](const ops::Call& call) { return shuffledBlocks(Read(call)); });
}

/// Those of a `ShapeOf` whose result has the dtype that the file gives it.
template <auto Read>
[[nodiscard]] OperatorRules castingSizes() {
    return ops::describedAs<Read>().readingOnlyTypes().withShape([](const ops::Call& call) {
        return resultOf(ops::Cast{resultOf(Read(call)), storedDtype(call)});
    });
}

/// Those of a `Range`, likewise.
template <auto Read>
[[nodiscard]] OperatorRules counting() {
    return ops::describedAs<Read>().withShape([](const ops::Call& call) {
        const ops::Range op = Read(call);
        return ops::tensorFact(storedDtype(call),
                               ops::Sizes{ceilDivide(op.end.toInt() - op.start.toInt(), op.step.toInt())});
    });
}

/// The results of a loop whose first subgraph tells from the state whether to go on, and whose second gives the next
/// state.
[[nodiscard]] ops::Facts runWhile(const ops::Call& call, const ops::Facts& start);

} // namespace netlens::rules
