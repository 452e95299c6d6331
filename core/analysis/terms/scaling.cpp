#include "core/analysis/terms/algebra.h"

#include <algorithm>
#include <utility>

// A single number that multiplies or is added stays on the operand. A tensor of constants that does goes into the
// weights of the layer before, if that can take it.
namespace netlens::terms {
namespace {

/// For a constant in the shape of a layer's result: one number for each channel, if it varies only with the channel.
std::optional<Constant> byChannel(const Term& term, const Constant& constant) {
    const std::int64_t inner = countOf(std::span(term.shape).subspan(2));
    const std::int64_t outer = inner * term.shape[1];
    for (const View::Run& run : distinctPositions({&constant, 1}).runs) {
        if (run.stride % inner != 0 || outer % (run.stride * run.size) != 0) return std::nullopt;
    }
    const View::Run channels{term.shape[1], inner};
    return viewed(constant, View::strided({term.shape[1]}, {&channels, 1}));
}

/// `(layer + other) + shift` as `(layer + shift) + other`, if `sum` has exactly one layer that lacks a bias.
std::optional<Operand> withBiasInSum(Builder& builder, const Operand& sum, const Constant& shift) {
    if (!builder.is(sum, Term::Kind::Elementwise, Function::Add) || sum.isScaled()) return std::nullopt;
    Term term = builder.term(sum);
    const auto lacksBias = [&](const Operand& operand) {
        if (operand.isConstant() || operand.isScaled()) return false;
        const Term& layer = builder.term(operand);
        return layer.isLinearOrConvolution() && !layer.doubt && builder.isEverywhere(layer.operands[2].constant(), 0);
    };
    if (std::ranges::count_if(term.operands, lacksBias) != 1) return std::nullopt;
    Operand& layer = *std::ranges::find_if(term.operands, lacksBias);
    const std::optional<View> toRows = inverse(sum.view, layer.shape());
    const std::optional<View> toLayer = inverse(layer.view, builder.term(layer).shape);
    if (!toRows || !toLayer) return std::nullopt;
    const Constant bias = viewed(shift, *toRows);
    if (!byChannel(builder.term(layer), viewed(bias, *toLayer))) return std::nullopt;
    layer = scaled(builder, layer, exactOperand(1), operandOf(bias));
    Operand result = sum;
    term.limits.reset();
    result.term = builder.add(std::move(term)).term;
    return result;
}

/// Whether a `Scaling` with this scale and bias would give back its input, as after quantizing each channel and
/// dequantizing it again.
bool undoesItself(Builder& builder, const Term& term, const Constant& scale, const Constant& bias) {
    if (term.kind != Term::Kind::Scaling || term.batchNorm != kNone) return false;
    const double mostError = kMostRounding * std::abs(term.inputFactor.value);
    const auto isEverywhere = [&](const Constant& constant, Approximate number) {
        return builder.allOf(constant,
                             [&](Approximate each) { return agree(each, number) && each.bound <= mostError; });
    };
    return isEverywhere(scale, term.inputFactor) && isEverywhere(bias, term.inputOffset);
}

} // namespace

std::optional<Approximate> numberOf(const Operand& operand) {
    return operand.isConstant() ? scalarOf(operand.constant()) : std::nullopt;
}

Operand withFactorAndOffset(Operand operand, Approximate factor, Approximate offset) {
    operand.factor = operand.factor * factor;
    operand.offset = (operand.offset.is(0) ? operand.offset : operand.offset * factor) + offset;
    // A factor that is 1 within rounding becomes exactly 1, as after quantizing and dequantizing, and likewise an
    // offset of 0. A wide bound, which large numbers leave when they cancel, is kept so that the comparison can report
    // it.
    if (agree(operand.factor, {1}) && std::abs(operand.factor.value - 1) <= kMostRounding &&
        operand.factor.bound <= kMostNarrowRounding)
        operand.factor = {1};
    if (agree(operand.offset, {0}) && operand.offset.bound <= kMostRounding * std::abs(operand.factor.value))
        operand.offset = {0};
    return operand;
}

Approximate takeFactor(Operand& operand) {
    return operand.offset.is(0) ? std::exchange(operand.factor, {1}) : Approximate{1};
}

std::optional<std::array<Constant, 2>> weightsWith(const Term& term, const Constant& scale, const Constant& shift) {
    if (!term.takesScaling() || !term.operands[1].isConstant()) return std::nullopt;
    const Constant weight = term.operands[1].constant();
    const Constant bias = term.operands[2].constant();
    const bool isLayer = term.isLinearOrConvolution();
    const std::optional<Constant> factors =
        isLayer ? byChannel(term, scale) : viewed(scale, View::whole(bias.view.shape));
    const std::optional<Constant> addends =
        isLayer ? byChannel(term, shift) : viewed(shift, View::whole(bias.view.shape));
    if (!factors || !addends) return std::nullopt;
    return std::array{
        apply(Function::Multiply, {weight, isLayer ? spreadAlong(*factors, 0, weight.view.shape) : *factors}),
        apply(Function::Add, {apply(Function::Multiply, {bias, *factors}), *addends})};
}

Operand scaled(Builder& builder, const Operand& input, const Operand& scale, const Operand& shift,
               std::vector<Argument> batchNorm) {
    using enum Function;
    if (input.isConstant() || !scale.isConstant() || !shift.isConstant())
        return elementwise(builder, Add, {elementwise(builder, Multiply, {input, scale}), shift});
    const std::optional<Approximate> factor = numberOf(scale);
    const std::optional<Approximate> offset = numberOf(shift);
    // A layer with one channel has a single number for a bias.
    const bool isBias = builder.term(input).isLinearOrConvolution() && builder.term(input).shape[1] == 1;
    if (factor && offset && !isBias) return withFactorAndOffset(input, *factor, *offset);

    const Constant given = builder.expanded(scale, input.shape()).constant();
    const Constant factors = apply(Multiply, {given, scalarConstant(input.factor)});
    Constant addends = builder.expanded(shift, input.shape()).constant();
    if (!input.offset.is(0)) addends = apply(Add, {addends, apply(Multiply, {given, scalarConstant(input.offset)})});
    Operand bare{.term = input.term, .view = input.view, .step = input.step};

    builder.requireBudget();
    // First try to fold the constants into the term before. If that fails, `term` becomes a new `Scaling` term.
    Term term = builder.term(input);
    const std::optional<View> back = term.takesScaling() ? inverse(input.view, term.shape) : std::nullopt;
    const auto weights = back ? weightsWith(term, viewed(factors, *back), viewed(addends, *back)) : std::nullopt;
    if (!weights) term = {};
    if (!batchNorm.empty()) {
        term.batchNorm = builder.node();
        term.foldedArguments = std::move(batchNorm);
    }
    if (weights && undoesItself(builder, term, (*weights)[0], (*weights)[1])) {
        Operand before = builder.viewed(term.operands[0], input.view);
        if (input.step != kNone) before.step = input.step;
        return withFactorAndOffset(before, term.inputFactor, term.inputOffset);
    }
    if (weights) {
        term.operands[1] = named(operandOf(builder.paidFor((*weights)[0])), "weight");
        term.operands[2] = named(operandOf(builder.paidFor((*weights)[1])), "bias");
        term.limits.reset();
        bare.term = builder.add(std::move(term)).term;
        return bare;
    }
    if (factor && offset) return withFactorAndOffset(input, *factor, *offset);
    if (builder.isEverywhere(given, 1) && builder.isEverywhere(shift.constant(), 0)) return input;
    if (factor && factor->is(1) && term.batchNorm == kNone) {
        if (std::optional<Operand> sum = withBiasInSum(builder, input, addends)) return std::move(*sum);
    }
    const Extents flat{input.view.count()};
    term.kind = Term::Kind::Scaling;
    term.inputFactor = input.factor;
    term.inputOffset = input.offset;
    term.operands = {reshaped(bare, flat), named(reshaped(operandOf(factors), flat), "scale"),
                     named(reshaped(operandOf(addends), flat), "bias")};
    return reshaped(builder.addRows(std::move(term), 3, 1), input.shape());
}

} // namespace netlens::terms
