#pragma once

#include "core/operations/contents.h"
#include "core/operations/table.h"

// Rules, and parts of rules, that do not depend on what a format calls its arguments.
namespace netlens::rules {

/// The dtype that the file gives a node's first result.
[[nodiscard]] DType storedDtype(const ops::Call& call);

/// An element-wise operation. Its dtype is bool for a comparison, and else that of the first tensor among the operands;
/// the condition of `Where` does not count.
[[nodiscard]] ops::Elementwise elementwiseOf(ops::Function function, ops::Facts operands);
/// The operator's function of all its input values.
[[nodiscard]] ops::Elementwise ofAllInputs(const ops::Call& call);
[[nodiscard]] ops::Elementwise clamped(const ops::Fact& input, double least, double most);

/// `inferredAs` with constant folding, for an element-wise operation or a reduction: if the operands are small tensors
/// with known elements, such as sizes, the result's elements are known too.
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
/// For an operator that costs no FLOPs, and whose result types only the file can tell.
[[nodiscard]] OperatorRules withoutProducts(Category category);
/// For an operator that makes random numbers.
[[nodiscard]] OperatorRules drawingAtRandom();

/// Removes these axes, or every axis of size 1 if `axes` is empty.
[[nodiscard]] ops::Reshape squeezed(const ops::Fact& input, const ops::Sizes& axes);
/// Makes a matrix, whose rows are the axes before `axis` and whose columns are the others.
[[nodiscard]] ops::Reshape flattenedToMatrix(const ops::Fact& input, std::int64_t axis);
/// A length of -1 stands for what the others leave.
[[nodiscard]] ops::Split splitInto(const ops::Fact& input, std::int64_t axis, ops::Sizes lengths);
/// `count` pieces of one length.
[[nodiscard]] ops::Split splitEvenly(const ops::Fact& input, std::int64_t axis, std::size_t count);
/// `amounts` has the padding before and after each of the last axes, in turn.
[[nodiscard]] ops::Pad paddedInPairs(const ops::Fact& input, const ops::Sizes& amounts);
[[nodiscard]] ops::Fact rangeResult(const ops::Range& range, const DType& dtype);
[[nodiscard]] ops::Fact tiled(const ops::Fact& input, const ops::Sizes& repeats);
[[nodiscard]] ops::Fact shuffledBlocks(const ops::BlockShuffle& op);
/// The result of a `GatherNd`, whose `indices` have coordinates in `input` along their last axis.
[[nodiscard]] ops::Fact gatherNdResult(const ops::Fact& input, const ops::Fact& indices);
/// The result of `SpaceToBatchND`, which pads an image and cuts it into blocks, or else of `BatchToSpaceND`, which
/// joins the blocks and crops. `margins` has the padding or the crop before and after each axis of the image.
[[nodiscard]] ops::Fact batchBlocksResult(const ops::Fact& input, const ops::Sizes& blocks, const ops::Sizes& margins,
                                          bool intoBatch);

/// The rules of an operator that `Read` turns into a `BlockShuffle`.
template <auto Read>
[[nodiscard]] OperatorRules shufflingBlocks() {
    return ops::describedAs<Read>().withShape([](const ops::Call& call) { return shuffledBlocks(Read(call)); });
}

/// The rules of an operator that `Read` turns into a `ShapeOf`. Its result has the dtype that the file gives it.
template <auto Read>
[[nodiscard]] OperatorRules castingSizes() {
    return ops::describedAs<Read>().readingOnlyTypes().withShape([](const ops::Call& call) {
        return resultOf(ops::Cast{resultOf(Read(call)), storedDtype(call)});
    });
}

/// The same for a `Range` of whole numbers.
template <auto Read>
[[nodiscard]] OperatorRules asRange() {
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
