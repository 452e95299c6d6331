#include "formats/pytorch/operators/rules/common.h"

#include <algorithm>

namespace netlens::torch::rules {
namespace {

Slice slice(const Call& call) {
    if (call.has("l")) throw Undecided();
    return {self(call),
            {{call.integer("dim", 0), call.number("start", 0), call.number("end", INT64_MAX), call.number("step", 1)}}};
}

Fact sliceOfTensorOrList(const Call& call) {
    if (!call.has("l")) return resultOf(slice(call));
    const Facts items = call.list("l");
    const Int step = call.number("step", 1);
    const Span span = sliceOf(std::ssize(items), call.number("start", 0), call.number("end", INT64_MAX), step);
    Facts part;
    for (std::int64_t index = 0; index < span.length.value(); ++index) {
        part.push_back(items.at(span.start.value() + index * step.value()));
    }
    return listFact(std::move(part));
}

Slice narrowing(const Call& call) {
    const Int start = call.number("start");
    const Int end = start + call.number("length");
    return {self(call), {{call.integer("dim"), start, end.is(0) && !start.is(0) ? INT64_MAX : end}}};
}

Fact narrow(const Call& call) {
    return likeSelf(call, withSize(self(call).asShape(), call.integer("dim"), call.number("length")));
}

Gather selection(const Call& call) {
    return {self(call), withElement(tensorFact(kInt64, Sizes()), call.arg("index")), call.integer("dim")};
}

Fact select(const Call& call) {
    const Fact input = self(call);
    Fact result = tensorFact(input.dtype, withoutAxis(input.asShape(), call.integer("dim")));
    if (!input.items || input.asShape().size() != 1 || !call.number("index").known()) return result;
    return withElement(std::move(result), (*input.items)[axisOf(call.integer("index"), input.items->size())]);
}

Split piecesOf(const Call& call, Sizes lengths) {
    return {self(call), call.integer("dim", 0), std::move(lengths)};
}

Int splitAxisSize(const Call& call) {
    return sizeAt(self(call).asShape(), call.integer("dim", 0));
}

std::size_t pieceCount(const Int& count) {
    if (count.value() < 0 || count.value() > kMostItems) throw Undecided();
    return static_cast<std::size_t>(count.value());
}

Split piecesOfLength(const Call& call, const Int& length) {
    const Int size = splitAxisSize(call);
    if (size.is(0)) throw Undecided();
    Sizes lengths(pieceCount(ceilDivide(size, length)), length);
    lengths.at(lengths.size() - 1) = size - length * (std::ssize(lengths) - 1);
    return piecesOf(call, lengths);
}

Split split(const Call& call) {
    const Fact lengths = call.arg(firstNamed(call, {"split_size", "split_sizes"}));
    return lengths.isList() ? piecesOf(call, lengths.asInts()) : piecesOfLength(call, lengths.toInt());
}

Split chunk(const Call& call) {
    return piecesOfLength(call, ceilDivide(splitAxisSize(call), call.number("chunks")));
}

Split splitInSections(const Call& call) {
    Sizes lengths(pieceCount(call.number("sections")));
    for (std::int64_t index = 0; index < std::ssize(lengths); ++index) {
        lengths[index] = ceilDivide(splitAxisSize(call) - index, std::ssize(lengths));
    }
    return piecesOf(call, lengths);
}

Split unbind(const Call& call) {
    return {self(call), call.integer("dim", 0), Sizes(pieceCount(splitAxisSize(call)), 1), true};
}

/// The dtype of joined tensors. Unlike in arithmetic, a tensor with no dimensions counts as much as any other.
DType joinedType(Facts tensors) {
    for (Fact& tensor : tensors) tensor.shape = Sizes{1};
    return resultType(tensors);
}

Concatenate cat(const Call& call) {
    Facts tensors = call.list(firstNamed(call, {"tensors", "qx"}));
    const DType dtype = joinedType(tensors);
    // An empty vector goes with any shape.
    const auto isEmptyVector = [](const Fact& tensor) { return tensor.shape == Sizes{0}; };
    if (std::ranges::all_of(tensors, isEmptyVector)) return {std::move(tensors), 0, dtype};
    std::erase_if(tensors, isEmptyVector);
    return {std::move(tensors), call.integer("dim", 0), dtype};
}

Concatenate stack(const Call& call) {
    const Facts tensors = call.list("tensors");
    return {tensors, call.integer("dim", 0), joinedType(tensors), true};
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

Index indexing(const Call& call) {
    return {self(call), call.list("indices")};
}

Gather indexSelect(const Call& call) {
    Gather op{self(call), call.arg("index"), call.integer("dim")};
    op.indices.shape = Sizes{product(op.indices.asShape())};
    return op;
}

Fact gather(const Call& call) {
    return likeSelf(call, call.arg("index").shape);
}

Index elementIndex(const Call& call) {
    return {.input = self(call), .indices = {call.arg("index")}, .alongAxis = call.integer("dim")};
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

Repeat tiling(const Call& call) {
    return {self(call)};
}

Repeat interleaving(const Call& call) {
    // Without an axis it flattens, and with a tensor of counts each element has its own.
    if (!call.given("dim") || call.arg("repeats").isTensor()) throw Undecided();
    return {self(call), true};
}

OperatorRules interleavingRules() {
    OperatorRules rules = describedAs<interleaving>().withShape(repeatInterleave);
    rules.repeatsElements = true;
    return rules;
}

Triangle triangle(const Call& call) {
    return {self(call), call.number("diagonal", 0), matchesAnyWord("*triu*", call.op().name)};
}

Pad::Mode padModeOf(const Call& call) {
    using enum Pad::Mode;
    const Fact named = call.arg("mode");
    const std::string_view mode = named.isNone() ? call.op().name : named.text;
    if (matchesAnyWord("*reflect*", mode)) return Reflect;
    if (matchesAnyWord("*replicat*", mode)) return Edge;
    if (matchesAnyWord("*circular*", mode)) return Wrap;
    return named.isNone() || mode == "constant" ? Constant : Other;
}

/// The amounts come in pairs, the last axis first.
Pad pad(const Call& call) {
    const Sizes amounts = call.arg(firstNamed(call, {"pad", "padding"})).asInts();
    if (amounts.size() % 2 != 0) throw Undecided();
    Pad op{.input = self(call), .mode = padModeOf(call), .value = call.arg("value", intFact(0))};
    for (std::size_t end = amounts.size(); end > 0; end -= 2) {
        op.before.push_back(amounts[end - 2]);
        op.after.push_back(amounts[end - 1]);
    }
    return op;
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

OperatorRows indexingRules() {
    return {
        {"slice", aliasing(describedAs<slice>().withShape(sliceOfTensorOrList))},
        {"narrow", aliasing(describedAs<narrowing>().withShape(narrow))},
        {"select", aliasing(describedAs<selection>().withShape(select))},
        {"split unsafe_split split_with_sizes unsafe_split_with_sizes", aliasing(inferredAs<split>())},
        {"chunk unsafe_chunk", aliasing(inferredAs<chunk>())},
        {"tensor_split", aliasing(inferredAs<splitInSections>())},
        {"unbind", aliasing(inferredAs<unbind>())},
        {"cat concat concatenate", inferredAs<cat>()},
        {"quantized::cat quantized::cat_relu", inferredAs<cat>().asFused()},
        {"stack", inferredAs<stack>()},
        {"index _unsafe_index", describedAs<indexing>().withShape(index)},
        {"index_select", inferredAs<indexSelect>()},
        {"gather", describedAs<elementIndex>().withShape(gather)},
        {"take", {gather}},
        {"masked_select", {maskedSelect}},
        {"nonzero argwhere", {nonzero}},
        {"repeat tile", describedAs<tiling>().withShape(repeat)},
        {"repeat_interleave", interleavingRules()},
        {"tril triu", describedAs<triangle>().withShape(sameType)},
        {"pad _pad_enum constant_pad_nd _pad_circular reflection_pad1d reflection_pad2d reflection_pad3d "
         "replication_pad1d replication_pad2d replication_pad3d",
         inferredAs<pad>()},
        {"diff", {difference}},
        {"index_put _unsafe_index_put index_add index_copy index_fill scatter scatter_add scatter_reduce slice_scatter "
         "select_scatter diagonal_scatter as_strided_scatter copy fill flip fliplr flipud roll "
         "channel_shuffle native_channel_shuffle _index_put_impl index_reduce put",
         {sameType}},
    };
}

} // namespace netlens::torch::rules
