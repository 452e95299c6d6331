#include "core/operations/arithmetic.h"
#include "formats/pytorch/operators/rules/common.h"

namespace netlens::torch::rules {
namespace {

Reduction reductionTo(const Call& call, DType dtype) {
    return {functionOf(call), self(call), call.ints("dim"), call.flag("keepdim"), dtype};
}

Sizes reducedShape(const Call& call) {
    return resultOf(reductionTo(call, {})).asShape();
}

DType sumType(const Call& call) {
    const DType dtype = self(call).dtype;
    return dtypeArgument(call, isIntegral(dtype) ? kInt64 : dtype);
}

Reduction total(const Call& call) {
    // Python's `sum` of a list.
    if (matchesAnyWord("int float bool complex", call.op().overload)) throw Undecided();
    return reductionTo(call, sumType(call));
}

Fact runningTotal(const Call& call) {
    return tensorFact(sumType(call), self(call).shape);
}

RunningSum runningSum(const Call& call) {
    return {self(call), call.integer("dim")};
}

Reduction mean(const Call& call) {
    return reductionTo(call, dtypeArgument(call, floatingFor(self(call).dtype)));
}

Reduction deviationOrNorm(const Call& call) {
    return reductionTo(call, realFor(dtypeArgument(call, self(call).dtype)));
}

Fact deviationAndMean(const Call& call) {
    return listFact({resultOf(deviationOrNorm(call)), resultOf(mean(call))});
}

Reduction extreme(const Call& call) {
    return reductionTo(call, self(call).dtype);
}

Fact bothExtremes(const Call& call) {
    return listFact(Facts(2, resultOf(extreme(call))));
}

Reduction indexOrCount(const Call& call) {
    return reductionTo(call, kInt64);
}

/// Python's `any` or `all` of a list.
Fact truthOfItems(const Call& call) {
    const bool deciding = call.op().name == "aten::any";
    std::optional<bool> result = !deciding;
    for (const Fact& item : call.list("self")) {
        if (truthOf(item) == deciding) return boolFact(deciding);
        if (!truthOf(item)) result.reset();
    }
    return boolFact(result);
}

Fact anyOrAll(const Call& call) {
    if (matchesAnyWord("int float bool str", call.op().overload)) return truthOfItems(call);
    // Unlike the other reductions, these take an empty list of axes literally.
    const Fact input = self(call);
    const bool noAxes = call.given("dim") && call.ints("dim").empty();
    const bool keepsType = input.dtype.name.empty() || input.dtype.name == "uint8";
    return tensorFact(keepsType ? input.dtype : kBool, noAxes ? input.asShape() : reducedShape(call));
}

Fact withIndices(const Call& call, const Sizes& shape) {
    return listFact({likeSelf(call, shape), tensorFact(kInt64, shape)});
}

Fact chosenElement(const Call& call) {
    return call.has("dim") ? withIndices(call, reducedShape(call)) : resultOf(extreme(call));
}

Fact valueAndIndex(const Call& call) {
    return withIndices(call, reduced(self(call).asShape(), {call.number("dim", -1)}, call.flag("keepdim")));
}

template <Binary Operation>
Fact minOrMax(const Call& call) {
    if (!call.has("other")) return chosenElement(call);
    const Fact a = self(call);
    const Fact b = other(call);
    return withElement(tensorFact(resultType({a, b}), broadcast(a.asShape(), b.asShape())),
                       fold(Operation, a.scalar(), b.scalar()));
}

Fact topK(const Call& call) {
    const Sizes shape = self(call).asShape();
    return withIndices(call, shape.empty() ? shape : withSize(shape, call.integer("dim", -1), call.number("k")));
}

Fact ordered(const Call& call) {
    return withIndices(call, self(call).asShape());
}

Fact order(const Call& call) {
    return tensorFact(kInt64, self(call).shape);
}

Fact loss(const Call& call) {
    if (call.integer("reduction", 1) == 0) return {};
    const Fact input = self(call);
    return tensorFact(isIntegral(call.arg("target").dtype) ? input.dtype : resultType({input, call.arg("target")}),
                      Sizes());
}

Fact cosineSimilarity(const Call& call) {
    const Sizes shape = withoutAxis(broadcast(call.shape("x1"), call.shape("x2")), call.integer("dim", 1));
    return tensorFact(resultType({call.arg("x1"), call.arg("x2")}), shape);
}

} // namespace

OperatorRows reductionRules() {
    using enum Function;
    return {
        {"sum", inferredAs<total>(Add)},
        {"prod", inferredAs<total>(Multiply)},
        {"nansum", inferredAs<total>()},
        {"mean", inferredAs<mean>(Mean)},
        {"nanmean logsumexp", inferredAs<mean>()},
        {"var std norm frobenius_norm linalg_norm linalg_vector_norm", inferredAs<deviationOrNorm>()},
        {"amax", inferredAs<extreme>(Maximum)},
        {"amin", inferredAs<extreme>(Minimum)},
        {"argmax argmin count_nonzero", inferredAs<indexOrCount>()},
        {"cumsum", describedAs<runningSum>().withShape(runningTotal)},
        {"cumprod", {runningTotal}},
        {"var_mean std_mean", {deviationAndMean}},
        {"aminmax", {bothExtremes}},
        {"any", {.shape = anyOrAll, .function = Or}},
        {"all", {.shape = anyOrAll, .function = And}},
        {"min", {minOrMax<Binary::Min>}},
        {"max", {minOrMax<Binary::Max>}},
        {"median nanmedian", {chosenElement}},
        {"mode kthvalue", {valueAndIndex}},
        {"topk", {topK}},
        {"sort cummax cummin", {ordered}},
        {"argsort", {order}},
        {"mse_loss l1_loss smooth_l1_loss huber_loss nll_loss nll_loss_nd cross_entropy_loss binary_cross_entropy",
         {loss}},
        {"cosine_similarity", {cosineSimilarity}},
    };
}

} // namespace netlens::torch::rules
