#include "core/analysis/lifting/passes.h"

#include <map>

// Finds the arithmetic that computes attention masks and positions. It must not depend on a layer. Besides, either its
// result is used only as a mask or as a rotary embedding's cosine or sine, or it starts from a range, such as `arange`,
// and from integers alone.
namespace netlens::lifting {
namespace {

/// What a value is computed from.
struct Ancestry {
    bool layer = false; ///< a layer, or anything else that is not known to be plain arithmetic
    bool reals = false; ///< an input of the model that holds data, and not ids or flags
    bool table = false; ///< a stored matrix of floats that is indexed, such as an embedding
    bool range = false; ///< a `Range`

    void add(const Ancestry& other) {
        *this = {layer || other.layer, reals || other.reals, table || other.table, range || other.range};
    }
};

/// What a value is used for.
struct Purpose {
    bool mask = false;
    bool positions = false;
    bool other = false;
    bool returned = false;

    void add(const Purpose& more) {
        *this = {mask || more.mask, positions || more.positions, other || more.other, returned || more.returned};
    }
};

class MaskGatherer {
public:
    explicit MaskGatherer(Matcher& matcher)
        : m_matcher(matcher), m_flow(matcher.flow()), m_model(m_flow.model()), m_lifting(matcher.lifting()),
          m_ancestries(m_model.values.size(), {.layer = true}), m_nodes(m_model.nodes.size()) {}

    void run() {
        for (const ValueId input : m_flow.root().inputs) {
            const DType dtype = m_flow.fact(input).dtype;
            // Narrow integers are pixels or samples, and no ids.
            const bool holdsIds = dtype == kBool || (dtype.encoding == Encoding::Signed && dtype.bits >= 32);
            m_ancestries[input] = {.reals = !m_flow.isPlain(input) && !holdsIds};
        }
        const std::vector<NodeId>& order = m_flow.order();
        for (const NodeId node : order) findAncestry(node);
        for (auto node = order.rbegin(); node != order.rend(); ++node) findPurpose(*node);
        findEnclosedWrappers();
        for (const NodeId node : order) {
            if (m_nodes[node].isCandidate) countCrossings(node);
            if (m_nodes[node].isGathered) gather(node);
        }
    }

private:
    struct NodeState {
        bool isCandidate = false; ///< it is arithmetic that depends on no layer
        bool isGathered = false;  ///< it goes into a unit of masks or positions
        Purpose purpose;
        ScopeId scope = kNone;       ///< the innermost one around both the node and all that use it
        UnitId user = kNone;         ///< the only pattern that uses it
        NodeId top = kNone;          ///< the outermost wrapper around it that holds no other operation, or itself
        std::uint32_t crossings = 0; ///< the most borders of frames that a path to it crosses
    };

    [[nodiscard]] bool isLayer(NodeId node) {
        const Category category = m_flow.info(node).category;
        if (category == Category::Layer) {
            // An outer product is no layer: rotary embeddings get their angles as that of frequencies and positions.
            const auto op = m_flow.as<MatrixProduct>(node);
            const auto einsum = m_flow.as<Einsum>(node);
            const auto isVector = [](const Fact& each) { return each.shape && each.shape->size() == 1; };
            if (einsum) return !std::ranges::all_of(einsum->operands, isVector);
            return !op || !op->left.shape || op->left.shape->empty() || !op->left.shape->back().is(1);
        }
        return category == Category::Attention || category == Category::Normalization || category == Category::Pooling;
    }

    void findAncestry(NodeId node) {
        const NodeRole role = m_lifting.roles[node];
        if (role != NodeRole::Operation && !passesValueOn(role)) return;
        if (m_lifting.unitOfNode[node] != kNone || !m_model.nodes[node].subgraphs.empty()) return;
        const bool worksInPlace = m_flow.rules(node).effect == OperatorRules::Effect::WritesElements;
        if (m_flow.hasControlEdge(node) || !(m_flow.isPure(node) || worksInPlace) || m_flow.rules(node).random) return;
        Ancestry ancestry{.range = m_flow.is<Range>(node)};
        for (const ValueId value : m_flow.dataInputs(node)) {
            if (!m_matcher.isFixed(value)) {
                ancestry.add(m_ancestries[value]);
            } else if (m_flow.info(node).category == Category::Embedding ||
                       m_flow.info(node).category == Category::Tensor) {
                const Fact table = m_flow.fact(value);
                ancestry.table = ancestry.table || (isReal(table.dtype) && table.shape && table.shape->size() > 1);
            }
        }
        if (ancestry.layer || isLayer(node)) return;
        m_nodes[node].isCandidate = true;
        for (const ValueId value : m_flow.outputs(node)) m_ancestries[value] = ancestry;
    }

    /// What a node that is no candidate uses the value for.
    [[nodiscard]] Purpose purposeIn(NodeId reader, ValueId value) const {
        const UnitId unit = m_lifting.unitOfNode[reader];
        if (unit == kNone) return {.other = true};
        for (const Unit::Operand& operand : m_lifting.units[unit].steps.front().operands) {
            if (operand.value != value) continue;
            if (operand.name == "mask") return {.mask = true};
            if (operand.name == "cos" || operand.name == "sin") return {.positions = true};
        }
        return {.other = true};
    }

    void findPurpose(NodeId node) {
        NodeState& state = m_nodes[node];
        if (!state.isCandidate) return;
        state.scope = m_model.nodes[node].scope;
        bool feedsOnlyGathered = true;
        std::optional<UnitId> user;
        for (const ValueId value : m_flow.outputs(node)) {
            state.purpose.returned = state.purpose.returned || m_flow.isResult(value);
            for (const NodeId reader : m_flow.uses(value)) {
                const NodeState& after = m_nodes[reader];
                const bool handsOn = after.isGathered || (after.isCandidate && passesValueOn(m_lifting.roles[reader]));
                const UnitId unit = handsOn ? after.user : m_lifting.unitOfNode[reader];
                state.purpose.add(handsOn ? after.purpose : purposeIn(reader, value));
                state.scope = m_flow.scopes().common(state.scope, handsOn ? after.scope : m_model.nodes[reader].scope);
                feedsOnlyGathered = feedsOnlyGathered && after.isGathered;
                user = user.value_or(unit) == unit ? unit : kNone;
            }
        }
        state.user = user.value_or(kNone);
        const ValueId output = m_flow.output(node);
        if (output == kNone || state.purpose.returned || m_flow.isResult(output)) return;
        if (passesValueOn(m_lifting.roles[node])) {
            state.isGathered = feedsOnlyGathered;
            return;
        }
        const Ancestry& ancestry = m_ancestries[output];
        const bool startsFromRange = ancestry.range && !ancestry.reals && !ancestry.table;
        // A table whose rows are added to the scores is a learned bias, and keeps its box. One of cosines does not.
        const bool isUsedAsSuch = !state.purpose.other && !(ancestry.table && state.purpose.mask) &&
                                  (state.purpose.mask || state.purpose.positions);
        state.isGathered = startsFromRange || isUsedAsSuch;
        if (!state.isGathered || !state.purpose.other) return;
        // Where its use does not tell, flags and what is chosen by flags count as a mask, and the rest as positions.
        state.purpose.other = false;
        const bool chooses = m_flow.rules(node).function == Function::Where || m_flow.fact(output).dtype == kBool;
        if (!state.purpose.mask && !state.purpose.positions) state.purpose = {.mask = chooses, .positions = !chooses};
    }

    /// A wrapper, such as a region without gradients, that holds no other operation goes into the unit whole.
    void findEnclosedWrappers() {
        std::vector<bool> holdsOther(m_model.nodes.size());
        for (const NodeId node : m_flow.order()) {
            const NodeId owner = m_flow.ownerOf(node);
            const bool isOther = m_lifting.roles[node] == NodeRole::Operation && !m_nodes[node].isGathered;
            holdsOther[node] = holdsOther[node] || isOther || m_flow.info(node).category == Category::Delegate;
            if (owner != kNone && holdsOther[node]) holdsOther[owner] = true;
        }
        for (auto node = m_flow.order().rbegin(); node != m_flow.order().rend(); ++node) {
            const NodeId owner = m_flow.ownerOf(*node);
            const bool isEnclosed = owner != kNone && m_lifting.roles[owner] == NodeRole::Frame && !holdsOther[owner];
            m_nodes[*node].top = isEnclosed ? m_nodes[owner].top : *node;
        }
    }

    /// Nodes before a delegate and nodes after it cannot share a unit, which would make a cycle. The number of borders
    /// crossed keeps them apart.
    void countCrossings(NodeId node) {
        NodeState& state = m_nodes[node];
        for (const ValueId value : m_flow.dataInputs(node)) {
            if (m_matcher.isFixed(value) || m_flow.producer(value) == kNone) continue;
            const NodeState& before = m_nodes[m_flow.producer(value)];
            const bool crosses = m_flow.graphOf(before.top) != m_flow.graphOf(state.top);
            state.crossings = std::max(state.crossings, before.crossings + (crosses ? 1 : 0));
        }
    }

    /// Whether the node only adapts a shared mask, cosine or sine for one pattern, and so belongs to that pattern's
    /// unit.
    [[nodiscard]] bool adaptsSharedValue(NodeId node) const {
        const NodeState& state = m_nodes[node];
        if (state.user == kNone || state.top != node) return false;
        if (m_flow.graphOf(m_lifting.units[state.user].mainNode()) != m_flow.graphOf(node)) return false;
        bool readsAny = false;
        for (const ValueId value : m_flow.dataInputs(node)) {
            if (m_matcher.isFixed(value)) continue;
            const NodeId before = m_flow.producer(value);
            if (before == kNone || (m_nodes[before].user != kNone && m_lifting.unitOfNode[before] != state.user))
                return false;
            readsAny = true;
        }
        return readsAny;
    }

    void gather(NodeId node) {
        const NodeState& state = m_nodes[node];
        if (adaptsSharedValue(node)) {
            m_lifting.unitOfNode[node] = state.user;
            m_lifting.roles[node] = NodeRole::Operation;
            return;
        }
        const Unit::Kind kind = !state.purpose.mask       ? Unit::Kind::Positions
                                : state.purpose.positions ? Unit::Kind::MaskAndPositions
                                                          : Unit::Kind::Mask;
        const auto [found, isNew] = m_units.try_emplace({m_flow.graphOf(state.top), state.scope, state.crossings});
        if (isNew)
            found->second = addUnit(m_lifting, {kind, state.scope, {{{}, Category::Bookkeeping, state.top}}}, {});
        UnitId& ofTop = m_lifting.unitOfNode[state.top];
        if (ofTop == kNone) ofTop = found->second;
        m_lifting.unitOfNode[node] = ofTop;
        m_lifting.roles[node] = NodeRole::Operation;
        Unit& unit = m_lifting.units[ofTop];
        if (unit.kind != kind) unit.kind = Unit::Kind::MaskAndPositions;
    }

    Matcher& m_matcher;
    Dataflow& m_flow;
    const Model& m_model;
    Lifting& m_lifting;
    std::vector<Ancestry> m_ancestries; ///< by value
    std::vector<NodeState> m_nodes;
    std::map<std::tuple<GraphId, ScopeId, std::uint32_t>, UnitId> m_units; ///< by graph, scope and crossings
};

} // namespace

void gatherMasks(Matcher& matcher) {
    MaskGatherer(matcher).run();
}

} // namespace netlens::lifting
