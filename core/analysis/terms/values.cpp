#include "core/analysis/terms/values.h"

#include "core/analysis/terms/algebra.h"
#include "core/base/limits.h"

#include <algorithm>
#include <utility>

namespace netlens::terms {

using shapes::Fact;

Extents extentsOf(const shapes::Sizes& sizes) {
    Extents extents;
    extents.reserve(sizes.size());
    for (const shapes::Int& size : sizes) extents.push_back(size.value());
    return extents;
}

Values::Values(lifting::Dataflow& flow, Builder& builder, Computation& computation)
    : m_flow(flow), m_model(flow.model()), m_builder(builder), m_computation(computation),
      m_lacksShape(m_model.values.size()) {
    computation.values.resize(m_model.values.size());
}

ValueId Values::resolve(ValueId value) const {
    for (int depth = 0; depth < limits::kNesting; ++depth) {
        const ValueId next = m_flow.facts().originOf(m_flow.source(value));
        if (next == value) break;
        value = next;
    }
    return value;
}

std::optional<Extents> Values::shapeOf(ValueId value) const {
    const std::shared_ptr<const ValueFacts>& facts = m_model.values[value].facts;
    const bool hasOriginal = facts && !facts->originalShape.empty();
    const Fact fact = m_flow.fact(value);
    if (fact.isNumber()) return Extents();
    if (!hasOriginal && !(fact.isTensor() && fact.shape && std::ranges::all_of(*fact.shape, &shapes::Int::known)))
        return std::nullopt;
    return shapes::ifKnown(
        [&] { return View::whole(hasOriginal ? facts->originalShape : extentsOf(fact.asShape())).shape; });
}

std::optional<Operand> Values::knownNumbers(const Fact& fact) {
    const auto isKnown = [](const Fact& item) { return item.isNumber() && (item.real || item.integer.known()); };
    const auto numberOf = [](const Fact& item) {
        return item.kind == Fact::Kind::Real ? Approximate::literal(item.asReal()) : Approximate{item.asReal()};
    };
    if (isKnown(fact)) return operandOf(numberOf(fact));
    if (!(fact.isTensor() || fact.isList()) || !fact.items || !std::ranges::all_of(*fact.items, isKnown))
        return std::nullopt;
    Numbers numbers;
    for (const Fact& item : *fact.items) numbers.push_back(numberOf(item));
    return shapes::ifKnown([&] {
        return operandOf(
            tableConstant(fact.isList() ? Extents{std::ssize(numbers)} : extentsOf(fact.asShape()), numbers));
    });
}

bool Values::isKnownSize(ValueId value) const {
    const Fact fact = m_flow.fact(value);
    const auto isWhole = [](const Fact& item) { return item.kind != Fact::Kind::Real && item.integer.known(); };
    return fact.items ? std::ranges::all_of(*fact.items, isWhole) : isWhole(fact);
}

Operand Values::undefinedOperand(ValueId value) {
    const Value& stored = m_model.values[value];
    if (m_flow.isConstant(value) && stored.tensor != kNone) {
        if (auto constant = shapes::ifKnown([&] { return storedConstant(m_model, value); }))
            return operandOf(std::move(*constant));
    } else if (stored.tensor == kNone) {
        if (std::optional<Operand> numbers = knownNumbers(m_flow.fact(value))) return std::move(*numbers);
    }
    const std::optional<Extents> shape = shapeOf(value);
    m_lacksShape[value] = !shape;
    const bool isInput = stored.producer == kNone && !m_flow.isConstant(value);
    Term term{.kind = isInput ? Term::Kind::Input : Term::Kind::Opaque, .shape = shape.value_or(Extents())};
    // The initial value of a model's state is compared as a weight.
    if (isInput && stored.tensor != kNone) {
        if (auto first = shapes::ifKnown([&] { return storedConstant(m_model, value); }))
            term.operands = {named(operandOf(std::move(*first)), "weight")};
    }
    if (!isInput) term.doubt = {Doubt::Cause::Effect};
    return m_builder.add(std::move(term));
}

Operand Values::anyOperand(ValueId value) {
    if (const auto written = m_overwritten.find(resolve(value)); written != m_overwritten.end()) return written->second;
    std::optional<Operand>& known = m_computation.values[resolve(value)];
    if (!known) known = undefinedOperand(resolve(value));
    return *known;
}

Operand Values::operand(ValueId value) {
    Operand found = anyOperand(value);
    const ValueId source = resolve(value);
    if (m_lacksShape[source]) throw shapes::Undecided();
    m_read.insert(source);
    const std::optional<Extents> seen = value == source ? std::nullopt : shapeOf(value);
    if (!seen || *seen == found.shape()) return found;
    // A delegate may describe an image in the order of its bytes.
    const bool isPacked = m_model.typeOf(source).layout == "channels_last";
    if (isPacked != (m_model.typeOf(value).layout == "channels_last"))
        found = isPacked ? m_builder.movedAxis(found, 1, -1) : m_builder.movedAxis(found, -1, 1);
    return reshaped(std::move(found), *seen);
}

Operand Values::operand(const Fact& fact) {
    if (fact.source == kNone) {
        // A literal that float16 holds exactly was probably rounded to it, unless it is a round number such as 0.5.
        constexpr int kHalfPrecisionBits = 11;
        int exponent = 0;
        const double mantissa = std::ldexp(std::frexp(fact.real.value_or(0), &exponent), kHalfPrecisionBits);
        if (m_inHalfPrecision && mantissa == std::trunc(mantissa) && std::fmod(mantissa, 32) != 0)
            return operandOf(Approximate{fact.asReal(), std::ldexp(1, exponent - kHalfPrecisionBits)});
        std::optional<Operand> numbers = knownNumbers(fact);
        if (!numbers) throw shapes::Undecided();
        return std::move(*numbers);
    }
    Operand found = operand(fact.source);
    Extents order;
    for (const std::uint8_t axis : fact.order) {
        if (axis != 0) order.push_back(axis - 1);
    }
    if (!order.empty()) found = m_builder.transposed(found, order);
    if (!fact.shape || (order.empty() && fact.shape == m_flow.fact(fact.source).shape)) return found;
    return reshaped(std::move(found), extentsOf(*fact.shape));
}

std::optional<Operand> Values::optionalOperand(const Fact& fact) {
    return fact.isNone() ? std::nullopt : std::optional(operand(fact));
}

Approximate Values::number(const Fact& fact) {
    const std::optional<Approximate> number = numberOf(operand(fact));
    if (!number) throw shapes::Undecided();
    return *number;
}

void Values::define(ValueId value, Operand operand) {
    m_lacksShape[value] = !operand.isConstant() && m_builder.term(operand).kind == Term::Kind::Opaque &&
                          !shapeOf(value) && operand.shape().empty();
    operand.name = {};
    m_computation.values[value] = std::move(operand);
}

void Values::startNode(NodeId node) {
    m_read.clear();
    const DType dtype = m_flow.fact(m_flow.output(node)).dtype;
    m_inHalfPrecision = lifting::isReal(dtype) && dtype.bits == 16;
}

bool Values::wasRead(ValueId value) const {
    return m_read.contains(resolve(value));
}

} // namespace netlens::terms
