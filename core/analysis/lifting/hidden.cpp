#include "core/analysis/lifting/passes.h"

// Where the hidden nodes go, and the edges that remain between units.
namespace netlens::lifting {
namespace {

class HiddenNodePlacer {
public:
    HiddenNodePlacer(Dataflow& flow, Lifting& lifting)
        : m_flow(flow), m_model(flow.model()), m_lifting(lifting), m_units(lifting.unitOfNode),
          m_tops(m_model.nodes.size(), kNone) {}

    void run() {
        findTops();
        const std::vector<NodeId>& order = m_flow.order();
        // A hidden node goes to the first unit that needs it; failing that to one that feeds it, and else to the unit
        // before it in its graph.
        std::vector<UnitId> readers(m_model.nodes.size(), kNone);
        for (auto node = order.rbegin(); node != order.rend(); ++node) {
            offer(*node, readers[*node]);
            const UnitId unit = m_units[m_tops[*node]];
            for (const ValueId value : m_flow.inputs(*node)) {
                const NodeId before = m_flow.producer(value);
                if (before != kNone && canHold(unit, m_tops[before])) readers[before] = unit;
            }
        }
        // By graph: the unit that was passed last. The backward pass makes that the graph's first unit to begin with.
        std::vector<UnitId> latest(m_model.graphs.size(), kNone);
        for (auto node = order.rbegin(); node != order.rend(); ++node) noteLatest(latest, *node);
        for (const NodeId node : order) {
            for (const ValueId value : m_flow.inputs(node)) {
                if (const NodeId before = m_flow.producer(value); before != kNone) offer(node, m_units[m_tops[before]]);
            }
            const NodeId top = m_tops[node];
            if (needsUnit(top)) {
                const UnitId near = latest[m_flow.graphOf(top)];
                m_units[top] = near != kNone ? near : addUnitOfHidden(top);
            }
            noteLatest(latest, top);
        }
        for (const NodeId node : order) {
            m_units[node] = m_units[m_tops[node]];
            if (m_tops[node] == node && m_units[node] != kNone) m_lifting.units[m_units[node]].nodes.push_back(node);
        }
    }

private:
    /// Fills `m_holdsUnits` and `m_tops`. A node whose subgraphs hold no unit is hidden with all that is in them.
    void findTops() {
        m_holdsUnits.assign(m_model.nodes.size(), false);
        for (const NodeId node : m_flow.order()) {
            if (m_units[node] == kNone || graphOf(m_units[node]) != m_flow.graphOf(node)) continue;
            if (!m_lifting.units[m_units[node]].isAuxiliary()) m_holdsUnits[node] = true;
            for (NodeId owner = m_flow.ownerOf(node); owner != kNone && !m_holdsUnits[owner];
                 owner = m_flow.ownerOf(owner))
                m_holdsUnits[owner] = true;
        }
        for (const NodeId node : m_flow.order()) {
            NodeId top = node;
            for (NodeId owner = m_flow.ownerOf(node); owner != kNone && !m_holdsUnits[owner];
                 owner = m_flow.ownerOf(owner))
                top = owner;
            m_tops[node] = top;
        }
    }

    [[nodiscard]] GraphId graphOf(UnitId unit) const { return m_flow.graphOf(m_lifting.units[unit].mainNode()); }
    [[nodiscard]] bool needsUnit(NodeId top) const { return m_units[top] == kNone && !m_holdsUnits[top]; }

    /// Whether the hidden node `top` may join the unit. The unit of a branch or a loop takes none, since it is drawn as
    /// a frame around its subgraphs.
    [[nodiscard]] bool canHold(UnitId unit, NodeId top) const {
        if (unit == kNone || graphOf(unit) != m_flow.graphOf(top)) return false;
        const Unit& found = m_lifting.units[unit];
        const Node& main = m_model.nodes[found.mainNode()];
        return found.isAuxiliary() || (main.subgraphs.empty() && main.kind == Node::Kind::Operator);
    }

    /// Puts the node into the unit, if it has none yet and this one can hold it.
    void offer(NodeId node, UnitId unit) {
        if (needsUnit(m_tops[node]) && canHold(unit, m_tops[node])) m_units[m_tops[node]] = unit;
    }

    void noteLatest(std::vector<UnitId>& latest, NodeId node) const {
        if (canHold(m_units[node], node)) latest[m_flow.graphOf(node)] = m_units[node];
    }

    UnitId addUnitOfHidden(NodeId node) {
        return addUnit(m_lifting, {Unit::Kind::Bookkeeping, kNone, {{{}, Category::Bookkeeping, node}}}, {});
    }

    Dataflow& m_flow;
    const Model& m_model;
    Lifting& m_lifting;
    std::vector<UnitId>& m_units;
    std::vector<NodeId> m_tops;     ///< by node: itself, or the outermost hidden node around it
    std::vector<bool> m_holdsUnits; ///< by node: whether it stays in the picture
};

/// Fills `Lifting::values` and `Lifting::edgeTypes`, by following each result through the nodes that pass it on.
void findEdges(Dataflow& flow, Lifting& lifting) {
    const Model& model = flow.model();
    /// A chain of such nodes, up to one value.
    struct Run {
        ValueId start = kNone; ///< the value before the nodes that pass it on
        bool isTransposed = false;
        bool isOnlyUse = true; ///< whether nothing else reads a value along the chain
    };
    std::vector<Run> runs(model.values.size());
    for (const NodeId node : flow.order()) {
        if (lifting.roles[node] != NodeRole::Operation) continue;
        for (const ValueId value : flow.outputs(node)) lifting.values[value].edge = value;
    }
    for (const NodeId node : flow.order()) {
        const NodeRole role = lifting.roles[node];
        if (!passesValueOn(role)) continue;
        const ValueId input = flow.input(node);
        const ValueId output = flow.output(node);
        const Lifting::ValueUse before =
            lifting.values[model.values[input].producer == kNone ? model.resolve(input) : input];
        Run& run = runs[output] = runs[input];
        if (run.start == kNone) run.start = input;
        run.isOnlyUse = run.isOnlyUse && flow.uses(input).size() == 1 && !flow.isResult(input);
        run.isTransposed = run.isTransposed || (role == NodeRole::Layout && !flow.is<Reshape>(node));

        Lifting::ValueUse& use = lifting.values[output] = before;
        if (role == NodeRole::Layout) use.rearranged = run.isTransposed || !flow.haveSameShape(run.start, output);
        // If no unit of its graph reads this node, it was placed in the unit that feeds it, and gives that unit's
        // result.
        const NodeId producer = flow.producer(input);
        const bool isAtEnd =
            use.edge == input && producer != kNone && lifting.unitOfNode[producer] == lifting.unitOfNode[node];
        if (isAtEnd) use.edge = output;

        const auto own = lifting.edgeTypes.find(output);
        const auto type = own != lifting.edgeTypes.end() || !isAtEnd ? own : lifting.edgeTypes.find(input);
        if (type == lifting.edgeTypes.end() || use.edge == kNone) continue;
        if (isAtEnd || run.isOnlyUse || flow.uses(run.start).size() == 1) {
            lifting.edgeTypes.emplace(use.edge, Lifting::EdgeType(type->second));
        } else {
            use.rearranged = true;
        }
    }
    // What stands for a value across a graph's border has that value's edge.
    for (ValueId value = 0; value < model.values.size(); ++value) {
        ValueId source = flow.source(value);
        while (model.values[source].producer == kNone && model.values[source].boundTo != kNone)
            source = flow.source(model.values[source].boundTo);
        if (source != value) lifting.values[value] = lifting.values[source];
    }
}

/// The edge by which a mask, cosine or sine enters the unit. The unit may hold nodes that adapt it, so this goes back
/// from `operand` until it finds one of the unit's inputs.
ValueId enteringEdgeOf(Dataflow& flow, const Lifting& lifting, const Unit& unit, ValueId operand) {
    constexpr int kMostAdaptingNodes = 8;
    ValueId edge = lifting.values[operand].edge;
    for (int steps = 0; steps < kMostAdaptingNodes && edge != kNone && unit.inputOn(edge) == nullptr; ++steps) {
        const NodeId producer = flow.producer(edge);
        if (producer == kNone) return kNone;
        edge = kNone;
        for (const ValueId value : flow.dataInputs(producer)) edge = std::min(edge, lifting.values[value].edge);
    }
    return edge;
}

} // namespace

void placeHiddenNodes(Dataflow& flow, Lifting& lifting) {
    HiddenNodePlacer(flow, lifting).run();
}

void connectUnits(Dataflow& flow, Lifting& lifting) {
    findEdges(flow, lifting);
    for (const NodeId node : flow.order()) {
        if (lifting.roles[node] != NodeRole::Operation) continue;
        const UnitId id = lifting.unitOfNode[node];
        for (const ValueId value : flow.dataInputs(node)) {
            const ValueId edge = lifting.values[value].edge;
            const NodeId producer = flow.producer(edge);
            if (edge != kNone && (producer == kNone || lifting.unitOfNode[producer] != id))
                lifting.units[id].inputs.push_back({edge, value});
        }
    }
    for (Unit& unit : lifting.units) {
        std::ranges::sort(unit.inputs, {}, [](const Unit::Input& input) { return std::pair(input.edge, input.value); });
        const auto isSame = [](const Unit::Input& a, const Unit::Input& b) { return a.edge == b.edge; };
        unit.inputs.truncate(std::unique(unit.inputs.begin(), unit.inputs.end(), isSame) - unit.inputs.begin());
        for (const Unit::Operand& operand : unit.steps.front().operands) {
            const Unit::Input* input = unit.inputOn(lifting.values[operand.value].edge);
            if (input != nullptr && operand.name == "input")
                unit.inputs[input - unit.inputs.begin()].value = operand.value;
            if (operand.name != "mask" && operand.name != "cos" && operand.name != "sin") continue;
            const ValueId edge = enteringEdgeOf(flow, lifting, unit, operand.value);
            if (flow.producer(edge) != kNone) lifting.edgeNames.emplace(edge, operand.name);
        }
    }
}

} // namespace netlens::lifting
