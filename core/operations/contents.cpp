#include "core/operations/contents.h"

#include "core/operations/arithmetic.h"

#include <algorithm>
#include <cmath>

namespace netlens::ops {
namespace {

using Position = std::vector<std::int64_t>;

bool hasElements(const Fact& tensor) {
    return tensor.items && followedCount(tensor) == tensor.items->size();
}

/// The element at `index`, whose last axes are the tensor's. An axis of size 1 is repeated. Unknown if it is not known.
Fact elementAt(const Fact& tensor, const Position& index) {
    if (!tensor.isTensor() || !tensor.items) return tensor.scalar();
    const Sizes& shape = tensor.asShape();
    std::int64_t position = 0;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        const std::int64_t size = shape[axis].value();
        position = position * size + (size == 1 ? 0 : index.at(index.size() - shape.size() + axis));
    }
    return tensor.items->at(position);
}

/// Moves `index` on to the next element in row-major order.
void advanceIndex(Position& index, const Sizes& shape) {
    for (std::size_t axis = shape.size(); axis-- > 0;) {
        ++index[axis];
        if (index[axis] != shape[axis].value()) return;
        index[axis] = 0;
    }
}

/// `result` with `elementOf(index)` at each index, if it has few enough elements for them to be followed.
template <typename ElementOf>
Fact generated(Fact result, const ElementOf& elementOf) {
    const std::optional<std::size_t> count = followedCount(result);
    if (!count) return result;
    const Sizes& shape = result.asShape();
    std::optional<Facts> elements = ifKnown([&] {
        Facts all;
        all.reserve(*count);
        for (Position index(shape.size()); all.size() < *count; advanceIndex(index, shape))
            all.push_back(elementOf(index));
        return all;
    });
    return elements ? withElements(std::move(result), std::move(*elements)) : result;
}

std::optional<Binary> binaryOf(Function function) {
    using enum Function;
    switch (function) {
    case Add: return Binary::Add;
    case Subtract: return Binary::Subtract;
    case Multiply: return Binary::Multiply;
    case Divide: return Binary::Divide;
    case Remainder: return Binary::Remainder;
    case Power: return Binary::Power;
    case Minimum: return Binary::Min;
    case Maximum: return Binary::Max;
    case And: return Binary::And;
    case Or: return Binary::Or;
    case Equal: return Binary::Equal;
    case NotEqual: return Binary::NotEqual;
    case Less: return Binary::Less;
    case LessOrEqual: return Binary::LessOrEqual;
    case Greater: return Binary::Greater;
    case GreaterOrEqual: return Binary::GreaterOrEqual;
    default: return std::nullopt;
    }
}

/// As `fold`, but integers are divided as tensors divide them: towards zero, which needs both signs to be known.
Fact combined(Binary operation, const Fact& a, const Fact& b) {
    if (operation != Binary::Divide || a.kind != Fact::Kind::Integer) return fold(operation, a, b);
    const auto signOf = [](const Int& number) { return isAtMost(0, number, 1) ? 1 : isAtMost(number, 0, 1) ? -1 : 0; };
    const int sign = signOf(a.integer) * signOf(b.integer);
    return intFact(sign == 0 ? Int() : (sign > 0 ? floorDivide : ceilDivide)(a.integer, b.integer));
}

Fact applied(Function function, const Facts& numbers) {
    using enum Function;
    Fact result = numbers.at(0);
    if (const std::optional<Binary> operation = binaryOf(function)) {
        for (const Fact& next : std::span(numbers).subspan(1)) result = combined(*operation, result, next);
        return result;
    }
    switch (function) {
    case Where:
        if (const std::optional<bool> holds = truthOf(result)) return numbers.at(*holds ? 1 : 2);
        return either(numbers.at(1), numbers.at(2));
    case Not: return fold(Unary::Not, result);
    case Negate: return fold(Unary::Negate, result);
    case Abs: return fold(Binary::Max, result, fold(Unary::Negate, result));
    case SquareRoot: return fold(Unary::SquareRoot, result);
    case Reciprocal: return fold(Binary::Divide, realFact(1), result);
    case Floor: return result.real ? realFact(std::floor(*result.real)) : result;
    case Ceil: return result.real ? realFact(std::ceil(*result.real)) : result;
    case Relu: return fold(Binary::Max, result, intFact(0));
    case Clamp:
        if (!numbers.at(1).isNone()) result = fold(Binary::Max, result, numbers[1]);
        return numbers.at(2).isNone() ? result : fold(Binary::Min, result, numbers[2]);
    default: return {};
    }
}

} // namespace

Sizes integersOf(const Fact& tensor) {
    if (tensor.items || !tensor.isTensor()) return tensor.asInts();
    const std::optional<std::size_t> count = followedCount(tensor);
    if (!count) throw Undecided();
    return Sizes(*count);
}

Fact withSameElements(Fact result, const Fact& input) {
    if (input.isTensor() && input.items && followedCount(result) == input.items->size()) result.items = input.items;
    return result;
}

Fact withContent(const Elementwise& op, Fact result) {
    if (!op.broadcasts || std::ranges::none_of(op.operands, hasElements)) return result;
    return generated(std::move(result), [&](const Position& index) {
        Facts numbers;
        for (const Fact& operand : op.operands) numbers.push_back(elementAt(operand, index));
        return applied(op.function, numbers);
    });
}

Fact withContent(const Reduction& op, Fact result) {
    if (!hasElements(op.input) || op.input.items->empty() || !binaryOf(op.function)) return result;
    return withElement(std::move(result), applied(op.function, *op.input.items));
}

Fact withContent(const Transpose& op, Fact result) {
    if (!hasElements(op.input)) return result;
    return generated(std::move(result), [&](const Position& index) {
        Position before(index.size());
        for (std::size_t axis = 0; axis < index.size(); ++axis)
            before[axisOf(op.order[axis].value(), index.size())] = index[axis];
        return elementAt(op.input, before);
    });
}

Fact withContent(const Expand& op, Fact result) {
    if (!hasElements(op.input)) return result;
    return generated(std::move(result), [&](const Position& index) { return elementAt(op.input, index); });
}

Fact withContent(const Concatenate& op, Fact result) {
    if (std::ranges::none_of(op.inputs, hasElements)) return result;
    return generated(std::move(result), [&](Position index) {
        const std::size_t axis = axisOf(op.axis, index.size());
        if (op.addsAxis) {
            const Fact& input = op.inputs.at(index[axis]);
            index.erase(index.begin() + axis);
            return elementAt(input, index);
        }
        for (const Fact& input : op.inputs) {
            const std::int64_t length = input.asShape().at(axis).value();
            if (index[axis] < length) return elementAt(input, index);
            index[axis] -= length;
        }
        return Fact();
    });
}

Fact withContent(const Slice& op, Fact result) {
    if (!hasElements(op.input)) return result;
    return generated(std::move(result), [&](Position index) {
        for (const auto& [axis, start, end, step] : op.ranges) {
            std::int64_t& at = index[axisOf(axis, index.size())];
            at = (sliceOf(sizeAt(op.input.asShape(), axis), start, end, step).start + step * at).value();
        }
        return elementAt(op.input, index);
    });
}

Fact withContent(const Gather& op, Fact result) {
    if (!hasElements(op.input) || !hasElements(op.indices)) return result;
    const Sizes& shape = op.input.asShape();
    return generated(std::move(result), [&](Position index) {
        const auto first = index.begin() + axisOf(op.axis, shape.size());
        const auto last = first + std::ssize(op.indices.asShape());
        const std::int64_t taken = elementAt(op.indices, Position(first, last)).integer.value();
        index.insert(index.erase(first, last), axisOf(taken, sizeAt(shape, op.axis).value()));
        return elementAt(op.input, index);
    });
}

} // namespace netlens::ops
