#include "formats/common/torch/rules/common.h"

#include <algorithm>

namespace netlens::torch::rules {
namespace {

/// Python's `[start:end:step]`, for a positive step.
struct Slice {
    Int start;
    Int length;
};

Slice sliceOf(const Call& call, const Int& size) {
    const Int start = call.number("start", 0);
    const Int end = call.number("end", INT64_MAX);
    const Int step = call.number("step", 1);
    const bool toTheEnd = end.is(INT64_MAX) || (!end.symbol().empty() && end == size);
    if (start.is(0) && toTheEnd && step.is(1)) return {0, size};
    if (!size.known() || !start.known() || !end.known() || !step.known() || step.value() <= 0) return {};
    const auto clamped = [&](std::int64_t index) {
        return std::clamp<std::int64_t>(index < 0 ? index + size.value() : index, 0, size.value());
    };
    const std::int64_t first = clamped(start.value());
    return {first, ceilDivide(std::max<std::int64_t>(clamped(end.value()) - first, 0), step)};
}

Fact slice(const Call& call) {
    if (call.has("l")) {
        const Facts items = call.list("l");
        const Slice range = sliceOf(call, std::ssize(items));
        Facts part;
        for (std::int64_t index = 0; index < range.length.value(); ++index) {
            part.push_back(items.at(range.start.value() + index * call.integer("step", 1)));
        }
        return listFact(std::move(part));
    }
    const Sizes shape = self(call).asShape();
    const std::int64_t axis = call.integer("dim", 0);
    return likeSelf(call, withSize(shape, axis, sliceOf(call, sizeAt(shape, axis)).length));
}

Fact narrow(const Call& call) {
    return likeSelf(call, withSize(self(call).asShape(), call.integer("dim"), call.number("length")));
}

Fact select(const Call& call) {
    const Fact input = self(call);
    Fact result = tensorFact(input.dtype, withoutAxis(input.asShape(), call.integer("dim")));
    if (!input.items || !call.number("index").known()) return result;
    return holding(std::move(result), (*input.items)[axisOf(call.integer("index"), input.items->size())]);
}

Fact piecesOf(const Call& call, const Sizes& lengths) {
    const Fact input = self(call);
    Facts pieces;
    for (const Int& length : lengths) {
        pieces.push_back(tensorFact(input.dtype, withSize(input.asShape(), call.integer("dim", 0), length)));
    }
    return listFact(std::move(pieces));
}

Int splitAxisSize(const Call& call) {
    return sizeAt(self(call).asShape(), call.integer("dim", 0));
}

std::size_t pieceCount(const Int& count) {
    if (count.value() < 0 || count.value() > kMostItems) throw Undecided();
    return static_cast<std::size_t>(count.value());
}

Fact piecesOfLength(const Call& call, const Int& length) {
    const Int size = splitAxisSize(call);
    if (size.is(0)) throw Undecided();
    Sizes lengths(pieceCount(ceilDivide(size, length)), length);
    lengths.at(lengths.size() - 1) = size - length * (std::ssize(lengths) - 1);
    return piecesOf(call, lengths);
}

Fact split(const Call& call) {
    const Fact lengths = call.arg(firstNamed(call, {"split_size", "split_sizes"}));
    return lengths.isList() ? piecesOf(call, lengths.asInts()) : piecesOfLength(call, lengths.toInt());
}

Fact chunk(const Call& call) {
    return piecesOfLength(call, ceilDivide(splitAxisSize(call), call.number("chunks")));
}

Fact splitInSections(const Call& call) {
    Sizes lengths(pieceCount(call.number("sections")));
    for (std::int64_t index = 0; index < std::ssize(lengths); ++index) {
        lengths[index] = ceilDivide(splitAxisSize(call) - index, std::ssize(lengths));
    }
    return piecesOf(call, lengths);
}

Fact unbind(const Call& call) {
    const Fact piece = likeSelf(call, withoutAxis(self(call).asShape(), call.integer("dim", 0)));
    return listFact(Facts(pieceCount(splitAxisSize(call)), piece));
}

/// Joining promotes without regard to rank.
DType joinedType(Facts tensors) {
    for (Fact& tensor : tensors) tensor.shape = Sizes{1};
    return resultType(tensors);
}

Fact cat(const Call& call) {
    const Facts tensors = call.list(firstNamed(call, {"tensors", "qx"}));
    std::vector<Sizes> shapes;
    for (const Fact& tensor : tensors) {
        // An empty vector goes with any shape.
        if (tensor.asShape() != Sizes{0}) shapes.push_back(tensor.asShape());
    }
    return tensorFact(joinedType(tensors), shapes.empty() ? Sizes{0} : concatenated(shapes, call.integer("dim", 0)));
}

Fact stack(const Call& call) {
    const Facts tensors = call.list("tensors");
    const std::int64_t axis = call.integer("dim", 0);
    std::vector<Sizes> shapes;
    for (const Fact& tensor : tensors) shapes.push_back(withAxis(tensor.asShape(), axis, 1));
    return tensorFact(joinedType(tensors), concatenated(shapes, axis));
}

/// `x[i, :, j]` with tensors `i` and `j`. Their common shape takes their place if they are neighbours, else goes first.
Fact index(const Call& call) {
    const Sizes shape = self(call).asShape();
    Sizes common;
    Sizes kept;
    std::optional<std::int64_t> place;
    std::int64_t axis = 0;
    for (const Fact& indices : call.list("indices")) {
        if (indices.isNone()) {
            kept.push_back(sizeAt(shape, axis++));
            continue;
        }
        if (indices.dtype.name.empty()) throw Undecided();
        const bool isMask = indices.dtype.bits == 8;
        axis += isMask ? std::ssize(indices.asShape()) : 1;
        common = broadcast(common, isMask ? Sizes(1) : indices.asShape());
        place = !place || place == std::ssize(kept) ? std::ssize(kept) : 0;
    }
    kept = joined(kept, sizesFrom(shape, axis));
    kept.insert(kept.begin() + place.value_or(0), common.begin(), common.end());
    return likeSelf(call, std::move(kept));
}

Fact indexSelect(const Call& call) {
    return likeSelf(call, withSize(self(call).asShape(), call.integer("dim"), product(call.shape("index"))));
}

Fact gather(const Call& call) {
    return likeSelf(call, call.arg("index").shape);
}

Fact maskedSelect(const Call& call) {
    return likeSelf(call, Sizes(1));
}

Fact nonzero(const Call& call) {
    return tensorFact(kInt64, Sizes{Int(), std::ssize(self(call).asShape())});
}

Fact repeat(const Call& call) {
    Sizes shape = self(call).asShape();
    const Sizes counts = call.arg(firstNamed(call, {"repeats", "dims"})).asInts();
    if (shape.size() < counts.size()) shape.insert(shape.begin(), counts.size() - shape.size(), 1);
    const auto tail = shape.end() - std::ssize(counts);
    std::transform(counts.begin(), counts.end(), tail, tail, std::multiplies());
    return likeSelf(call, std::move(shape));
}

Fact repeatInterleave(const Call& call) {
    const Sizes shape = call.given("dim") ? self(call).asShape() : Sizes{product(self(call).asShape())};
    const std::int64_t axis = call.integer("dim", 0);
    return likeSelf(call,
                    withSize(shape, axis, call.number("output_size", sizeAt(shape, axis) * call.number("repeats"))));
}

Fact pad(const Call& call) {
    Sizes shape = self(call).asShape();
    const Sizes amounts = call.arg(firstNamed(call, {"pad", "padding"})).asInts();
    if (amounts.size() % 2 != 0) throw Undecided();
    for (std::int64_t pair = 0; pair < std::ssize(amounts) / 2; ++pair) {
        Int& size = shape[axisOf(-1 - pair, shape.size())];
        size = size + (amounts[2 * pair] + amounts[2 * pair + 1]);
    }
    return likeSelf(call, std::move(shape));
}

Fact difference(const Call& call) {
    const std::int64_t axis = call.integer("dim", -1);
    if (call.number("n").is(0)) return sameType(call);
    Facts parts{self(call)};
    std::vector<Sizes> shapes;
    for (const std::string_view name : {"prepend", "append"}) {
        if (call.given(name)) parts.push_back(call.arg(name));
    }
    for (const Fact& part : parts) shapes.push_back(part.asShape());
    const Sizes shape = concatenated(shapes, axis);
    const Int length = sizeAt(shape, axis) - call.number("n", 1);
    return tensorFact(joinedType(parts), withSize(shape, axis, length.known() && length.value() < 0 ? 0 : length));
}

} // namespace

RuleRows indexingRules() {
    const auto aliasing = [](Fact (*shape)(const Call&)) { return OperatorRules{shape, nullptr, Effect::Aliases}; };
    return {
        {"slice", aliasing(slice)},
        {"narrow", aliasing(narrow)},
        {"select", aliasing(select)},
        {"split unsafe_split split_with_sizes unsafe_split_with_sizes", aliasing(split)},
        {"chunk unsafe_chunk", aliasing(chunk)},
        {"tensor_split", aliasing(splitInSections)},
        {"unbind", aliasing(unbind)},
        {"cat concat concatenate quantized::cat quantized::cat_relu", {cat}},
        {"stack", {stack}},
        {"index _unsafe_index", {index}},
        {"index_select", {indexSelect}},
        {"gather take", {gather}},
        {"masked_select", {maskedSelect}},
        {"nonzero argwhere", {nonzero}},
        {"repeat tile", {repeat}},
        {"repeat_interleave", {repeatInterleave}},
        {"pad _pad_enum constant_pad_nd _pad_circular reflection_pad1d reflection_pad2d reflection_pad3d "
         "replication_pad1d "
         "replication_pad2d replication_pad3d",
         {pad}},
        {"diff", {difference}},
        {"index_put _unsafe_index_put index_add index_copy index_fill scatter scatter_add scatter_reduce slice_scatter "
         "select_scatter diagonal_scatter as_strided_scatter copy fill flip fliplr flipud roll tril triu "
         "channel_shuffle native_channel_shuffle _index_put_impl index_reduce put",
         {sameType}},
    };
}

} // namespace netlens::torch::rules
