#include "formats/pytorch/operators/rules/common.h"

#include <cmath>

namespace netlens::torch::rules {
namespace {

/// `natural`, but unknown for an overload with an `out` tensor, whose dtype decides the result's.
DType defaultDType(const Call& call, DType natural) {
    return call.op().overload.ends_with("out") ? DType() : natural;
}

Fact ofSize(const Call& call, DType fallback) {
    return tensorFact(dtypeArgument(call, fallback), call.arg("size").asInts());
}

Fact floatsOfSize(const Call& call) {
    return ofSize(call, defaultDType(call, kFloat32));
}

Fact integersOfSize(const Call& call) {
    return ofSize(call, kInt64);
}

Fact filled(const Call& call, DType natural) {
    return withElement(ofSize(call, defaultDType(call, natural)), call.arg("fill_value").scalar());
}

Fact full(const Call& call) {
    return filled(call, resultType({call.arg("fill_value").scalar()}));
}

/// Up to format version 4, any number gave floats.
Fact oldFull(const Call& call) {
    return filled(call, kFloat32);
}

Fact newOfSize(const Call& call) {
    return ofSize(call, self(call).dtype);
}

Fact likeInput(const Call& call) {
    return tensorFact(dtypeArgument(call, self(call).dtype), self(call).shape);
}

Fact arange(const Call& call) {
    const auto bound = [&](std::string_view name, const Int& fallback) {
        return call.given(name) ? call.arg(name).scalar() : intFact(fallback);
    };
    const Fact start = bound("start", 0);
    const Fact end = bound("end", {});
    const Fact step = bound("step", 1);
    const DType natural = resultType({start, end, step});
    const DType dtype = dtypeArgument(call, defaultDType(call, natural));
    if (natural == kInt64) return tensorFact(dtype, Sizes{ceilDivide(end.integer - start.integer, step.integer)});
    if (natural != kFloat32 || !isFloating(dtype)) return tensorFact(dtype, Sizes(1));
    return tensorFact(dtype, Sizes{truncated(std::ceil((end.asReal() - start.asReal()) / step.asReal()))});
}

Fact floatVector(const Call& call) {
    // Old files may leave the steps out.
    constexpr std::int64_t kDefaultSteps = 100;
    const Int length = call.has("window_length") ? call.number("window_length") : call.number("steps", kDefaultSteps);
    return tensorFact(dtypeArgument(call, kFloat32), Sizes{length});
}

Fact eye(const Call& call) {
    return tensorFact(dtypeArgument(call, kFloat32), Sizes{call.number("n"), call.number("m", call.number("n"))});
}

Fact scalarTensor(const Call& call) {
    return withElement(tensorFact(dtypeArgument(call, kFloat32), Sizes()), call.arg("s").scalar());
}

Fact numberToTensor(const Call& call) {
    const Fact number = self(call);
    const DType dtype = number.kind == Fact::Kind::Real ? dtypeNamed("float64") : resultType({number});
    return withElement(tensorFact(dtype, Sizes()), number);
}

Fact tensorOfData(const Call& call) {
    Fact data = call.arg(firstNamed(call, {"data", "t"}));
    if (call.has("data") && data.isNumber()) data = listFact({data});
    if (data.isTensor()) return withElement(tensorFact(dtypeArgument(call, data.dtype), data.shape), data.scalar());
    Sizes shape;
    const Fact* first = &data;
    for (; first->isList(); first = &first->asItems().at(0)) shape.emplace_back(std::ssize(first->asItems()));
    // Readers flatten a nested list that holds only values.
    const bool mayBeFlattened = product(shape) != Int(1) && findAttribute(call.node().attributes, "data") == nullptr;
    if (!first->isNumber() || mayBeFlattened) throw Undecided();
    return withElement(tensorFact(dtypeArgument(call, resultType({*first})), std::move(shape)), *first);
}

Fill fill(const Call& call) {
    const std::string_view name = call.op().name;
    if (matchesAnyWord("*zeros* *ones*", name)) return {intFact(matchesAnyWord("*ones*", name) ? 1 : 0)};
    return {call.arg(firstNamed(call, {"fill_value", "s"}))};
}

Range range(const Call& call) {
    return {call.arg("start", intFact(0)), call.arg("end"), call.arg("step", intFact(1))};
}

ShapeOf shapeAsTensor(const Call& call) {
    return {self(call)};
}

Fact oneHot(const Call& call) {
    const Int classes = call.number("num_classes", -1);
    return tensorFact(kInt64, joined(self(call).asShape(), {classes.is(-1) ? Int() : classes}));
}

Fact meshgrid(const Call& call) {
    const Facts vectors = call.list("tensors");
    Sizes shape;
    for (const Fact& vector : vectors) shape.push_back(product(vector.asShape()));
    if (shape.size() > 1 && call.text("indexing") == "xy") std::swap(shape[0], shape[1]);
    return listFact(Facts(vectors.size(), tensorFact(vectors.at(0).dtype, shape)));
}

} // namespace

OperatorRows creationRules() {
    const OperatorRules filling = describedAs<fill>();
    return {
        {"zeros ones", filling.withShape(floatsOfSize)},
        {"empty empty_strided empty_permuted dim_order_ops::_empty_dim_order", {floatsOfSize}},
        {"rand randn", {.shape = floatsOfSize, .random = true}},
        {"randint", {.shape = integersOfSize, .random = true}},
        {"full", filling.withShape(oldFull), {4, 4}},
        {"full", filling.withShape(full)},
        {"new_zeros new_ones new_full", filling.withShape(newOfSize).readingOnlyTypes()},
        {"new_empty new_empty_strided", {.shape = newOfSize, .readsOnlyTypes = true}},
        {"zeros_like ones_like full_like", filling.withShape(likeInput).readingOnlyTypes()},
        {"empty_like", {.shape = likeInput, .readsOnlyTypes = true}},
        {"rand_like randn_like randint_like bernoulli", {.shape = likeInput, .random = true}},
        {"arange", describedAs<range>().withShape(arange)},
        {"linspace logspace hann_window hamming_window bartlett_window blackman_window kaiser_window", {floatVector}},
        {"eye", {eye}},
        {"scalar_tensor", filling.withShape(scalarTensor)},
        {"prim::NumToTensor", {numberToTensor}},
        {"tensor as_tensor", {tensorOfData, nullptr, Effect::Aliases}},
        {"_shape_as_tensor", inferredAs<shapeAsTensor>().readingOnlyTypes()},
        {"one_hot", {oneHot}},
        {"meshgrid", {meshgrid}},
    };
}

} // namespace netlens::torch::rules
