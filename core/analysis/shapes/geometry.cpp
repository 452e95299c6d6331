#include "core/analysis/shapes/geometry.h"

#include <algorithm>

namespace netlens::shapes {
namespace {

Int broadcastSize(const Int& a, const Int& b) {
    if (a.is(1) || a == b) return b;
    if (b.is(1)) return a;
    // Two different names may be equal, or either may be 1.
    return a.known() || b.known() ? agreed(a, b) : Int();
}

} // namespace

std::size_t axisOf(std::int64_t axis, std::size_t rank) {
    const auto count = static_cast<std::int64_t>(rank);
    // Some operators take a scalar for a vector of one.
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
    shape[axisOf(axis, shape.size())] = size;
    return shape;
}

Sizes withAxis(Sizes shape, std::int64_t axis, Int size) {
    shape.insert(shape.begin() + axisOf(axis, shape.size() + 1), size);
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
    return b.known() || a == Int() ? b : a;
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
        requireEqual(product(shape), product(target));
        return target;
    }
    Sizes have = shape;
    Sizes given;
    for (auto size = target.begin(); size != target.end(); ++size) {
        if (size == open) continue;
        // A name on both sides cancels out.
        const auto twin = size->symbol().empty() ? have.end() : std::ranges::find(have, *size);
        if (twin != have.end()) {
            have.erase(twin);
        } else {
            given.push_back(*size);
        }
    }
    const Int divisor = product(given);
    const auto isKnown = [](const Int& size) { return size.known(); };
    const auto firstOpen = std::partition(have.begin(), have.end(), isKnown);
    const Int knownPart = product({have.begin(), firstOpen});
    const Int quotient = floorDivide(knownPart, divisor);
    const bool divides = quotient * divisor == knownPart;
    require(divides || !quotient.known() || firstOpen != have.end());
    *open = divides ? quotient * product({firstOpen, have.end()}) : Int();
    return target;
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

Int Window::places(const Int& size, bool roundUp) const {
    const Int change = padding - dilation * (kernel - 1);
    // In this order a named size comes through a window that keeps it.
    if (stride.is(1)) return size + change;
    const Int room = size + change - 1;
    return (roundUp ? ceilDivide(room, stride) : floorDivide(room, stride)) + 1;
}

Int Window::spread(const Int& size) const {
    return size * stride + (dilation * (kernel - 1) + 1 - stride - padding);
}

Int productFlops(const Sizes& result, const Int& terms) {
    return product(result) * terms * 2;
}

Int attentionFlops(const Sizes& result, const Sizes& keys) {
    return productFlops(sizesBetween(result, 0, -1), sizeAt(keys, -2) * (sizeAt(keys, -1) + sizeAt(result, -1)));
}

} // namespace netlens::shapes
