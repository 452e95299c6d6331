#include "core/analysis/lifting/passes.h"

#include <cmath>

// Units of one stored node, and badges.
namespace netlens::lifting {
namespace {

constexpr OperationName kEmbedding{"embedding", "Embedding"};
constexpr OperationName kQuantize{"quantize", "Quantize"};
constexpr OperationName kDequantize{"dequantize", "Dequantize"};

/// Whether a node's arguments can change what the function is called: a sum may have a factor, a division a rounding
/// mode, and a clamp the bounds of a ReLU.
bool dependsOnArguments(Function function) {
    using enum Function;
    return function == Add || function == Subtract || function == Divide || function == Remainder || function == Clamp;
}

class StepWriter {
public:
    StepWriter(Dataflow& flow, const Lifting& lifting, NodeId node)
        : m_flow(flow), m_lifting(lifting), m_step{nameOf(flow.info(node).rules), flow.info(node).category, node} {}

    Unit::Step write() && {
        const NodeId node = m_step.node;
        if (!describeOperation(node)) {
            for (const Port& port : m_flow.model().nodes[node].inputs) {
                for (const ValueId value : port.values) addWeight(nameOfWeight(port, value), value);
            }
        }
        // An operator that does more than its operation says so in its own name.
        if (m_flow.rules(node).fused && fusionsOf(m_flow.call(node)).empty()) m_step.name.title = {};
        return std::move(m_step);
    }

private:
    /// The name of the weight's row in the box: that of its port, or empty to use the value's own name. The latter says
    /// more for an item of a list, and for a table that an element-wise operator reads, such as position embeddings.
    [[nodiscard]] Str nameOfWeight(const Port& port, ValueId value) const {
        const Model& model = m_flow.model();
        const ValueId stored = m_lifting.values[m_flow.source(value)].stored;
        const bool isTable = stored != kNone && model.tensors[model.values[stored].tensor].elementCount() > 1;
        return port.values.size() > 1 || (isTable && m_flow.is<Elementwise>(m_step.node)) ? Str() : port.name;
    }

    /// Refines the step's name and category from the node's neutral operation. Returns whether that has settled the
    /// step's weights too, as each `describe` does.
    bool describeOperation(NodeId node) {
        const bool isLayer = m_flow.is<Convolution>(node) || m_flow.is<Linear>(node) || m_flow.is<Normalization>(node);
        const bool hasOwnName =
            m_flow.is<Gather>(node) || m_flow.is<Requantize>(node) || dependsOnArguments(m_flow.rules(node).function);
        const auto operation = isLayer || hasOwnName ? operationOf(m_flow.call(node)) : std::nullopt;
        return operation && std::visit([this](const auto& op) { return describe(op); }, *operation);
    }

    template <typename Op>
    bool describe(const Op& /*op*/) {
        return false;
    }

    bool describe(const Convolution& op) {
        if (op.transposed) m_step.name = kTransposedConvolution;
        return addWeights({{"weight", op.filter.source}, {"bias", op.bias.source}});
    }

    bool describe(const Linear& op) { return addWeights({{"weight", op.weight.source}, {"bias", op.bias.source}}); }

    bool describe(const Normalization& op) {
        return addWeights({{"weight", op.scale.source},
                           {"bias", op.bias.source},
                           {"mean", op.mean.source},
                           {"variance", op.variance.source}});
    }

    bool describe(const Gather& op) {
        const bool isTable = op.axis == 0 && isReal(op.input.dtype) && op.input.shape && op.input.shape->size() == 2;
        const bool isListed = isTable && addWeights({{"weight", op.input.source}});
        if (isListed) m_step.category = Category::Embedding;
        if (m_step.category == Category::Embedding) m_step.name = kEmbedding;
        return isListed;
    }

    bool describe(const Requantize& op) {
        const DType result = m_flow.fact(m_flow.output(m_step.node)).dtype;
        if (!result.name.empty() && !op.input.dtype.name.empty() && isReal(op.input.dtype) != isReal(result))
            m_step.name = isReal(result) ? kDequantize : kQuantize;
        return false;
    }

    bool describe(const Elementwise& op) {
        m_step.name = nameOf(op.function);
        if (op.function != Function::Clamp || op.operands.size() != 3) return false;
        m_step.name = nameOfClamp(m_flow.number(op.operands[1]),
                                  op.operands[2].isNone() ? HUGE_VAL : m_flow.number(op.operands[2]));
        const bool isRelu = m_step.name.kind != nameOf(Function::Clamp).kind;
        if (isRelu) m_step.category = Category::Activation;
        return isRelu;
    }

    bool addWeights(std::initializer_list<Unit::Operand> operands) {
        for (const auto& [name, value] : operands) addWeight(name, value);
        return !m_step.operands.empty();
    }

    void addWeight(Str name, ValueId value) {
        if (value == kNone) return;
        value = m_flow.source(value);
        const Value& found = m_flow.model().values[value];
        const bool isWeight = found.producer != kNone ? m_lifting.roles[found.producer] == NodeRole::Constant
                                                      : m_lifting.values[value].edge == kNone;
        if (isWeight) m_step.operands.push_back({name, value});
    }

    Dataflow& m_flow;
    const Lifting& m_lifting;
    Unit::Step m_step;
};

/// The only unit that reads `result`, if it reads nothing else but weights; else `kNone`.
UnitId soleFollower(Matcher& matcher, ValueId result) {
    Dataflow& flow = matcher.flow();
    const Lifting& lifting = matcher.lifting();
    UnitId follower = kNone;
    for (ValueId value = result; follower == kNone;) {
        const std::span<const NodeId> uses = flow.uses(value);
        if (flow.isResult(value) || uses.empty()) return kNone;
        follower = lifting.unitOfNode[uses.front()];
        if (!std::ranges::all_of(uses, [&](NodeId node) { return lifting.unitOfNode[node] == follower; })) return kNone;
        if (follower != kNone) break;
        const NodeRole role = lifting.roles[uses.front()];
        if (uses.size() > 1 || (role != NodeRole::NoOp && role != NodeRole::Quantization)) return kNone;
        value = flow.output(uses.front());
        if (value == result) return kNone;
    }
    const Unit& unit = lifting.units[follower];
    const auto isOther = [&](ValueId value) {
        return !matcher.isFixed(value) && matcher.origin(value) != matcher.origin(result);
    };
    const bool readsOthers =
        unit.kind == Unit::Kind::Stored && std::ranges::any_of(flow.inputs(unit.mainNode()), isOther);
    return readsOthers || unit.kind >= Unit::Kind::Part || flow.hasControlEdge(unit.mainNode()) ? kNone : follower;
}

/// Whether `follower` lies within the parent module of `leader`. Joining the two then takes no parameters out of an
/// unrelated module.
bool staysInModule(Dataflow& flow, const Unit& leader, const Unit& follower) {
    if (flow.graphOf(leader.mainNode()) != flow.graphOf(follower.mainNode())) return false;
    if (leader.scope == kNone || follower.scope == kNone) return true;
    const ScopeId parent = flow.model().scopes[leader.scope].parent;
    return parent == kNone || flow.scopes().common(parent, follower.scope) == parent;
}

/// Removes each unit that has a leader, gives its nodes to that leader, and renumbers the rest.
void removeJoinedUnits(Lifting& lifting, const std::vector<UnitId>& leaders) {
    std::vector<UnitId> newIds(lifting.units.size());
    UnitId kept = 0;
    for (UnitId id = 0; id < lifting.units.size(); ++id) {
        if (leaders[id] != kNone) continue;
        if (kept != id) lifting.units[kept] = std::move(lifting.units[id]);
        newIds[id] = kept++;
    }
    lifting.units.resize(kept);
    for (UnitId& unit : lifting.unitOfNode) {
        if (unit != kNone) unit = newIds[leaders[unit] != kNone ? leaders[unit] : unit];
    }
}

} // namespace

void addStoredUnits(Dataflow& flow, Lifting& lifting) {
    for (const Graph& graph : flow.model().graphs) {
        for (const ValueId input : graph.inputs) {
            const Value& value = flow.model().values[input];
            if (value.tensor == kNone && value.boundTo == kNone) lifting.values[input].edge = input;
        }
    }
    for (const NodeId node : flow.order()) {
        if (lifting.roles[node] != NodeRole::Operation || lifting.unitOfNode[node] != kNone) continue;
        Unit unit{.scope = flow.model().nodes[node].scope};
        unit.steps.push_back(StepWriter(flow, lifting, node).write());
        for (const Fusion& fusion : fusionsOf(flow.call(node)))
            unit.steps.push_back({fusion.name, fusion.category, node});
        addUnit(lifting, std::move(unit), std::array{node});
    }
}

void addBadges(Matcher& matcher) {
    Dataflow& flow = matcher.flow();
    Lifting& lifting = matcher.lifting();
    std::vector<ValueId> results(lifting.units.size(), kNone);
    for (const NodeId node : flow.order()) {
        if (lifting.unitOfNode[node] != kNone) results[lifting.unitOfNode[node]] = flow.output(node);
    }
    std::vector<UnitId> leaders(lifting.units.size(), kNone); // by unit: the convolution whose badge it becomes
    std::vector<std::pair<NodeId, UnitId>> between;           // the transparent nodes before a badge
    for (UnitId id = 0; id < lifting.units.size(); ++id) {
        Unit& unit = lifting.units[id];
        if (unit.isAuxiliary() || leaders[id] != kNone || !flow.is<Convolution>(unit.mainNode())) continue;
        if (flow.hasControlEdge(unit.mainNode())) continue;
        ValueId result = results[id];
        // A normalization may leave its scale and shift to a second one.
        for (const Category category : {Category::Normalization, Category::Normalization, Category::Activation}) {
            const UnitId next = result == kNone ? kNone : soleFollower(matcher, result);
            if (next == kNone || leaders[next] != kNone || !staysInModule(flow, unit, lifting.units[next])) break;
            const Unit& follower = lifting.units[next];
            if (follower.steps.front().category != category || flow.is<ops::Softmax>(follower.mainNode())) continue;
            for (NodeId node = flow.uses(result).front(); lifting.unitOfNode[node] == kNone;) {
                between.emplace_back(node, id);
                node = flow.uses(flow.output(node)).front();
            }
            unit.steps.insert(unit.steps.end(), follower.steps.begin(), follower.steps.end());
            leaders[next] = id;
            result = results[next];
        }
    }
    for (const auto& [node, unit] : between) {
        lifting.unitOfNode[node] = unit;
        lifting.roles[node] = NodeRole::Operation;
    }
    removeJoinedUnits(lifting, leaders);
}

} // namespace netlens::lifting
