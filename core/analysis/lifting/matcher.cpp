#include "core/analysis/lifting/matcher.h"

#include <cmath>
#include <numeric>

namespace netlens::lifting {
namespace {

/// These bound the work of each attempt, and so keep lifting linear.
constexpr std::size_t kMostNodesInPattern = 128;
constexpr std::size_t kMostReadersTried = 16;

bool holds(std::span<const NodeId> nodes, NodeId node) {
    return std::ranges::find(nodes, node) != nodes.end();
}

} // namespace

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

Matcher::Matcher(Dataflow& flow, Lifting& lifting)
    : m_flow(flow), m_lifting(lifting), m_origins(flow.model().values.size()) {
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

NodeId Matcher::maker(ValueId value) const {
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
    for (std::size_t index = 0; index < found.size(); ++index) {
        if (isTransparent(found[index])) add(m_flow.output(found[index]));
    }
    std::erase_if(found, [&](NodeId node) { return isTransparent(node); });
    return found;
}

bool Matcher::isFixed(ValueId value) const {
    if (value == kNone) return true;
    value = m_flow.source(value);
    const Value& found = m_flow.model().values[value];
    if (found.producer != kNone) return m_lifting.roles[found.producer] >= NodeRole::Constant;
    return found.tensor != kNone || (found.facts && found.facts->literal);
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

/// `borders` gets the values by which the operands enter.
bool Matcher::collect(const Unit::Step& step, std::vector<NodeId>& nodes, std::vector<ValueId>& borders) const {
    const GraphId graph = m_flow.model().nodes[nodes.front()].graph;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const NodeId node = nodes[index];
        if (m_lifting.unitOfNode[node] != kNone || m_flow.model().nodes[node].graph != graph) return false;
        if (nodes.size() > kMostNodesInPattern || (index > 0 && m_flow.isOrdered(node))) return false;
        for (const ValueId value : m_flow.dataInputs(node)) {
            if (isFixed(value)) continue;
            const auto isOperand = [&](const Unit::Operand& operand) { return origin(operand.value) == origin(value); };
            if (std::ranges::any_of(step.operands, isOperand)) {
                borders.push_back(value);
                continue;
            }
            const NodeId producer = m_flow.producer(value);
            if (producer == kNone) return false;
            if (!holds(nodes, producer)) nodes.push_back(producer);
        }
    }
    return true;
}

/// Whether the node only passes a value on to the graph's results.
bool Matcher::isOnlyReturned(NodeId node) const {
    for (std::size_t steps = 0; steps < kMostReadersTried && passesValueOn(m_lifting.roles[node]); ++steps) {
        const std::span<const NodeId> uses = m_flow.uses(m_flow.output(node));
        if (uses.size() != 1) return uses.empty();
        node = uses.front();
    }
    return false;
}

/// A pattern that works in a wider type takes in the casts to that type and back.
void Matcher::addOuterCasts(std::vector<NodeId>& nodes, const std::vector<ValueId>& borders) const {
    const GraphId graph = m_flow.model().nodes[nodes.front()].graph;
    const auto isCast = [&](NodeId node) {
        return isFree(node) && isTransparent(node) && m_flow.model().nodes[node].graph == graph &&
               !m_flow.isOrdered(node);
    };
    const auto isInside = [&](NodeId node) { return holds(nodes, node); };
    const ValueId result = m_flow.output(nodes.front());
    const std::size_t before = nodes.size();
    for (const ValueId value : borders) {
        const NodeId cast = m_flow.producer(value);
        if (isCast(cast) && !isInside(cast) && !m_flow.isResult(value) &&
            std::ranges::all_of(m_flow.uses(value), isInside))
            nodes.push_back(cast);
    }
    if (nodes.size() == before || m_flow.isResult(result) || m_flow.uses(result).size() != 1) return;
    if (isCast(m_flow.uses(result).front())) nodes.push_back(m_flow.uses(result).front());
}

bool Matcher::claim(Unit::Step step, NodeId last, std::span<const NodeId> exposed) {
    std::erase_if(step.operands, [](const Unit::Operand& operand) { return operand.value == kNone; });
    for (Unit::Operand& operand : step.operands) operand.value = m_flow.source(operand.value);
    std::vector<NodeId> nodes{last};
    std::vector<ValueId> borders;
    if (!collect(step, nodes, borders) || !holds(nodes, step.node)) return false;
    for (const NodeId node : std::span(nodes).subspan(1)) {
        const auto mayRead = [&](NodeId reader) {
            return holds(nodes, reader) || (holds(exposed, node) && isOnlyReturned(reader));
        };
        for (const ValueId value : m_flow.outputs(node)) {
            if (m_flow.isResult(value) && !holds(exposed, node)) return false;
            if (!std::ranges::all_of(m_flow.uses(value), mayRead)) return false;
        }
    }
    // Layout changes and casts are often the caller's, and do not say which module the operation is.
    ScopeId scope = m_flow.model().nodes[step.node].scope;
    for (const NodeId node : nodes) {
        const ScopeId own = m_flow.model().nodes[node].scope;
        if (own != kNone && isFree(node) && !isLayout(node) && !isTransparent(node))
            scope = m_flow.scopes().common(scope, own);
    }
    addOuterCasts(nodes, borders);
    const bool isOneNode = nodes.size() == 1;
    addUnit(m_lifting, {isOneNode ? Unit::Kind::Stored : Unit::Kind::Pattern, scope, {std::move(step)}}, nodes);
    return true;
}

} // namespace netlens::lifting
