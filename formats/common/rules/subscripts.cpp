#include "formats/common/rules/subscripts.h"

#include "core/operations/contents.h"
#include "core/operations/results.h"

#include <algorithm>

namespace netlens::rules {
namespace {

using namespace ops;
using SubscriptKind = Subscript::Kind;

/// Replaces the ellipsis by a whole range for each axis that it stands for. Without an ellipsis, those ranges go at the
/// end.
Subscripts spelledOut(Subscripts subscripts, std::size_t rank) {
    const auto named = static_cast<std::size_t>(
        std::ranges::count_if(subscripts, [](const Subscript& each) { return each.kind <= SubscriptKind::Index; }));
    require(named <= rank && std::ranges::count(subscripts, SubscriptKind::Ellipsis, &Subscript::kind) <= 1);
    auto place = std::ranges::find(subscripts, SubscriptKind::Ellipsis, &Subscript::kind);
    if (place != subscripts.end()) place = subscripts.erase(place);
    const Subscripts whole(rank - named);
    subscripts.insert(place, whole.begin(), whole.end());
    return subscripts;
}

} // namespace

Subscripts maskedSubscripts(const Sizes& starts, const Sizes& ends, const Sizes& steps, const Sizes& noStart,
                            const Sizes& noEnd, const Sizes& isIndex) {
    Subscripts subscripts(starts.size());
    for (std::size_t axis = 0; axis < starts.size(); ++axis) {
        const auto isSet = [&](const Sizes& mask) { return axis < mask.size() && mask[axis].value() != 0; };
        Subscript& each = subscripts[axis];
        if (isSet(isIndex)) each.kind = SubscriptKind::Index;
        if (isSet(isIndex) || !isSet(noStart)) each.start = starts[axis];
        if (!isSet(noEnd)) each.end = ends.at(axis);
        if (axis < steps.size()) each.step = steps[axis];
    }
    return subscripts;
}

Subscripts stridedSliceSubscripts(const Call& call, const Sizes& starts, const Sizes& ends, const Sizes& steps,
                                  MaskReader hasBit) {
    Subscripts subscripts(starts.size());
    for (std::size_t entry = 0; entry < starts.size(); ++entry) {
        const auto has = [&](std::string_view mask) { return hasBit(call, mask, entry); };
        Subscript& each = subscripts[entry];
        each.kind = has("ellipsis_mask")      ? SubscriptKind::Ellipsis
                    : has("new_axis_mask")    ? SubscriptKind::NewAxis
                    : has("shrink_axis_mask") ? SubscriptKind::Index
                                              : SubscriptKind::Range;
        if (!has("begin_mask")) each.start = starts[entry];
        if (!has("end_mask")) each.end = ends.at(entry);
        if (!steps.empty()) each.step = steps.at(entry);
    }
    return subscripts;
}

Slice sliceBy(const Fact& input, const Subscripts& subscripts) {
    Slice op{input};
    std::int64_t axis = 0;
    for (const auto& [kind, start, end, step] : spelledOut(subscripts, input.asShape().size())) {
        if (kind == SubscriptKind::NewAxis) continue;
        if (kind == SubscriptKind::Index) {
            const Int index = start.value_or(0);
            op.ranges.push_back({axis, index, index.is(-1) ? INT64_MAX : index + 1});
        } else if (start || end || !step.is(1)) {
            const bool backwards = step.value() < 0;
            op.ranges.push_back({axis, start.value_or(backwards ? INT64_MAX : 0),
                                 end.value_or(backwards ? INT64_MIN : INT64_MAX), step});
        }
        ++axis;
    }
    return op;
}

Fact subscripted(const Fact& input, const Subscripts& subscripts) {
    const Fact taken = resultOf(sliceBy(input, subscripts));
    Sizes shape;
    auto size = taken.asShape().begin();
    for (const Subscript& each : spelledOut(subscripts, input.asShape().size())) {
        if (each.kind != SubscriptKind::Index) shape.push_back(each.kind == SubscriptKind::NewAxis ? Int(1) : *size);
        if (each.kind != SubscriptKind::NewAxis) ++size;
    }
    return withSameElements(tensorFact(input.dtype, std::move(shape)), taken);
}

Slice sliceByLengths(const Fact& input, const Sizes& starts, const Sizes& lengths) {
    Slice op{input};
    for (const Int& start : starts) {
        const Int& length = lengths.at(op.ranges.size());
        op.ranges.push_back({std::ssize(op.ranges), start, length.is(-1) ? INT64_MAX : start + length});
    }
    return op;
}

} // namespace netlens::rules
