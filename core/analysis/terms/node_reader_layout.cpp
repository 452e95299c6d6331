// The part of NodeReader that reads changes of type and of layout.

#include "core/analysis/tensor/numbers.h"
#include "core/analysis/terms/algebra.h"
#include "core/analysis/terms/bounds.h"
#include "core/analysis/terms/node_reader.h"

#include <algorithm>

namespace netlens::terms {
namespace {

using lifting::isReal;
using shapes::axisOf;
using shapes::require;

/// The layout that a value had before any compiler changed it, such as "NCHW". Empty if the file does not say.
std::string_view axisLetters(const Model& model, ValueId value) {
    const std::shared_ptr<const ValueFacts>& facts = model.values[value].facts;
    return facts && !facts->originalLayout.empty() ? facts->originalLayout : model.typeOf(value).layout;
}

/// Casts a small constant to float16 as far as it matters: numbers that are too large become infinite.
Operand overflowed(const Operand& input) {
    constexpr double kLeastInfinite = 65520;
    constexpr std::int64_t kMostChecked = 4096;
    if (!input.isConstant() || input.elements->origin.unreadable || input.view.count() > kMostChecked) return input;
    Numbers numbers = readAll(input.constant());
    const auto overflows = [](Approximate number) { return std::abs(number.value) >= kLeastInfinite; };
    if (std::ranges::none_of(numbers, overflows)) return input;
    for (Approximate& number : numbers) number = overflows(number) ? Approximate{number.value * HUGE_VAL} : number;
    return operandOf(tableConstant(input.shape(), std::move(numbers), input.elements->origin));
}

/// Casts a constant to the integer type that has this range, in which numbers wrap around. Throws `Undecided` if one
/// that does not fit was a real number, on which runtimes differ, or is too large for a double to hold exactly.
Operand wrappedAround(Builder& builder, const Operand& input, Interval range, bool wasReal) {
    builder.spend(input.view.count());
    Numbers numbers = readAll(input.constant());
    const auto fits = [&](Approximate number) { return range.holds({number.value, number.value}); };
    if (std::ranges::all_of(numbers, fits)) return input;
    const double period = range.width() + 1;
    for (Approximate& number : numbers) {
        require(!wasReal && std::abs(number.value) < 0x1p53);
        number.value -= std::floor((number.value - range.least) / period) * period;
    }
    return operandOf(tableConstant(input.shape(), std::move(numbers), input.elements->origin));
}

} // namespace

Extents NodeReader::resultShape() const {
    std::optional<Extents> shape = m_values.shapeOf(m_output);
    if (!shape) throw shapes::Undecided();
    return std::move(*shape);
}

DType NodeReader::resultType(const DType& fallback) const {
    const DType stored = m_flow.fact(m_output).dtype;
    return stored.name.empty() ? fallback : stored;
}

void NodeReader::noteQuantized(const Operand& result, const DType& dtype, const Constant& scales,
                               const Constant& zeroPoints) {
    if (result.isConstant()) return;
    ++m_computation.quantizedValues;
    if (!isInteger(dtype) || scales.view.count() == 0) return;
    const View channels = distinctPositions(std::array{scales, zeroPoints});
    m_builder.spend(channels.count());
    const Numbers steps = readAll(viewed(scales, channels));
    const Numbers zeros = readAll(viewed(zeroPoints, channels));
    const Interval codes = rangeOf(dtype);
    // With a scale for each channel, only the ranges of the two extremes are checked.
    const auto [finest, coarsest] = std::ranges::minmax_element(steps, {}, &Approximate::value);
    for (const auto channel : {finest, coarsest}) {
        const double zero = zeros[channel - steps.begin()].value;
        const Interval range{(codes.least - zero) * channel->value, (codes.most - zero) * channel->value};
        if (!(range.width() > 0)) continue;
        m_builder.assume({Assumption::Kind::Quantized, result, range, channel->value});
        if (steps.size() > 1) continue;
        if (result.isScaled()) return;
        m_computation.terms[result.term].limits = range;
        m_computation.terms[result.term].quantizationStep = channel->value;
        return;
    }
}

Operand NodeReader::resultOf(const ops::Cast& op) {
    Operand input = m_values.operand(op.input);
    const DType& from = op.input.dtype;
    const DType to = resultType(op.dtype);
    if (from == to && !to.name.empty()) return input;
    if (to == shapes::kBool) return asBool(m_builder, input);
    if (isReal(to)) return to.encoding == Encoding::Float && to.bits == 16 ? overflowed(input) : input;
    // Narrow integers wrap around, and so do negative ones.
    const bool holdsAll = from == shapes::kBool ||
                          (to.bits >= 32 && (to.encoding == Encoding::Signed || from.encoding == Encoding::Unsigned));
    require(isInteger(to) && holdsAll && (isInteger(from) || isReal(from)));
    if (isReal(from)) input = truncated(m_builder, input);
    if (rangeOf(to).holds(rangeOf(from)) || (isReal(from) && to.bits == 64)) return input;
    if (input.isConstant()) return wrappedAround(m_builder, input, rangeOf(to), isReal(from));
    m_builder.assume({Assumption::Kind::Narrowed, input, rangeOf(to)});
    return input;
}

Operand NodeReader::resultOf(const ops::Requantize& op) {
    using enum Function;
    Operand input = m_values.operand(op.input);
    const DType to = resultType(op.dtype);
    if (op.scale.isNone()) return input;
    const auto spread = [&](const Operand& numbers) {
        require(numbers.isConstant());
        if (numbers.view.count() == 1) return reshaped(numbers, {});
        if (numbers.shape().size() > 1)
            return m_builder.viewed(numbers, repeating(numbers.shape(), input.shape(), true));
        return alongAxis(numbers, input, axisOf(op.axis.value(), input.shape().size()));
    };
    const Operand scale = spread(m_values.operand(op.scale));
    const Operand zero = spread(m_values.optionalOperand(op.zeroPoint).value_or(exactOperand(0)));
    if (isReal(to)) {
        if (input.isConstant()) return operandOf(dequantize(input.constant(), zero.constant(), scale.constant()));
        Operand centred = elementwise(m_builder, Subtract, {input, zero});
        // Zero points are integers, which cancel exactly.
        if (centred.offset.value == 0) centred.offset = {0};
        return elementwise(m_builder, Multiply, {centred, scale});
    }
    noteQuantized(input, to, m_builder.expanded(scale, input.shape()).constant(),
                  m_builder.expanded(zero, input.shape()).constant());
    return carriesScale(to) ? input
                            : elementwise(m_builder, Add, {elementwise(m_builder, Divide, {input, scale}), zero});
}

Operand NodeReader::resultOf(const ops::Identity& op) {
    Operand input = m_values.operand(op.input);
    if (op.input.source == kNone) return input;
    const std::string_view from = axisLetters(m_flow.model(), op.input.source);
    const std::string_view to = axisLetters(m_flow.model(), m_output);
    if (from == to || from.size() != input.shape().size() || !std::ranges::is_permutation(from, to)) return input;
    Extents order;
    for (const char letter : to) order.push_back(static_cast<std::int64_t>(from.find(letter)));
    // A tensor that is no image may have any layout in name only, so the shapes must confirm the transpose.
    return transposing(input.shape(), order).shape == resultShape() ? m_builder.transposed(input, order) : input;
}

Operand NodeReader::resultOf(const ops::Reshape& op) {
    const Operand input = m_values.operand(op.input);
    const Extents shape = extentsOf(shapes::reshaped({input.view.count()}, op.shape));
    require(m_values.shapeOf(m_output).value_or(shape) == shape && resultType({}).bits == op.input.dtype.bits);
    return reshaped(input, shape);
}

Operand NodeReader::resultOf(const ops::Transpose& op) {
    Operand input = m_values.operand(op.input);
    Extents order = extentsOf(op.order);
    for (std::int64_t& axis : order) axis = static_cast<std::int64_t>(axisOf(axis, order.size()));
    const std::optional<Extents> result = m_values.shapeOf(m_output);
    if (result && result->size() == order.size() && order.size() != input.shape().size()) {
        // A compiler has dropped the reshape before it.
        Extents shape(order.size());
        for (std::size_t axis = 0; axis < order.size(); ++axis) shape[order[axis]] = (*result)[axis];
        input = reshaped(input, shape);
    }
    return m_builder.withStep(m_builder.transposed(input, order), "transpose", order);
}

Operand NodeReader::resultOf(const ops::Expand& op) {
    return m_builder.expanded(m_values.operand(op.input), resultShape());
}

Operand NodeReader::resultOf(const ops::Repeat& op) {
    const Operand input = m_values.operand(op.input);
    return m_builder.withStep(m_builder.viewed(input, repeating(input.shape(), resultShape(), op.eachElement)),
                              op.eachElement ? Str("repeat") : Str("tile"), resultShape());
}

Operand NodeReader::resultOf(const ops::BlockShuffle& op) {
    const Operand input = m_values.operand(op.input);
    const Operand result =
        op.channelsLast ? m_builder.movedAxis(shuffled(m_builder, op, m_builder.movedAxis(input, -1, -3)), -3, -1)
                        : shuffled(m_builder, op, input);
    return m_builder.withStep(result, op.blocksOutermost ? Str("shuffle_dcr") : Str("shuffle_crd"), {op.block.value()});
}

Operand NodeReader::resultOf(const ops::Fill& op) {
    return m_builder.expanded(operandOf(m_values.number(op.value)), resultShape());
}

Operand NodeReader::resultOf(const ops::Range& op) {
    return arange(m_builder, m_values.number(op.start), m_values.number(op.step), countOf(resultShape()));
}

Operand NodeReader::resultOf(const ops::Concatenate& op) {
    std::vector<Operand> inputs;
    std::size_t axis = 0;
    for (const shapes::Fact& fact : op.inputs) {
        const Operand input = m_values.operand(fact);
        if (input.view.count() == 0) continue;
        Extents shape = input.shape();
        axis = axisOf(op.axis, shape.size() + (op.addsAxis ? 1 : 0));
        if (op.addsAxis) shape.insert(shape.begin() + static_cast<std::ptrdiff_t>(axis), 1);
        inputs.push_back(reshaped(input, std::move(shape)));
    }
    return concatenated(m_builder, std::move(inputs), axis);
}

Operand NodeReader::resultOf(const ops::Slice& op) {
    Operand result = m_values.operand(op.input);
    for (const ops::Slice::Range& range : op.ranges) {
        const std::size_t axis = axisOf(range.axis, result.shape().size());
        const shapes::Span span = shapes::sliceOf(result.shape()[axis], range.start, range.end, range.step);
        if (span.length.is(result.shape()[axis]) && range.step.is(1)) continue;
        const std::int64_t start = span.start.value();
        result =
            m_builder.viewed(result, slicing(result.shape(), axis, start, span.length.value(), range.step.value()));
        result = m_builder.withStep(result, "slice",
                                    {static_cast<std::int64_t>(axis), start, span.length.value(), range.step.value()});
    }
    return result;
}

std::vector<Operand> NodeReader::partsOf(const ops::Split& op) {
    const Operand input = m_values.operand(op.input);
    const std::size_t axis = axisOf(op.axis, input.shape().size());
    std::vector<Operand> parts;
    std::int64_t start = 0;
    for (const std::int64_t length : extentsOf(op.lengths)) {
        Operand part = m_builder.viewed(input, slicing(input.shape(), axis, start, length));
        if (op.removesAxis) part.view.shape.erase(part.view.shape.begin() + static_cast<std::ptrdiff_t>(axis));
        parts.push_back(
            m_builder.withStep(std::move(part), "slice", {static_cast<std::int64_t>(axis), start, length, 1}));
        start += length;
    }
    return parts;
}

Operand NodeReader::resultOf(const ops::Gather& op) {
    const Operand input = m_values.operand(op.input);
    const Operand indices = m_values.operand(op.indices);
    const std::size_t axis = axisOf(op.axis, input.shape().size());
    Operand result = gathered(m_builder, input, indices, axis);
    const std::optional<Approximate> index = numberOf(indices);
    if (!index) return result;
    return m_builder.withStep(result, "select",
                              {static_cast<std::int64_t>(axis), static_cast<std::int64_t>(index->value)});
}

Operand NodeReader::resultOf(const ops::Index& op) {
    std::vector<std::optional<Operand>> indices;
    for (const shapes::Fact& fact : op.indices) {
        require(fact.isNone() || fact.dtype.bits >= 32);
        indices.push_back(m_values.optionalOperand(fact));
    }
    if (op.stacked) {
        const Operand all = m_values.operand(op.indices.at(0));
        const std::size_t last = axisOf(-1, all.shape().size());
        require(all.shape()[last] <= std::ssize(op.input.asShape()));
        indices.clear();
        for (std::int64_t axis = 0; axis < all.shape()[last]; ++axis) {
            const Operand one = m_builder.viewed(all, slicing(all.shape(), last, axis, 1));
            indices.emplace_back(reshaped(one, {all.shape().begin(), all.shape().end() - 1}));
        }
    }
    if (op.alongAxis) {
        const Operand given = m_values.operand(op.indices.at(0));
        const std::size_t along = axisOf(*op.alongAxis, given.shape().size());
        indices.clear();
        for (std::size_t axis = 0; axis < given.shape().size(); ++axis)
            indices.emplace_back(
                axis == along ? given : alongAxis(arange(m_builder, {0}, {1}, given.shape()[axis]), given, axis));
    }
    return indexed(m_builder, m_values.operand(op.input), indices);
}

Operand NodeReader::resultOf(const ops::Triangle& op) {
    const Operand input = m_values.operand(op.input);
    const std::int64_t rows = input.shape()[axisOf(-2, input.shape().size())];
    const Operand kept = triangle(m_builder, rows, input.shape().back(), op.diagonal.value(), op.upper);
    return elementwise(m_builder, Function::Where, {kept, input, exactOperand(0)});
}

Operand NodeReader::resultOf(const ops::Pad& op) {
    return padded(m_builder, op, m_values.operand(op.input), m_values.number(op.value));
}

} // namespace netlens::terms
