// The part of Matcher that makes units.

#include "core/analysis/lifting/matcher.h"

namespace netlens::lifting {
namespace {

bool holds(std::span<const NodeId> nodes, NodeId node) {
    return std::ranges::find(nodes, node) != nodes.end();
}

} // namespace

/// The graph that the node would lie in if the frames around it were dissolved.
GraphId Matcher::unframedGraphOf(NodeId node) const {
    while (m_flow.ownerOf(node) != kNone && m_lifting.roles[m_flow.ownerOf(node)] == NodeRole::Frame)
        node = m_flow.ownerOf(node);
    return m_flow.graphOf(node);
}

/// Adds to `nodes`, which starts with the pattern's last node, all that lie between it and the step's operands.
/// `borders` gets the values by which the operands enter. Returns false if these nodes cannot be one unit.
bool Matcher::collect(const Unit::Step& step, std::vector<NodeId>& nodes, std::vector<ValueId>& borders) const {
    const GraphId graph = unframedGraphOf(nodes.front());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const NodeId node = nodes[index];
        if (m_lifting.unitOfNode[node] != kNone || unframedGraphOf(node) != graph) return false;
        if (nodes.size() > kMostNodesInPattern || (index > 0 && m_flow.hasControlEdge(node))) return false;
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
    // A control edge at the last node may order a write between it and the other nodes. Only an attention may have
    // that, for the write to its cache.
    return nodes.size() == 1 || step.category == Category::Attention || !m_flow.hasControlEdge(nodes.front());
}

/// Whether the node only passes a value on to the graph's results, or to its state.
bool Matcher::isOnlyReturned(NodeId node) const {
    for (std::size_t steps = 0; steps < kMostReadersTried; ++steps) {
        const bool writesState = m_flow.rules(node).effect == OperatorRules::Effect::WritesElements &&
                                 m_flow.producer(m_flow.input(node)) == kNone;
        if (m_flow.output(node) == kNone || !(writesState || passesValueOn(m_lifting.roles[node]))) break;
        const std::span<const NodeId> uses = m_flow.uses(m_flow.output(node));
        if (uses.size() != 1) return uses.empty();
        node = uses.front();
    }
    return false;
}

/// If the pattern computes in another precision, adds the casts of its operands and of its result to `nodes`.
void Matcher::addOuterCasts(std::vector<NodeId>& nodes, const std::vector<ValueId>& borders) const {
    const GraphId graph = m_flow.graphOf(nodes.front());
    const auto isCast = [&](NodeId node) {
        return isFree(node) && isTransparent(node) && m_flow.graphOf(node) == graph && !m_flow.hasControlEdge(node);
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
    if (m_claims != nullptr) m_claims->push_back({step, nodes});
    addOuterCasts(nodes, borders);
    const std::vector<std::vector<NodeId>> parts = partsOf(std::move(nodes));
    if (parts.size() == 1) {
        addPart(std::move(step), parts.front(), parts.front().size() == 1 ? Unit::Kind::Stored : Unit::Kind::Pattern);
        return true;
    }
    for (std::size_t index = 0; index < parts.size(); ++index) {
        Unit::Step part = step;
        std::erase_if(part.operands, [&](const Unit::Operand& operand) {
            return std::ranges::none_of(parts[index], [&](NodeId node) {
                return std::ranges::any_of(m_flow.dataInputs(node),
                                           [&](ValueId value) { return origin(value) == origin(operand.value); });
            });
        });
        if (!holds(parts[index], part.node)) part.node = parts[index].back();
        part.arguments.emplace_back(Str("part"), static_cast<std::int64_t>(index + 1));
        part.arguments.emplace_back(Str("parts"), std::ssize(parts));
        addPart(std::move(part), parts[index], Unit::Kind::Part);
    }
    return true;
}

/// Splits a pattern that lies in several frames. Two nodes are in one part if one reads the other, and no path between
/// them leaves their graph. Parts that only pass a value on are dropped.
std::vector<std::vector<NodeId>> Matcher::partsOf(std::vector<NodeId> nodes) const {
    if (std::ranges::all_of(nodes, [&](NodeId node) { return m_flow.graphOf(node) == m_flow.graphOf(nodes.front()); }))
        return {nodes};
    std::ranges::sort(nodes, {}, [&](NodeId node) { return m_flow.positionOf(node); });
    std::vector<std::size_t> crossings(nodes.size()); // the most borders of frames that a path to the node crosses
    std::vector<std::size_t> labels(nodes.size());    // equal for the nodes of one part
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        labels[index] = index;
        // The first pass counts the node's crossings, and the second joins it with the producers that have as many.
        for (const bool joining : {false, true}) {
            for (const ValueId value : m_flow.dataInputs(nodes[index])) {
                const std::size_t before = std::ranges::find(nodes, m_flow.producer(value)) - nodes.begin();
                if (before >= index) continue;
                const bool crosses = m_flow.graphOf(nodes[before]) != m_flow.graphOf(nodes[index]);
                crossings[index] = std::max(crossings[index], crossings[before] + (crosses ? 1 : 0));
                if (joining && !crosses && crossings[before] == crossings[index])
                    std::ranges::replace(labels, std::size_t{labels[before]}, index);
            }
        }
    }
    std::vector<std::vector<NodeId>> parts(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) parts[labels[index]].push_back(nodes[index]);
    std::erase_if(parts, [&](const std::vector<NodeId>& part) {
        return std::ranges::all_of(part, [&](NodeId node) { return passesValueOn(m_lifting.roles[node]); });
    });
    return parts;
}

void Matcher::addPart(Unit::Step step, std::span<const NodeId> nodes, Unit::Kind kind) {
    // Layout changes and casts are often the caller's, and do not say which module the operation is.
    ScopeId scope = m_flow.model().nodes[step.node].scope;
    for (const NodeId node : nodes) {
        const ScopeId own = m_flow.model().nodes[node].scope;
        if (own != kNone && isFree(node) && !isLayout(node) && !isTransparent(node))
            scope = m_flow.scopes().common(scope, own);
    }
    addUnit(m_lifting, {kind, scope, {std::move(step)}}, nodes);
}

} // namespace netlens::lifting
