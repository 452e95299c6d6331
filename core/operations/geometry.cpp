#include "core/operations/geometry.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace netlens::shapes {
namespace {

/// For the ends of an axis, exporters write the largest and smallest numbers of 32 or 64 bits, or one less.
constexpr std::int64_t kFarIndex = INT32_MAX - 1;

Int broadcastSize(const Int& a, const Int& b) {
    if (a.is(1) || a == b) return b;
    if (b.is(1)) return a;
    if (a.known() || b.known()) return agreed(a, b);
    // Two different formulas may be equal, or either may be 1. The result is the larger.
    return isAtMost(a, b) ? b : isAtMost(b, a) ? a : Int();
}

/// A slice's index counted from the start of the axis; it may lie outside the axis. Unknown if its sign is not known.
Int fromStart(const Int& index, const Int& size) {
    const std::int64_t far = size.known() ? std::max(size.value(), kFarIndex) : kFarIndex;
    if (index.known() && index.value() >= far) return size;
    if (index.known() && index.value() < -far) return -1;
    return isAtMost(0, index) ? index : isAtMost(index, -1, 1) ? size + index : Int();
}

Span backwardSliceOf(const Int& size, const Int& start, const Int& end, const Int& step) {
    const Int first = minimum(fromStart(start, size), size - 1, 1);
    const Int stop = maximum(fromStart(end, size), -1, 1);
    return {first, ceilDivide(maximum(first - stop, 0, 1), step * -1)};
}

} // namespace

std::size_t axisOf(std::int64_t axis, std::size_t rank) {
    const auto count = static_cast<std::int64_t>(rank);
    // Some operators treat a scalar as a vector of one element, so an axis of a scalar is not certain to be a misfit.
    if (rank == 0) throw Undecided();
    require(axis >= -count && axis < count);
    return static_cast<std::size_t>(axis < 0 ? axis + count : axis);
}

const Int& sizeAt(const Sizes& shape, std::int64_t axis) {
    return shape[axisOf(axis, shape.size())];
}

Sizes sizesBetween(const Sizes& shape, std::int64_t first, std::int64_t last) {
    if (first < 0) first += std::ssize(shape);
    if (last < 0) last += std::ssize(shape);
    require(0 <= first && first <= last && last <= std::ssize(shape));
    return {shape.begin() + first, shape.begin() + last};
}

Sizes sizesFrom(const Sizes& shape, std::int64_t first) {
    return sizesBetween(shape, first, std::ssize(shape));
}

Sizes joined(Sizes front, const Sizes& back) {
    front.insert(front.end(), back.begin(), back.end());
    return front;
}

Sizes withSize(Sizes shape, std::int64_t axis, Int size) {
    shape[axisOf(axis, shape.size())] = std::move(size);
    return shape;
}

Sizes withAxis(Sizes shape, std::int64_t axis, Int size) {
    shape.insert(shape.begin() + axisOf(axis, shape.size() + 1), std::move(size));
    return shape;
}

Sizes withUnitAxes(Sizes shape, const Sizes& axes) {
    std::set<std::size_t> ascending;
    for (const Int& axis : axes) ascending.insert(axisOf(axis.value(), shape.size() + axes.size()));
    for (const std::size_t axis : ascending) shape = withAxis(std::move(shape), axis, 1);
    return shape;
}

Sizes withoutAxis(Sizes shape, std::int64_t axis) {
    shape.erase(shape.begin() + axisOf(axis, shape.size()));
    return shape;
}

void requireEqual(const Int& a, const Int& b) {
    require(!a.known() || !b.known() || a == b);
}

Int agreed(const Int& a, const Int& b) {
    requireEqual(a, b);
    return b.known() || a == Int() || (a.isVague() && !b.isVague()) ? b : a;
}

Sizes broadcast(const Sizes& a, const Sizes& b) {
    if (a.size() < b.size()) return broadcast(b, a);
    Sizes result = a;
    const auto tail = result.end() - std::ssize(b);
    std::transform(b.begin(), b.end(), tail, tail, broadcastSize);
    return result;
}

Sizes matrixProduct(const Sizes& a, const Sizes& b) {
    requireEqual(sizeAt(a, -1), sizeAt(b, b.size() == 1 ? -1 : -2));
    if (b.size() == 1) return withoutAxis(a, -1);
    if (a.size() == 1) return withoutAxis(b, -2);
    return joined(broadcast(sizesBetween(a, 0, -2), sizesBetween(b, 0, -2)), {sizeAt(a, -2), b.back()});
}

Sizes reshaped(const Sizes& shape, Sizes target) {
    const auto open = std::ranges::find(target, Int(-1));
    if (open == target.end()) {
        if (std::ranges::all_of(shape, &Int::known)) requireEqual(product(shape), product(target));
        return target;
    }
    Sizes have = shape;
    Sizes given;
    for (auto size = target.begin(); size != target.end(); ++size) {
        if (size == open) continue;
        // A formula on both sides cancels out, which keeps the others short.
        const auto same = size->formula() == nullptr ? have.end() : std::ranges::find(have, *size);
        if (same != have.end()) {
            have.erase(same);
        } else {
            given.push_back(*size);
        }
    }
    const Int total = product(have);
    const Int divisor = product(given);
    *open = floorDivide(total, divisor);
    if (total.known() && divisor.known()) require(*open * divisor == total);
    return target;
}

Sizes allAxes(std::size_t rank) {
    Sizes axes;
    for (std::size_t axis = 0; axis < rank; ++axis) axes.emplace_back(axis);
    return axes;
}

Sizes transposedMatrices(Sizes shape) {
    if (shape.size() > 1) std::swap(shape.back(), shape.end()[-2]);
    return shape;
}

Sizes permuted(const Sizes& shape, const Sizes& order) {
    require(order.size() == shape.size());
    Sizes result;
    for (const Int& axis : order) result.push_back(sizeAt(shape, axis.value()));
    return result;
}

Sizes concatenated(const std::vector<Sizes>& shapes, std::int64_t axis) {
    require(!shapes.empty());
    Sizes result = withSize(shapes.front(), axis, 0);
    const std::size_t along = axisOf(axis, result.size());
    for (const Sizes& shape : shapes) {
        require(shape.size() == result.size());
        for (std::size_t index = 0; index < shape.size(); ++index) {
            result[index] = index == along ? result[index] + shape[index] : agreed(result[index], shape[index]);
        }
    }
    return result;
}

Sizes reduced(const Sizes& shape, const Sizes& axes, bool keep) {
    std::vector<bool> gone(shape.size());
    for (const Int& axis : axes) gone[axisOf(axis.value(), shape.size())] = true;
    Sizes result;
    for (std::size_t index = 0; index < shape.size(); ++index) {
        if (keep || !gone[index]) result.push_back(gone[index] ? Int(1) : shape[index]);
    }
    return result;
}

Span sliceOf(const Int& size, const Int& start, const Int& end, const Int& step) {
    if (step.known() && step.value() < 0) return backwardSliceOf(size, start, end, step);
    if (!isAtMost(1, step, 1)) return {};
    const bool toTheEnd = size != Int() && fromStart(end, size) == size;
    if (toTheEnd && start.is(0) && step.is(1)) return {0, size};
    const Int first = maximum(fromStart(start, size), 0, 1);
    const bool lastFew = toTheEnd && !first.known() && isAtMost(start, -1, 1);
    const Int length =
        lastFew ? minimum(size, start * -1, 1) : maximum(minimum(fromStart(end, size), size, 1) - first, 0, 1);
    return {size.known() && first.known() ? minimum(first, size) : first, ceilDivide(length, step)};
}

Int scaledSize(const Int& size, double scale) {
    if (size.known()) return truncated(std::floor(static_cast<double>(size.value()) * scale));
    constexpr std::int64_t kDenominator = 1024;
    const double numerator = scale * kDenominator;
    return std::floor(numerator) == numerator ? floorDivide(size * truncated(numerator), kDenominator) : Int();
}

Int Window::positions(const Int& size) const {
    if (rounding == Rounding::Same) return ceilDivide(size, stride);
    // The small numbers are added up first. Where they cancel out, `size` then comes through as it is.
    const Int padded = size + (padBefore + padAfter - dilation * (kernel - 1));
    const auto divide = rounding == Rounding::Down ? floorDivide : ceilDivide;
    Int count = stride.is(1) ? padded : divide(padded - 1, stride) + 1;
    if (rounding != Rounding::UpInside) return count;
    const Int room = size + padBefore - (count - 1) * stride;
    if (room.known()) return room.value() <= 0 ? count - 1 : count;
    return ceilDivide(minimum(padded - 1 + stride, size + padBefore), stride);
}

Int Window::transposedSize(const Int& size) const {
    if (rounding == Rounding::Same) return size * stride;
    return size * stride + (dilation * (kernel - 1) + 1 - stride - padBefore - padAfter) + outputPadding;
}

Int productFlops(const Sizes& result, const Int& terms) {
    return product(result) * terms * 2;
}

} // namespace netlens::shapes
