#include "core/analysis/terms/algebra.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace netlens::terms {
namespace {

/// `left` is [batch, rows, inner] and `right` is [batch, inner, columns].
Operand productOfConstants(Builder& builder, const Operand& left, const Operand& right) {
    constexpr std::int64_t kProductsPerElement = 64; // that cost as much of the budget as one element
    const std::int64_t rows = left.shape()[1];
    const std::int64_t inner = left.shape()[2];
    const std::int64_t columns = right.shape()[2];
    const Extents shape{left.shape()[0], rows, columns};
    builder.spend(countOf(shape));
    builder.spend(countOf(Extents{countOf(shape), inner}) / kProductsPerElement);
    const Numbers a = readAll(left.constant());
    const Numbers b = readAll(right.constant());
    Numbers result(countOf(shape));
    for (std::int64_t row = 0; row < shape[0] * rows; ++row) {
        for (std::int64_t k = 0; k < inner; ++k) {
            for (std::int64_t column = 0; column < columns; ++column) {
                Approximate& sum = result[row * columns + column];
                sum = sum + a[row * inner + k] * b[(row / rows * inner + k) * columns + column];
            }
        }
    }
    Provenance origin = left.elements->origin;
    origin.add(right.elements->origin);
    return operandOf(tableConstant(shape, std::move(result), std::move(origin)));
}

/// Whether a batch of matrices is one matrix, broadcast.
bool isOneMatrix(const Operand& matrices) {
    const std::int64_t batch = matrices.shape()[0];
    const auto starts = rowStarts(matrices.view, batch, matrices.view.count() / batch);
    return starts && std::ranges::all_of(starts->runs, [](const View::Run& run) { return run.stride == 0; });
}

/// `left` is [batch, rows, inner] and `right` is [batch, inner, columns].
Operand batchedProduct(Builder& builder, Operand left, Operand right) {
    const Extents shape{left.shape()[0], left.shape()[1], right.shape()[2]};
    const std::int64_t inner = left.shape()[2];
    shapes::require(countOf(shape) > 0 && inner > 0 && right.shape()[1] == inner);
    const auto turned = [&](const Operand& matrices) { return builder.transposed(matrices, {0, 2, 1}); };
    if (left.isConstant() && right.isConstant()) {
        if (auto result = shapes::ifKnown([&] { return productOfConstants(builder, left, right); })) return *result;
    } else if (left.isConstant() && isOneMatrix(left)) {
        return turned(batchedProduct(builder, turned(right), turned(left)));
    }
    if (isOneMatrix(right)) {
        right = builder.viewed(right, slicing(right.shape(), 0, 0, 1));
        left = reshaped(left, {1, shape[0] * shape[1], inner});
        if (right.isConstant()) {
            const Operand weight = named(reshaped(turned(right), {shape[2], inner}), "weight");
            const Operand bias = named(builder.expanded(exactOperand(0), {shape[2]}), "bias");
            Term term{.kind = Term::Kind::Linear,
                      .operands = {reshaped(left, {shape[0] * shape[1], inner}), weight, bias}};
            return reshaped(builder.addRows(std::move(term), 1, shape[2]), shape);
        }
    }
    const Approximate factor = takeFactor(left) * takeFactor(right);
    const std::int64_t width = left.shape()[1] * shape[2];
    Operand result =
        builder.addRows({.kind = Term::Kind::Product, .operands = {std::move(left), std::move(right)}}, 2, width);
    result.factor = factor;
    return reshaped(std::move(result), shape);
}

Extents sizesOf(const Operand& operand, const Extents& axes) {
    Extents sizes;
    for (const std::int64_t axis : axes) sizes.push_back(operand.shape().at(axis));
    return sizes;
}

/// `rows` is [rows, width].
Numbers reducedRows(Function function, const Constant& rows) {
    const std::int64_t width = rows.view.shape[1];
    const Numbers numbers = readAll(rows);
    Numbers results;
    for (std::int64_t at = 0; at < std::ssize(numbers); ++at) {
        if (at % width == 0) {
            results.push_back(numbers[at]);
            continue;
        }
        Approximate& result = results.back();
        if (function == Function::Add || function == Function::Mean) result = result + numbers[at];
        if (function == Function::Multiply) result = result * numbers[at];
        if (function == Function::Maximum && numbers[at].value > result.value) result = numbers[at];
        if (function == Function::Minimum && numbers[at].value < result.value) result = numbers[at];
    }
    for (Approximate& result : results) {
        if (function == Function::Mean) result = result * reciprocal({static_cast<double>(width)});
    }
    return results;
}

/// `rows` is [rows, width]. A reduction of a reduction becomes one term. The elements of each row are put into their
/// stored order, since their order does not matter.
Operand reducedData(Builder& builder, Function function, Operand rows) {
    const std::int64_t count = rows.shape()[0];
    if (builder.is(rows, Term::Kind::Reduction, function) && (function == Function::Mean || !rows.isScaled())) {
        Operand inner = builder.term(rows).operands[0];
        const std::int64_t width = inner.shape()[1];
        if (auto view = compose(inner.view, ofRows(rows.view, width, {count, rows.shape()[1] * width}))) {
            inner.view = std::move(*view);
            return withFactorAndOffset(reducedData(builder, function, std::move(inner)), rows.factor, rows.offset);
        }
    }
    if (const std::optional<View> row = compose(rows.view, slicing(rows.shape(), 0, 0, 1))) {
        Extents sizes{count};
        for (const View::Run& run : row->runs) sizes.push_back(run.size);
        Extents order(sizes.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order.begin() + 1, order.end(), std::greater(),
                                 [&](std::int64_t axis) { return std::abs(row->runs[axis - 1].stride); });
        if (auto view = compose(rows.view, transposing(sizes, order)))
            rows.view = {rows.shape(), view->runs, view->offset};
    }
    return builder.addRows({Term::Kind::Reduction, function, {std::move(rows)}}, 1, 1);
}

} // namespace

Operand product(Builder& builder, Operand left, Operand right) {
    const bool hasRows = left.shape().size() != 1;
    const bool hasColumns = right.shape().size() != 1;
    if (!hasRows) left = reshaped(left, {1, left.shape()[0]});
    if (!hasColumns) right = reshaped(right, {right.shape()[0], 1});
    shapes::require(left.shape().size() >= 2 && right.shape().size() >= 2);
    const auto batchOf = [](const Operand& operand) {
        return Extents(operand.shape().begin(), operand.shape().end() - 2);
    };
    Extents shape = broadcastShape(batchOf(left), batchOf(right));
    const auto batched = [&](const Operand& operand) {
        const std::span matrix = std::span(operand.shape()).last(2);
        return reshaped(builder.expanded(operand, joined(shape, matrix)), joined({countOf(shape)}, matrix));
    };
    Operand result = batchedProduct(builder, batched(left), batched(right));
    if (hasRows) shape.push_back(result.shape()[1]);
    if (hasColumns) shape.push_back(result.shape()[2]);
    return reshaped(std::move(result), std::move(shape));
}

Operand einsum(Builder& builder, std::string_view equation, const Operand& left, const Operand& right) {
    std::string text(equation);
    std::erase(text, ' ');
    const std::size_t comma = text.find(',');
    const std::size_t arrow = text.find("->");
    shapes::require(comma < arrow && arrow != std::string::npos && text.find('.') == std::string::npos);
    const std::string a = text.substr(0, comma);
    const std::string b = text.substr(comma + 1, arrow - comma - 1);
    const std::string result = text.substr(arrow + 2);
    const auto isIn = [](char index, const std::string& indices) { return indices.find(index) != std::string::npos; };
    std::string batch;
    std::string rows;
    std::string columns;
    std::string summed;
    for (const char index : result) {
        std::string& group = !isIn(index, b) ? rows : isIn(index, a) ? batch : columns;
        group += index;
    }
    std::ranges::copy_if(a, std::back_inserter(summed), [&](char index) { return !isIn(index, result); });
    const auto axesOf = [](const std::string& wanted, const std::string& stored) {
        Extents axes;
        for (const char index : wanted) axes.push_back(static_cast<std::int64_t>(stored.find(index)));
        return axes;
    };
    const auto arranged = [&](const Operand& operand, const std::string& own, const std::string& first,
                              const std::string& second) {
        const auto count = [&](const std::string& indices) { return countOf(sizesOf(operand, axesOf(indices, own))); };
        return reshaped(builder.transposed(operand, axesOf(batch + first + second, own)),
                        {count(batch), count(first), count(second)});
    };
    const Operand matrices = product(builder, arranged(left, a, rows, summed), arranged(right, b, summed, columns));
    const Extents shape = joined(sizesOf(left, axesOf(batch + rows, a)), sizesOf(right, axesOf(columns, b)));
    return builder.transposed(reshaped(matrices, shape), axesOf(result, batch + rows + columns));
}

Operand softmax(Builder& builder, Function function, const Operand& input, const Extents& axes) {
    return builder.addAlong({Term::Kind::Softmax, function, {input}}, axes, sizesOf(input, axes));
}

Operand normalized(Builder& builder, const Operand& input, std::int64_t rows, bool centred, Approximate epsilon) {
    shapes::require(rows > 0);
    const Extents shape{rows, input.view.count() / rows};
    Term term{Term::Kind::Normalization,
              centred ? Function::LayerNorm : Function::RmsNorm,
              {reshaped(input, shape), named(builder.expanded(exactOperand(1), shape), "weight"),
               named(builder.expanded(exactOperand(0), shape), "bias")},
              {{"epsilon", {epsilon}}}};
    return reshaped(builder.addRows(std::move(term), 1, shape[1]), input.shape());
}

Operand reduced(Builder& builder, Function function, const Operand& input, Extents axes) {
    shapes::require(function != Function::Other && input.view.count() > 0);
    std::ranges::sort(axes);
    const std::int64_t width = countOf(sizesOf(input, axes));
    if (width == 1) return input;
    if (function == Function::Add && !input.isConstant())
        return withFactorAndOffset(reduced(builder, Function::Mean, input, axes), {static_cast<double>(width)}, {0});
    Extents shape = input.shape();
    for (const std::int64_t axis : axes) shape[axis] = 1;
    const Operand rows = reshaped(builder.asRows(input, axes), {countOf(shape), width});
    if (!input.isConstant()) return reshaped(reducedData(builder, function, rows), std::move(shape));
    builder.spend(input.view.count());
    return operandOf(tableConstant(shape, reducedRows(function, rows.constant()), input.elements->origin));
}

Operand attention(Builder& builder, const AttentionOperands& operands) {
    using enum Function;
    const Extents& shape = operands.query.shape();
    shapes::require(shape.size() >= 2);
    // Several heads of the query may share a key and a value.
    const auto forEachHead = [&](const Operand& operand) {
        Extents wanted = operand.shape();
        if (shape.size() < 3 || wanted.size() != shape.size()) return operand;
        wanted.end()[-3] = std::max(wanted.end()[-3], shape.end()[-3]);
        return builder.viewed(operand, repeating(operand.shape(), wanted, true));
    };
    const auto added = [&](const Operand& scores, const Operand& mask, bool isBool) {
        if (!isBool) return elementwise(builder, Add, {scores, mask});
        return elementwise(builder, Add,
                           {scores, elementwise(builder, Where, {mask, exactOperand(0), exactOperand(-HUGE_VAL)})});
    };
    const Approximate scale =
        operands.scale.value_or(Approximate::literal(1 / std::sqrt(static_cast<double>(shape.back()))));
    Operand scores = product(builder, operands.query, builder.movedAxis(forEachHead(operands.key), -1, -2));
    scores = elementwise(builder, Multiply, {scores, operandOf(scale)});
    if (operands.causal)
        scores = added(scores, triangle(builder, scores.shape().end()[-2], scores.shape().back(), 0, false), true);
    if (operands.mask) scores = added(scores, *operands.mask, operands.maskIsBool);
    const Operand weights = softmax(builder, Softmax, scores, {std::ssize(scores.shape()) - 1});
    return product(builder, weights, forEachHead(operands.value));
}

} // namespace netlens::terms
