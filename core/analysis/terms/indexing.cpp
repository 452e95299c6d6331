#include "core/analysis/terms/algebra.h"

#include <algorithm>
#include <utility>

namespace netlens::terms {
namespace {

using shapes::require;

Operand concatenatedConstants(Builder& builder, const std::vector<Operand>& inputs, std::size_t axis, Extents shape) {
    builder.spend(countOf(shape));
    const std::int64_t rows = countOf(std::span(shape).first(axis));
    const std::int64_t width = countOf(shape) / rows;
    Numbers numbers(countOf(shape));
    Provenance origin;
    std::int64_t start = 0;
    for (const Operand& input : inputs) {
        const Numbers part = readAll(input.constant());
        const std::int64_t length = std::ssize(part) / rows;
        for (std::int64_t row = 0; row < rows; ++row)
            std::copy_n(part.begin() + row * length, length, numbers.begin() + row * width + start);
        start += length;
        origin.add(input.elements->origin);
    }
    return operandOf(tableConstant(std::move(shape), std::move(numbers), std::move(origin)));
}

/// Reads constant indices into an axis of `size`, and makes the negative ones count from its start.
Extents positionsOf(Builder& builder, const Operand& indices, std::int64_t size) {
    builder.spend(indices.view.count());
    Extents positions;
    for (const Approximate index : readAll(indices.constant())) {
        require(index.value >= -static_cast<double>(size) && index.value < static_cast<double>(size));
        positions.push_back(static_cast<std::int64_t>(index.value) + (index.value < 0 ? size : 0));
    }
    return positions;
}

Operand operandOfPositions(const Extents& positions, Extents shape) {
    return operandOf(tableConstant(std::move(shape), argumentOf({}, positions).numbers));
}

/// The rows of `table` at `indices`, as [indices, width]: a view if strides can pick them, and else a table or a
/// lookup.
Operand rowsAt(Builder& builder, const Operand& table, Operand indices) {
    const std::int64_t width = table.shape()[1];
    const Extents shape{indices.view.count(), width};
    if (indices.isConstant()) {
        const Extents positions = positionsOf(builder, indices, table.shape()[0]);
        if (const std::optional<View> rows = viewOfPositions(positions))
            return builder.viewed(table, ofRows(*rows, width, shape));
        if (table.isConstant() && !table.elements->origin.unreadable) {
            builder.spend(countOf(shape));
            Numbers numbers;
            for (const std::int64_t position : positions)
                std::ranges::copy(read(table.constant(), position * width, width), std::back_inserter(numbers));
            return operandOf(tableConstant(shape, std::move(numbers), table.elements->origin));
        }
        indices = operandOfPositions(positions, {shape[0]});
    }
    return builder.addRows({.kind = Term::Kind::Lookup,
                            .operands = {named(reshaped(indices, {shape[0]}), "indices"), named(table, "weight")}},
                           1, width);
}

} // namespace

Operand concatenated(Builder& builder, std::vector<Operand> inputs, std::size_t axis) {
    std::erase_if(inputs, [](const Operand& input) { return input.view.count() == 0; });
    if (inputs.size() == 1) return inputs[0];
    Extents shape = inputs.at(0).shape();
    shape.at(axis) = 0;
    for (const Operand& input : inputs) {
        Extents own = input.shape();
        const std::int64_t length = own.at(axis);
        own[axis] = shape[axis];
        require(own == shape);
        shape[axis] = countOf(Extents{shape[axis] + length});
    }
    if (std::ranges::all_of(inputs, &Operand::isConstant)) {
        if (auto result = shapes::ifKnown([&] { return concatenatedConstants(builder, inputs, axis, shape); }))
            return *result;
    }
    return builder.addAlong({.kind = Term::Kind::Concatenation, .operands = std::move(inputs)},
                            {static_cast<std::int64_t>(axis)}, {shape[axis]});
}

Operand gathered(Builder& builder, const Operand& input, const Operand& indices, std::size_t axis) {
    const std::span shape(input.shape());
    const std::int64_t size = input.shape().at(axis);
    const std::int64_t outer = countOf(shape.first(axis));
    const std::int64_t inner = countOf(shape.subspan(axis + 1));
    const Operand table =
        reshaped(builder.transposed(reshaped(input, {outer, size, inner}), {1, 0, 2}), {size, outer * inner});
    const Operand rows = reshaped(rowsAt(builder, table, indices), {indices.view.count(), outer, inner});
    const Extents front(shape.begin(), shape.begin() + static_cast<std::ptrdiff_t>(axis));
    return reshaped(builder.transposed(rows, {1, 0, 2}),
                    joined(joined(front, indices.shape()), shape.subspan(axis + 1)));
}

Operand indexed(Builder& builder, const Operand& input, std::span<const std::optional<Operand>> indices) {
    const auto isGiven = [](const std::optional<Operand>& index) { return index.has_value(); };
    const auto first = static_cast<std::size_t>(std::ranges::find_if(indices, isGiven) - indices.begin());
    const auto count = static_cast<std::size_t>(std::ranges::count_if(indices, isGiven));
    require(count > 0 && indices.size() <= input.shape().size() &&
            std::ranges::all_of(indices.subspan(first, count), isGiven));
    // Several indexed axes are merged into one, and their indices into one position along it.
    Operand position = exactOperand(0);
    for (std::size_t axis = first; axis < first + count; ++axis) {
        const std::int64_t size = input.shape()[axis];
        const Operand index = indices[axis].value_or(Operand());
        if (count == 1) return gathered(builder, input, index, axis);

        // In that sum a negative index would reach into the row before, instead of counting from the end of its axis.
        if (axis > first) builder.assume({Assumption::Kind::NotNegative, index, {0, HUGE_VAL}});
        const Operand rows =
            elementwise(builder, Function::Multiply, {position, exactOperand(static_cast<double>(size))}, true);
        position = elementwise(
            builder, Function::Add,
            {rows, index.isConstant() ? operandOfPositions(positionsOf(builder, index, size), index.shape()) : index},
            true);
    }
    const std::span shape(input.shape());
    Extents merged(shape.begin(), shape.begin() + static_cast<std::ptrdiff_t>(first));
    merged.push_back(countOf(shape.subspan(first, count)));
    return gathered(builder, reshaped(input, joined(std::move(merged), shape.subspan(first + count))), position, first);
}

Operand padded(Builder& builder, const ops::Pad& op, Operand input, Approximate value) {
    static constexpr auto kModes = std::to_array<Str>({"", "constant", "reflect", "edge", "wrap"});
    const bool isConstant = op.mode == ops::Pad::Mode::Constant;
    require(op.mode != ops::Pad::Mode::Other && op.before.size() <= input.shape().size());
    Extents axes;
    Extents sizes;
    Extents before;
    Extents after;
    for (std::size_t index = 0; index < op.before.size(); ++index) {
        const std::size_t axis = input.shape().size() - op.before.size() + index;
        // A negative amount cuts.
        const shapes::Int start = maximum(0 - op.before[index], 0);
        const shapes::Int length = input.shape()[axis] - start - maximum(0 - op.after.at(index), 0);
        input = builder.viewed(input, slicing(input.shape(), axis, start.value(), length.value()));
        const std::int64_t front = maximum(op.before[index], 0).value();
        const std::int64_t back = maximum(op.after[index], 0).value();
        if (front == 0 && back == 0) continue;
        if (isConstant && input.isConstant()) {
            const auto filling = [&](std::int64_t size) {
                Extents shape = input.shape();
                shape[axis] = size;
                return builder.expanded(operandOf(value), shape);
            };
            input = concatenated(builder, {filling(front), input, filling(back)}, axis);
            continue;
        }
        axes.push_back(static_cast<std::int64_t>(axis));
        sizes.push_back((length + front + back).value());
        before.push_back(front);
        after.push_back(back);
    }
    if (axes.empty()) return input;
    return builder.addAlong({.kind = Term::Kind::Padding,
                             .operands = {input},
                             .arguments = {argumentOf("before", before),
                                           argumentOf("after", after),
                                           {.name = "mode", .word = kModes[static_cast<int>(op.mode)]},
                                           {"value", {isConstant ? value : Approximate()}}}},
                            axes, sizes);
}

Operand runningSum(Builder& builder, const Operand& input, std::size_t axis) {
    const auto along = static_cast<std::int64_t>(axis);
    const std::int64_t size = input.shape().at(axis);
    if (!input.isConstant())
        return builder.addAlong({.kind = Term::Kind::RunningSum, .operands = {input}}, {along}, {size});
    builder.spend(input.view.count());
    const Operand rows = builder.movedAxis(input, along, -1);
    Numbers numbers = readAll(rows.constant());
    for (std::int64_t at = 0; at < std::ssize(numbers); ++at) {
        if (at % size != 0) numbers[at] = numbers[at - 1] + numbers[at];
    }
    return builder.movedAxis(operandOf(tableConstant(rows.shape(), std::move(numbers), input.elements->origin)), -1,
                             along);
}

Operand arange(Builder& builder, Approximate start, Approximate step, std::int64_t count) {
    builder.spend(count);
    Numbers numbers;
    for (std::int64_t index = 0; index < count; ++index) {
        const auto times = static_cast<double>(index);
        numbers.push_back({start.value + times * step.value, start.bound + times * step.bound});
    }
    return operandOf(tableConstant({count}, std::move(numbers)));
}

Operand triangle(Builder& builder, std::int64_t rows, std::int64_t columns, std::int64_t diagonal, bool upper) {
    const Operand lastKept = reshaped(arange(builder, {static_cast<double>(diagonal)}, {1}, rows), {rows, 1});
    return elementwise(builder, upper ? Function::GreaterOrEqual : Function::LessOrEqual,
                       {arange(builder, {0}, {1}, columns), lastKept});
}

} // namespace netlens::terms
