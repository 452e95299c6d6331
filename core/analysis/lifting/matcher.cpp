#include "core/analysis/lifting/matcher.h"

#include <cmath>
#include <numeric>

namespace netlens::lifting {

bool isNear(double number, double wanted, const DType& dtype) {
    const double tolerance = dtype.bits == 16 ? 4e-3 : 2e-4;
    return std::abs(number - wanted) <= tolerance * std::abs(wanted);
}

UnitId addUnit(Lifting& lifting, Unit unit, std::span<const NodeId> nodes) {
    const UnitId id = lifting.units.size();
    lifting.units.push_back(std::move(unit));
    for (const NodeId node : nodes) {
        lifting.unitOfNode[node] = id;
        lifting.roles[node] = NodeRole::Operation;
    }
    return id;
}

Matcher::Matcher(Dataflow& flow, Lifting& lifting, std::vector<Claim>* claims)
    : m_flow(flow), m_lifting(lifting), m_claims(claims), m_origins(flow.model().values.size()) {
    std::iota(m_origins.begin(), m_origins.end(), 0);
    for (const NodeId node : flow.order()) {
        const NodeRole role = lifting.roles[node];
        if (flow.input(node) == kNone || flow.output(node) == kNone) continue;
        const bool changesPrecision = role == NodeRole::Operation && flow.is<Cast>(node) &&
                                      isReal(flow.fact(flow.output(node)).dtype) &&
                                      isReal(flow.fact(flow.input(node)).dtype);
        if (role == NodeRole::NoOp || role == NodeRole::Quantization || changesPrecision)
            m_origins[flow.output(node)] = m_origins[flow.input(node)];
    }
}

bool Matcher::isFree(NodeId node) const {
    if (node == kNone || m_lifting.unitOfNode[node] != kNone) return false;
    return m_lifting.roles[node] == NodeRole::Operation || m_lifting.roles[node] == NodeRole::Layout;
}

bool Matcher::isTransparent(NodeId node) const {
    const ValueId output = m_flow.output(node);
    return output != kNone && m_origins[output] != output;
}

NodeId Matcher::freeProducer(ValueId value) const {
    const NodeId node = m_flow.producer(origin(value));
    return isFree(node) ? node : kNone;
}

NodeId Matcher::soleReader(ValueId value) const {
    for (std::size_t steps = 0; steps < kMostNodesInPattern; ++steps) {
        if (value == kNone || m_flow.isResult(value) || m_flow.uses(value).size() != 1) break;
        const NodeId reader = m_flow.uses(value).front();
        if (!isTransparent(reader)) return isFree(reader) ? reader : kNone;
        value = m_flow.output(reader);
    }
    return kNone;
}

std::vector<NodeId> Matcher::readers(ValueId value) const {
    std::vector<NodeId> found;
    const auto add = [&](ValueId read) {
        const std::span<const NodeId> uses = m_flow.uses(read);
        const auto first = uses.first(std::min(uses.size(), kMostReadersTried - found.size()));
        found.insert(found.end(), first.begin(), first.end());
    };
    add(value);
    // The list grows on the way.
    for (std::size_t done = 0; done < found.size();) {
        const NodeId node = found[done++];
        if (isTransparent(node)) add(m_flow.output(node));
    }
    std::erase_if(found, [&](NodeId node) { return isTransparent(node); });
    return found;
}

bool Matcher::isFixed(ValueId value) const {
    if (value == kNone) return true;
    const NodeId producer = m_flow.producer(m_flow.source(value));
    return producer != kNone ? m_lifting.roles[producer] >= NodeRole::Constant
                             : m_flow.isConstant(m_flow.source(value));
}

bool Matcher::isScalar(const Fact& operand) const {
    if (!isFixed(operand.source) || operand.isNone()) return false;
    if (operand.shape) return product(*operand.shape).is(1);
    const NodeId node = m_flow.producer(m_flow.source(operand.source));
    return operand.isNumber() || (node != kNone && m_lifting.roles[node] == NodeRole::Size) ||
           (node != kNone && m_flow.is<Fill>(node) && m_flow.inputs(node).empty());
}

std::optional<double> Matcher::scalar(const Fact& operand) const {
    return isScalar(operand) ? m_flow.number(operand) : std::nullopt;
}

Facts Matcher::operands(NodeId node, Function function) const {
    if (!isFree(node) || m_flow.rules(node).function != function) return {};
    std::optional<Elementwise> op = m_flow.as<Elementwise>(node);
    return op && op->function == function ? std::move(op->operands) : Facts();
}

std::optional<Fact> Matcher::otherOperand(NodeId node, Function function, ValueId value) const {
    const Facts both = operands(node, function);
    for (std::size_t side = 0; both.size() == 2 && side < 2; ++side) {
        if (value != kNone && origin(both[side]) == origin(value)) return both[1 - side];
    }
    return std::nullopt;
}

std::optional<Matcher::Scaled> Matcher::scaled(NodeId node) const {
    if (const Facts both = operands(node, Function::Divide); both.size() == 2) {
        if (!isScalar(both[1]) || isFixed(both[0].source)) return std::nullopt;
        const std::optional<double> divisor = scalar(both[1]);
        return Scaled{origin(both[0]), divisor ? std::optional(1 / *divisor) : std::nullopt};
    }
    const Facts both = operands(node, Function::Multiply);
    for (std::size_t side = 0; both.size() == 2 && side < 2; ++side) {
        if (isScalar(both[side]) && !isFixed(both[1 - side].source))
            return Scaled{origin(both[1 - side]), scalar(both[side])};
    }
    return std::nullopt;
}

} // namespace netlens::lifting
