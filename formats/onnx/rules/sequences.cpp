#include "formats/onnx/rules/common.h"

// Sequences of tensors, and optional values.
namespace netlens::onnx::rules {
namespace {

constexpr std::int64_t kMostSequenceItems = 1024;

Fact sequenceOperand(const Call& call) {
    Fact sequence = operand(call, 0);
    if (sequence.kind != Fact::Kind::Sequence) throw Undecided();
    return sequence;
}

Fact anyItemOf(const Fact& sequence) {
    return tensorFact(sequence.dtype, sequence.shape);
}

Fact sequenceOf(Facts items, const DType& dtype) {
    Fact each = items.empty() ? tensorFact(dtype, std::nullopt) : tensorLike(items.front());
    for (const Fact& item : items) each = either(each, item);
    return sequenceFact(each, std::move(items));
}

Fact emptySequence(const Call& call) {
    return sequenceOf({}, dtypeArgument(call, "dtype", kFloat32));
}

Fact constructSequence(const Call& call) {
    return sequenceOf(call.inputs(), {});
}

Fact sequenceItem(const Call& call) {
    const Fact sequence = sequenceOperand(call);
    const Int position = operand(call, 1).toInt();
    if (!sequence.items || !position.known()) return anyItemOf(sequence);
    return (*sequence.items)[axisOf(position.value(), sequence.items->size())];
}

Fact sequenceLength(const Call& call) {
    const Fact sequence = operand(call, 0);
    return withElement(tensorFact(kInt64, Sizes()), intFact(sequence.items ? Int(std::ssize(*sequence.items)) : Int()));
}

Fact withItemInserted(const Call& call) {
    const Fact sequence = sequenceOperand(call);
    const Fact item = operand(call, 1);
    const bool wasEmpty = sequence.items && sequence.items->empty();
    const Fact each = wasEmpty ? item : either(anyItemOf(sequence), item);
    const Fact position = operand(call, 2);
    if (!sequence.items || !(position.isNone() || position.toInt().known())) return sequenceFact(each, std::nullopt);
    Facts items = *sequence.items;
    const bool atEnd = position.isNone() || position.toInt().is(std::ssize(items));
    items.insert(atEnd ? items.end() : items.begin() + axisOf(position.toInt().value(), items.size()), item);
    return sequenceFact(each, std::move(items));
}

Fact withItemErased(const Call& call) {
    const Fact sequence = sequenceOperand(call);
    const Int position = operand(call, 1).isNone() ? Int(-1) : operand(call, 1).toInt();
    if (!sequence.items || !position.known()) return sequenceFact(sequence, std::nullopt);
    Facts items = *sequence.items;
    items.erase(items.begin() + axisOf(position.value(), items.size()));
    return sequenceOf(std::move(items), sequence.dtype);
}

/// By a list of lengths, into chunks of one length, or into single slices.
Fact splitToSequence(const Call& call) {
    const Fact by = operand(call, 1);
    Split op{operand(call, 0), call.integer("axis", 0), {}, by.isNone() && !call.flag("keepdims", true)};
    if (!by.isNone() && !by.asShape().empty()) {
        op.lengths = integersOf(by);
        return sequenceOf(resultOf(op).asItems(), op.input.dtype);
    }
    const Int size = sizeAt(op.input.asShape(), op.axis);
    const Int chunk = by.isNone() ? Int(1) : by.toInt();
    const Int count = ceilDivide(size, chunk);
    if (!count.known() || count.value() < 1 || count.value() > kMostSequenceItems) {
        op.lengths = {chunk.is(1) || count * chunk == size ? chunk : Int()};
        return sequenceFact(resultOf(op).asItems().front(), std::nullopt);
    }
    op.lengths.assign(count.value(), chunk);
    op.lengths.back() = size - chunk * (count - 1);
    return sequenceOf(resultOf(op).asItems(), op.input.dtype);
}

Fact concatFromSequence(const Call& call) {
    const Fact sequence = sequenceOperand(call);
    const std::int64_t axis = call.integer("axis");
    const bool addsAxis = call.flag("new_axis");
    if (sequence.items) return resultOf(Concatenate{*sequence.items, axis, sequence.dtype, addsAxis});
    return tensorFact(sequence.dtype, (addsAxis ? withAxis : withSize)(sequence.asShape(), axis, {}));
}

Fact optionalOf(const Call& call) {
    return optionalFact(operand(call, 0));
}

/// `OptionalGetElement` and `OptionalHasElement` also take a value that is not optional.
Fact optionalContent(const Call& call) {
    Fact input = call.input(0);
    if (input.kind != Fact::Kind::Optional) return input;
    return input.asItems().front().isNone() ? Fact() : input.asItems().front();
}

Fact hasContent(const Call& call) {
    const Fact input = call.input(0);
    const bool open = input.kind == Fact::Kind::Optional || input.kind == Fact::Kind::Unknown;
    return withElement(tensorFact(kBool, Sizes()), boolFact(open ? std::nullopt : std::optional(!input.isNone())));
}

OperatorRules onSequence(Fact (*rule)(const Call&)) {
    return {.shape = rule, .category = Category::Tensor};
}

} // namespace

OperatorRows sequenceRows() {
    return {
        {"SequenceEmpty", onSequence(emptySequence)},
        {"SequenceConstruct", onSequence(constructSequence)},
        {"SequenceAt", onSequence(sequenceItem)},
        {"SequenceLength", onSequence(sequenceLength)},
        {"SequenceInsert", onSequence(withItemInserted)},
        {"SequenceErase", onSequence(withItemErased)},
        {"SplitToSequence", onSequence(splitToSequence)},
        {"ConcatFromSequence", onSequence(concatFromSequence)},
        {"Optional", onSequence(optionalOf)},
        {"OptionalGetElement", onSequence(optionalContent)},
        {"OptionalHasElement", onSequence(hasContent)},
    };
}

} // namespace netlens::onnx::rules
