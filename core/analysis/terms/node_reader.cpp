// The part of NodeReader that reads arithmetic.

#include "core/analysis/terms/node_reader.h"

#include "core/analysis/tensor/numbers.h"
#include "core/analysis/terms/algebra.h"

#include <numeric>

namespace netlens::terms {

using shapes::axisOf;
using shapes::Fact;
using shapes::require;

std::vector<Operand> NodeReader::read(const ops::Operation& operation) {
    if (const auto* split = std::get_if<ops::Split>(&operation)) return partsOf(*split);
    return {std::visit([this](const auto& op) { return this->resultOf(op); }, operation)};
}

Operand NodeReader::alongAxis(const Operand& numbers, const Operand& input, std::size_t axis) {
    if (numbers.isConstant()) return operandOf(spreadAlong(numbers.constant(), axis, input.shape()));
    Extents shape(input.shape().size(), 1);
    shape.at(axis) = numbers.view.count();
    return m_builder.viewed(numbers, repeating(shape, input.shape(), true));
}

Operand NodeReader::resultOf(const ops::Convolution& op) {
    const Operand filter = m_values.operand(op.filter);
    const std::size_t rank = filter.shape().size();
    const auto asBatch = [&](Extents shape) {
        if (shape.size() + 1 == rank) shape.insert(shape.begin(), 1);
        require(shape.size() == rank && rank > 2);
        return shape;
    };
    // If the rule gave the filter another shape than the stored one, it must also have given the order of the axes.
    // Otherwise it is not known where the elements lie.
    Extents stored = m_values.operand(op.filter.source).shape();
    Extents seen = filter.shape();
    std::erase(stored, 1);
    std::erase(seen, 1);
    require(op.filter.order[0] != 0 || stored == seen || stored.size() == 1);

    Operand input = m_values.operand(op.input);
    input = reshaped(input, asBatch(input.shape()));
    if (op.channelsLast) input = m_builder.movedAxis(input, -1, 1);
    const Extents shape = op.windows ? Extents(rank) : asBatch(resultShape());
    const Extents size(shape.begin() + (op.channelsLast ? 1 : 2), shape.end() - (op.channelsLast ? 1 : 0));
    Operand result = convolution(m_builder, op, input, filter, size);
    if (const std::optional<Operand> bias = m_values.optionalOperand(op.bias))
        result = elementwise(m_builder, Function::Add, {result, alongAxis(*bias, result, 1)});
    return op.channelsLast ? m_builder.movedAxis(result, 1, -1) : result;
}

Operand NodeReader::resultOf(const ops::Linear& op) {
    return resultOf(ops::MatrixProduct{op.input, op.weight, op.bias, false, !op.transposeWeight});
}

Operand NodeReader::resultOf(const ops::MatrixProduct& op) {
    require(!std::isnan(op.alpha) && !std::isnan(op.beta));
    const auto factor = [&](const Fact& fact, bool transposed) {
        const Operand operand = m_values.operand(fact);
        return transposed && operand.shape().size() > 1 ? m_builder.movedAxis(operand, -1, -2) : operand;
    };
    const auto times = [&](const Operand& operand, double number) {
        return number == 1
                   ? operand
                   : elementwise(m_builder, Function::Multiply, {operand, operandOf(Approximate::literal(number))});
    };
    const Operand left = factor(op.left, op.transposeLeft);
    Operand result = times(product(m_builder, left, factor(op.right, op.transposeRight)), op.alpha);
    if (op.addend.isNone() || op.beta == 0) return result;
    return elementwise(m_builder, Function::Add, {result, times(m_values.operand(op.addend), op.beta)});
}

Operand NodeReader::resultOf(const ops::Einsum& op) {
    require(op.operands.size() == 2);
    const Operand left = m_values.operand(op.operands[0]);
    return einsum(m_builder, op.equation, left, m_values.operand(op.operands[1]));
}

Operand NodeReader::resultOf(const ops::Attention& op) {
    const auto part = [&](const Fact& fact) {
        // Heads that are packed into the last axis need a transpose, so a rule that only changed the shape is not
        // enough.
        require(fact.order[0] != 0 || fact.shape == m_flow.fact(fact.source).shape);
        return m_values.operand(fact);
    };
    return attention(m_builder, {part(op.query), part(op.key), part(op.value), m_values.optionalOperand(op.mask),
                                 op.mask.dtype == shapes::kBool,
                                 op.scale.isNone() ? std::nullopt : std::optional(m_values.number(op.scale)),
                                 m_values.number(op.causal).value != 0});
}

Operand NodeReader::resultOf(const ops::Pooling& op) {
    const Operand input = m_values.operand(op.input);
    if (!op.channelsLast) return pooled(m_builder, op, input);
    return m_builder.movedAxis(pooled(m_builder, op, m_builder.movedAxis(input, -1, 0)), 0, -1);
}

Operand NodeReader::resultOf(const ops::Resize& op) {
    const Operand input = m_values.operand(op.input);
    if (!op.channelsLast) return resized(m_builder, op, input);
    return m_builder.movedAxis(resized(m_builder, op, m_builder.movedAxis(input, -1, 0)), 0, -1);
}

bool NodeReader::givesIntegers() const {
    const DType dtype = resultType({});
    const std::shared_ptr<const ValueFacts>& facts = m_flow.model().values[m_output].facts;
    return isInteger(dtype) && dtype != shapes::kBool && !carriesScale(dtype) && !(facts && facts->scaling);
}

Operand NodeReader::activation(Function function, std::vector<Operand> operands, bool approximates) {
    if (function == Function::Gelu) return gelu(m_builder, operands.at(0), approximates);
    const DType dtype = resultType({});
    const bool integral = givesIntegers();
    // Narrow integers wrap around.
    require(!integral || dtype.bits >= 32 || function > Function::Power);
    return elementwise(m_builder, function, std::move(operands), integral);
}

Operand NodeReader::resultOf(const ops::Elementwise& op) {
    // On integers these work on each bit.
    if (op.function >= Function::And && op.function <= Function::Not) require(resultType(op.dtype) == shapes::kBool);
    std::vector<Operand> operands;
    const std::optional<Extents> shape = m_values.shapeOf(m_output);
    for (const Fact& fact : op.operands) {
        const bool isOpenBound = op.function == Function::Clamp && fact.isNone();
        Operand operand =
            isOpenBound ? exactOperand(operands.size() == 1 ? -HUGE_VAL : HUGE_VAL) : m_values.operand(fact);
        // A compiler may have dropped a reshape before the node.
        if (shape && operand.view.count() == countOf(*shape) && !operand.isConstant())
            operand = reshaped(operand, *shape);
        operands.push_back(std::move(operand));
    }
    return activation(op.function, std::move(operands), op.approximates);
}

Operand NodeReader::resultOf(const ops::Softmax& op) {
    const Operand input = m_values.operand(op.input);
    const std::size_t first = axisOf(op.axis.value(), input.shape().size());
    Extents axes(op.flattens ? input.shape().size() - first : 1);
    std::iota(axes.begin(), axes.end(), first);
    return softmax(m_builder, op.function, input, axes);
}

Operand NodeReader::resultOf(const ops::Normalization& op) {
    return normalization(op, m_values.operand(op.input));
}

Operand NodeReader::normalization(const ops::Normalization& op, const Operand& input) {
    using enum Function;
    const std::size_t axis = axisOf(op.axis.value(), input.shape().size());
    const bool ofLastAxes = op.function == LayerNorm || op.function == RmsNorm;
    Operand scale = m_values.optionalOperand(op.scale).value_or(exactOperand(1));
    Operand shift = m_values.optionalOperand(op.bias).value_or(exactOperand(0));
    Operand result = input;
    std::vector<Argument> batchNorm;
    if (op.function == BatchNorm) {
        const auto flat = [](const Operand& operand) { return reshaped(operand, {operand.view.count()}); };
        const Approximate epsilon = m_values.number(op.epsilon);
        const Operand variance = elementwise(m_builder, Add, {flat(m_values.operand(op.variance)), operandOf(epsilon)});
        scale = elementwise(m_builder, Multiply, {flat(scale), elementwise(m_builder, InverseSquareRoot, {variance})});
        shift = elementwise(m_builder, Subtract,
                            {flat(shift), elementwise(m_builder, Multiply, {flat(m_values.operand(op.mean)), scale})});
        batchNorm = {{"epsilon", {epsilon}}};
    } else if (ofLastAxes) {
        result = normalized(m_builder, input, countOf(std::span(input.shape()).first(axis)), op.function == LayerNorm,
                            m_values.number(op.epsilon));
    } else if (op.function == GroupNorm || op.function == InstanceNorm) {
        require(op.mean.isNone() && axis > 0);
        const std::int64_t channels = input.shape()[axis];
        const std::int64_t groups = op.function == GroupNorm ? op.groups.value() : channels;
        require(groups > 0 && channels % groups == 0);
        const auto along = static_cast<std::int64_t>(axis);
        result = normalized(m_builder, m_builder.movedAxis(input, along, 1), input.shape()[0] * groups, true,
                            m_values.number(op.epsilon));
        result = m_builder.movedAxis(result, 1, along);
    } else {
        // Any other normalization is understood only if it just scales each channel.
        require(!op.scale.isNone() && op.mean.isNone() && !op.epsilon.isNumber());
    }
    if (ofLastAxes) return scaled(m_builder, result, scale, shift);
    return scaled(m_builder, result, alongAxis(scale, input, axis), alongAxis(shift, input, axis),
                  std::move(batchNorm));
}

Operand NodeReader::resultOf(const ops::Dropout& op) {
    require(m_flow.number(op.training) == 0.0 || m_flow.number(op.probability) == 0.0);
    return m_values.operand(op.input);
}

Operand NodeReader::resultOf(const ops::Reduction& op) {
    const Operand input = m_values.operand(op.input);
    Extents axes = extentsOf(op.axes.empty() ? shapes::allAxes(input.shape().size()) : op.axes);
    for (std::int64_t& axis : axes) axis = static_cast<std::int64_t>(axisOf(axis, input.shape().size()));
    require(op.function != Function::Mean || !givesIntegers());
    const Operand result = reduced(m_builder, op.function, input, axes);
    Extents shape;
    for (std::int64_t axis = 0; axis < std::ssize(result.shape()); ++axis) {
        if (op.keepsAxes || std::ranges::count(axes, axis) == 0) shape.push_back(result.shape()[axis]);
    }
    return reshaped(result, std::move(shape));
}

Operand NodeReader::resultOf(const ops::RunningSum& op) {
    const Operand input = m_values.operand(op.input);
    return runningSum(m_builder, input, axisOf(op.axis, input.shape().size()));
}

Operand NodeReader::readFusion(const ops::Fusion& fusion, const Operand& result, bool channelsLast) {
    using enum Function;
    const shapes::Facts& given = fusion.operands;
    if (fusion.function == BatchNorm) {
        // Without operands it was folded into the weights.
        if (given.empty()) return result;
        return normalization(
            {BatchNorm, {}, given.at(0), given.at(1), given.at(2), given.at(3), given.at(4), channelsLast ? -1 : 1},
            result);
    }
    if (fusion.function == Softmax || fusion.function == LogSoftmax)
        return softmax(m_builder, fusion.function, result, {std::ssize(result.shape()) - 1});
    const auto isAmong = [&](std::initializer_list<Function> some) {
        return std::ranges::count(some, fusion.function) > 0;
    };
    const std::size_t count = isAmong({Clamp, HardSigmoid})                     ? 3
                              : isAmong({Add, Multiply, LeakyRelu, PRelu, Elu}) ? 2
                                                                                : 1;
    std::vector<Operand> operands{result};
    for (const Fact& fact : given) operands.push_back(m_values.operand(fact));
    // The missing operands, such as the addend of a fused sum, are the node's inputs that nothing has read yet.
    for (const ValueId value : m_flow.inputs(m_node)) {
        if (operands.size() < count && !m_values.wasRead(value)) operands.push_back(m_values.operand(value));
    }
    require(operands.size() == count);
    return activation(fusion.function, std::move(operands), false);
}

Operand NodeReader::readPattern(const Unit::Step& step) {
    const auto operand = [&](Str name, double fallback) {
        const auto found = std::ranges::find(step.operands, name, &Unit::Operand::name);
        return found != step.operands.end() ? m_values.operand(found->value) : exactOperand(fallback);
    };
    const auto is = [&](Function function) { return step.name.kind == ops::nameOf(function).kind; };
    const Operand input = operand("input", 0);
    for (const Function function : {Function::Gelu, Function::Silu, Function::HardSwish}) {
        if (is(function)) return activation(function, {input}, !step.arguments.empty());
    }
    require(is(Function::LayerNorm) || is(Function::RmsNorm));
    const auto argument = [&](Str name) { return shapes::factOfDatum(*findAttribute(step.arguments, name)); };
    Approximate epsilon = Approximate::literal(argument("epsilon").asReal());
    // A 16-bit type rounds the epsilon: bfloat16 relative to its size, and float16 to its smallest subnormal step.
    if (m_flow.fact(m_flow.output(step.node)).dtype.bits == 16)
        epsilon.bound = std::max(epsilon.value * 0x1p-8, 0x1p-25);
    const std::int64_t rows =
        countOf(std::span(input.shape()).first(axisOf(argument("axis").integer.value(), input.shape().size())));
    const Operand result = normalized(m_builder, input, rows, is(Function::LayerNorm), epsilon);
    return scaled(m_builder, result, operand("weight", 1), operand("bias", 0));
}

} // namespace netlens::terms
