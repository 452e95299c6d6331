#include "formats/common/layers/attributes.h"
#include "formats/common/rules/subscripts.h"
#include "formats/keras/rules/rows.h"

// Layers that move, join or select elements. Their settings leave out the batch; those of operations do not.
namespace netlens::keras {
namespace layout_rules {
namespace {

using namespace ops;
using namespace rules;

/// With "channels_first", the channels are moved to the end before flattening.
Reshape flatten(const Call& call) {
    const Sizes shape = call.input(0).asShape();
    const bool moves = !hasChannelsLast(call) && shape.size() > 2;
    return {moves ? withAxesInOrder(call.input(0), joined(withoutAxis(allAxes(shape.size()), 1), {1})) : call.input(0),
            {shape.at(0), product(sizesFrom(shape, 1))}};
}

Reshape reshape(const Call& call) {
    const Fact input = call.input(0);
    if (call.has("target_shape")) return {input, joined({input.asShape().at(0)}, call.ints("target_shape"))};
    return {input, integersOf(call.arg(call.has("newshape") ? "newshape" : call.has("shape") ? "shape" : "input1"))};
}

Reshape expandDims(const Call& call) {
    return {call.input(0), withUnitAxes(call.input(0).asShape(), call.ints("axis"))};
}

Reshape squeeze(const Call& call) {
    return squeezed(call.input(0), call.ints("axis"));
}

Transpose transpose(const Call& call) {
    if (call.has("dims")) return {call.input(0), joined({0}, call.ints("dims"))};
    const Sizes axes = allAxes(call.input(0).asShape().size());
    return {call.input(0), call.ints("axes", call.ints("perm", {axes.rbegin(), axes.rend()}))};
}

Concatenate concatenate(const Call& call) {
    return {call.valuesIn("input"), call.integer("axis", 0), call.input(0).dtype};
}

Concatenate stack(const Call& call) {
    Concatenate op = concatenate(call);
    op.addsAxis = true;
    return op;
}

Repeat repeatVector(const Call& call) {
    return {call.input(0)};
}

Fact repeatedVector(const Call& call) {
    return tensorFact(call.input(0).dtype, withAxis(call.input(0).asShape(), 1, call.number("n")));
}

/// The padding or the crop before and after each axis but the batch. That of the channels is 0.
Sizes marginsOf(const Call& call, std::string_view name) {
    Sizes margins;
    const Fact setting = call.arg(name);
    const std::size_t axes = imageAxesOf(call);
    for (const Fact& pair : axes > 1 && setting.isList() ? setting.asItems() : Facts(axes, setting)) {
        const Sizes both = pair.asInts();
        margins.insert(margins.end(), {both.at(0), both.back()});
    }
    return hasChannelsLast(call) ? joined(margins, {0, 0}) : joined({0, 0}, margins);
}

Pad zeroPadding(const Call& call) {
    return paddedInPairs(call.input(0), marginsOf(call, "padding"));
}

Pad pad(const Call& call) {
    Sizes amounts;
    for (const Fact& pair : call.list(call.has("paddings") ? "paddings" : "input1"))
        amounts = joined(amounts, pair.asInts());
    return paddedInPairs(call.input(0), amounts);
}

Slice cropping(const Call& call) {
    const Pad margins = paddedInPairs(call.input(0), marginsOf(call, "cropping"));
    Slice op{call.input(0)};
    for (std::int64_t axis = 0; axis < std::ssize(margins.before); ++axis) {
        const Int& after = margins.after[axis];
        op.ranges.push_back({axis + 1, margins.before[axis], after.is(0) ? INT64_MAX : after * -1});
    }
    return op;
}

/// Keras 3 wraps a slice, an ellipsis and a tuple in objects with a class. Keras 2 writes a slice as a plain one.
Subscript subscriptOf(const Datum& stored) {
    using Kind = Subscript::Kind;
    if (const auto* index = stored.as<std::int64_t>()) return {Kind::Index, *index};
    if (stored.as<std::monostate>() != nullptr) return {Kind::NewAxis};
    const auto* fields = stored.as<Attributes>();
    if (fields == nullptr) throw NotCovered();
    if (const Datum* className = findAttribute(*fields, "class_name")) {
        if (factOfDatum(*className).text == "__ellipsis__") return {Kind::Ellipsis};
        const Datum* config = findAttribute(*fields, "config");
        if (factOfDatum(*className).text != "__slice__" || config == nullptr) throw NotCovered();
        return subscriptOf(*config);
    }
    const auto bound = [&](std::string_view name) {
        const Datum* found = findAttribute(*fields, name);
        return found != nullptr && found->as<std::monostate>() == nullptr ? std::optional(factOfDatum(*found).toInt())
                                                                          : std::nullopt;
    };
    return {Kind::Range, bound("start"), bound("stop"), bound("step").value_or(1)};
}

Subscripts subscriptsOf(const Call& call) {
    const Datum* key = call.attribute(call.has("slice_spec") ? "slice_spec" : "input1");
    if (key == nullptr) throw NotCovered();
    for (const std::string_view name : {"config", "items"}) {
        const Datum* items = layers::datumAt(key, {name});
        if (items != nullptr && items->as<DatumList>() != nullptr) key = items;
    }
    Subscripts subscripts;
    for (const Datum& each : layers::itemsOf(*key)) subscripts.push_back(subscriptOf(each));
    return subscripts;
}

Slice getItem(const Call& call) {
    return sliceBy(call.input(0), subscriptsOf(call));
}

Fact getItemResult(const Call& call) {
    return subscripted(call.input(0), subscriptsOf(call));
}

OperatorRows rows() {
    return {
        {"Flatten", inferredAs<flatten>()},
        {"Reshape *.reshape *.Reshape", inferredAs<reshape>()},
        {"ExpandDims *.expand_dims", inferredAs<expandDims>()},
        {"Squeeze *.squeeze", inferredAs<squeeze>()},
        {"Permute Transpose *.transpose", inferredAs<transpose>()},
        {"Concatenate *.concat", inferredAs<concatenate>()},
        {"Stack *.stack", inferredAs<stack>()},
        {"RepeatVector", describedAs<repeatVector>().withShape(repeatedVector)},
        {"ZeroPadding*", inferredAs<zeroPadding>()},
        {"*.pad *.Pad", inferredAs<pad>()},
        {"Cropping*", inferredAs<cropping>()},
        {"GetItem SlicingOpLambda", describedAs<getItem>().withShape(getItemResult)},
        {"CenterCrop RandomCrop TextVectorization *Lookup CategoryEncoding Discretization Hashing", Category::Tensor},
    };
}

} // namespace
} // namespace layout_rules

ops::OperatorRows layoutRows() {
    return layout_rules::rows();
}

} // namespace netlens::keras
