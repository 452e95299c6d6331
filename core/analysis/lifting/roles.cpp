#include "core/analysis/lifting/arranging.h"
#include "core/analysis/lifting/passes.h"

namespace netlens::lifting {
namespace {

/// A list of more integers than this is a table, and no shape.
constexpr std::uint64_t kLongestShape = 8;

bool isNumberOrShape(const Tensor& tensor) {
    const bool isIndex = tensor.dtype.name == "int64" || tensor.dtype.name == "int32";
    return tensor.shape.empty() || (isIndex && tensor.shape.size() == 1 && tensor.elementCount() <= kLongestShape);
}

class RoleFinder {
public:
    RoleFinder(Dataflow& flow, Lifting& lifting)
        : m_flow(flow), m_model(flow.model()), m_lifting(lifting), m_roles(lifting.roles),
          m_kinds(m_model.values.size(), Kind::Data), m_arranges(m_model.nodes.size()) {}

    void run() {
        m_roles.assign(m_model.nodes.size(), NodeRole::Outside);
        for (const NodeId node : m_flow.order())
            m_roles[node] = isWiredThrough(m_model, m_model.nodes[node]) ? NodeRole::Frame : NodeRole::Unused;
        markNeeded();
        findStoredValues();
        assignByOperands();
        if (findArrangingRanges()) assignByOperands();
        hideInsideOfHidden();
        m_flow.indexUses(m_roles);
        for (const NodeId node : m_flow.order()) pairQuantization(node);
        dropWhatFeedsOnlySizes();
        keepLastNodes();
        m_flow.indexUses(m_roles);
    }

private:
    /// What a value's elements depend on, from least to most.
    enum class Kind : std::uint8_t { Number, Size, Weight, Data };

    [[nodiscard]] bool givesResult(NodeId node) const {
        return std::ranges::any_of(m_flow.outputs(node), [&](ValueId value) { return m_flow.isResult(value); });
    }

    /// Changes `Unused` to `Operation` for the nodes that the graph's results or side effects depend on.
    void markNeeded() {
        std::vector<NodeId> stack;
        const auto need = [&](NodeId node) {
            while (node != kNone && m_roles[node] == NodeRole::Frame) node = m_flow.ownerOf(node);
            if (node == kNone || m_roles[node] != NodeRole::Unused) return;
            m_roles[node] = NodeRole::Operation;
            stack.push_back(node);
        };
        // Without outputs, or with edges that may be missing, nothing is certain to be dead.
        const auto isGuessed = [&](NodeId node) { return m_model.nodes[node].edgesGuessed; };
        const bool keepsAll = m_flow.root().outputs.empty() || std::ranges::any_of(m_flow.order(), isGuessed);
        for (const NodeId node : m_flow.order()) {
            const bool isCheck = m_flow.info(node).category == Category::Bookkeeping;
            const bool hasEffect = !m_flow.isPure(node) && (!m_flow.rules(node).random || m_flow.outputs(node).empty());
            if (hasEffect || m_flow.hasControlEdge(node) || (keepsAll && !isCheck) || givesResult(node)) need(node);
        }
        while (!stack.empty()) {
            const NodeId node = stack.back();
            stack.pop_back();
            need(m_flow.ownerOf(node));
            for (const ValueId value : m_flow.inputs(node)) need(m_flow.producer(value));
        }
    }

    void findStoredValues() {
        for (ValueId id = 0; id < m_model.values.size(); ++id) {
            const Value& value = m_model.values[id];
            if (value.tensor != kNone && value.producer == kNone) m_lifting.values[id].stored = id;
            if (m_flow.isConstant(id))
                m_kinds[id] = value.tensor == kNone || isNumberOrShape(m_model.tensors[value.tensor]) ? Kind::Number
                                                                                                      : Kind::Weight;
        }
        // The counter and the carried values of a loop that is only bookkeeping count as sizes.
        for (const Graph& graph : m_model.graphs) {
            if (graph.owner == kNone || m_flow.info(graph.owner).category != Category::Bookkeeping) continue;
            for (const ValueId value : graph.inputs) m_kinds[value] = Kind::Size;
        }
    }

    void assignByOperands() {
        for (const NodeId node : m_flow.order()) {
            if (m_roles[node] != NodeRole::Frame && m_roles[node] != NodeRole::Unused) m_roles[node] = roleOf(node);
        }
    }

    /// A range counts as data, so that positions get a box. But one that only tells how to arrange other data is size
    /// arithmetic. Fills `m_arranges`, and returns whether there is such a range.
    bool findArrangingRanges() {
        if (std::ranges::none_of(m_flow.order(), [&](NodeId node) { return m_flow.is<Range>(node); })) return false;
        m_flow.indexUses(m_roles);
        m_arranges = findArrangingNodes(m_flow, [&](ValueId value) { return m_kinds[value] == Kind::Data; });
        return std::ranges::any_of(m_flow.order(),
                                   [&](NodeId node) { return m_flow.is<Range>(node) && m_arranges[node]; });
    }

    [[nodiscard]] std::uint64_t storedSize(ValueId value) const {
        return value == kNone ? 0 : m_model.tensors[m_model.values[value].tensor].elementCount();
    }

    NodeRole roleOf(NodeId node) {
        const OperatorRules& rules = m_flow.rules(node);
        const bool isBookkeeping = m_flow.info(node).category == Category::Bookkeeping;
        if (!m_model.nodes[node].subgraphs.empty() && !isBookkeeping) return NodeRole::Operation;
        if (rules.random || m_model.nodes[node].edgesGuessed) return NodeRole::Operation;
        if (m_flow.is<Range>(node) && !m_arranges[node]) return NodeRole::Operation;
        if (m_flow.hasControlEdge(node) && !(rules.readsOnlyTypes && isBookkeeping)) return NodeRole::Operation;

        Kind kind = rules.readsOnlyTypes || m_flow.is<Range>(node) ? Kind::Size : Kind::Number;
        ValueId stored = kNone;
        for (const ValueId value : m_flow.dataInputs(node)) {
            kind = std::max(kind, m_kinds[value]);
            if (storedSize(m_lifting.values[value].stored) > storedSize(stored))
                stored = m_lifting.values[value].stored;
        }
        // A write in place into a constant gives a constant too, provided that later nodes read the node's result.
        const bool isFunction =
            m_flow.isPure(node) || (rules.effect != OperatorRules::Effect::None && m_flow.output(node) != kNone &&
                                    !m_model.values[m_flow.output(node)].consumers.empty());
        // In a graph that takes no input, the constants are the whole model.
        if (kind == Kind::Data || !isFunction || m_flow.root().inputs.empty()) return passingRoleOf(node);
        if (m_flow.is<Fill>(node)) {
            const Fact filled = m_flow.fact(m_flow.output(node));
            if (filled.shape ? filled.shape->size() > 1 : filled.dtype != kInt64) kind = Kind::Weight;
        }
        for (const ValueId value : m_flow.outputs(node)) {
            m_kinds[value] = kind;
            if (kind != Kind::Size) m_lifting.values[value].stored = stored;
        }
        return kind == Kind::Size || (kind == Kind::Number && isBookkeeping) ? NodeRole::Size : NodeRole::Constant;
    }

    [[nodiscard]] bool takesAll(const Slice& slice) const {
        return std::ranges::all_of(slice.ranges, [](const Slice::Range& range) {
            return range.start.is(0) && range.end.is(INT64_MAX) && range.step.is(1);
        });
    }

    /// For a node that reads data: `NoOp` or `Layout` if it only passes its first input on, and else `Operation`.
    NodeRole passingRoleOf(NodeId node) {
        const ValueId input = m_flow.input(node);
        const ValueId output = m_flow.output(node);
        if (input == kNone || output == kNone || m_flow.rules(node).fused) return NodeRole::Operation;
        const auto isData = [&](ValueId value) { return m_kinds[value] == Kind::Data; };
        const auto isRead = [&](ValueId value) {
            return m_flow.isResult(value) || !m_model.values[value].consumers.empty();
        };
        const std::span<const ValueId> operands = m_flow.dataInputs(node);
        if (operands.empty() || std::ranges::any_of(operands.subspan(1), isData) ||
            std::ranges::any_of(m_flow.outputs(node).subspan(1), isRead))
            return NodeRole::Operation;

        if (m_flow.is<Transpose>(node)) return NodeRole::Layout;
        if (m_flow.is<Reshape>(node) || m_flow.is<Cast>(node) || m_flow.is<Identity>(node)) {
            const DType before = m_flow.fact(input).dtype;
            const DType after = m_flow.fact(output).dtype;
            const bool areKnown = !before.name.empty() && !after.name.empty();
            if (areKnown ? before != after : m_flow.is<Cast>(node)) return NodeRole::Operation;
            const bool changesLayout = m_model.typeOf(input).layout != m_model.typeOf(output).layout;
            const bool changesShape = m_flow.is<Reshape>(node) && !m_flow.haveSameShape(input, output);
            return changesLayout || changesShape ? NodeRole::Layout : NodeRole::NoOp;
        }
        bool changesNothing = false;
        if (const auto dropout = m_flow.as<Dropout>(node)) {
            changesNothing = m_flow.number(dropout->training) == 0.0 || m_flow.number(dropout->probability) == 0.0;
        } else if (const auto slice = m_flow.as<Slice>(node)) {
            const auto isForward = [](const Slice::Range& range) { return range.step.is(1); };
            changesNothing = takesAll(*slice) ||
                             (std::ranges::all_of(slice->ranges, isForward) && m_flow.haveSameShape(input, output));
        } else if (m_flow.is<Expand>(node) || (m_flow.is<Concatenate>(node) && operands.size() == 1)) {
            changesNothing = m_flow.haveSameShape(input, output);
        }
        return changesNothing ? NodeRole::NoOp : NodeRole::Operation;
    }

    [[nodiscard]] bool isHidden(NodeId node) const { return m_roles[node] >= NodeRole::Constant; }

    /// A branch or a loop on sizes is hidden whole, unless something in it reads data.
    void hideInsideOfHidden() {
        const std::vector<NodeId>& order = m_flow.order();
        for (const NodeId node : order) {
            const NodeId owner = m_flow.ownerOf(node);
            if (owner != kNone && isHidden(owner) && m_roles[node] == NodeRole::Operation)
                m_roles[owner] = NodeRole::Operation;
        }
        for (auto node = order.rbegin(); node != order.rend(); ++node) {
            const NodeId owner = m_flow.ownerOf(*node);
            if (owner != kNone && isHidden(owner)) m_roles[*node] = m_roles[owner];
        }
    }

    [[nodiscard]] bool isSameOperand(const Fact& a, const Fact& b) {
        if (a.isNone() || b.isNone()) return a.isNone() && b.isNone();
        if (a.source != kNone && m_flow.source(a.source) == m_flow.source(b.source)) return true;
        return m_flow.number(a) && m_flow.number(a) == m_flow.number(b);
    }

    [[nodiscard]] bool hasFixedScale(NodeId node) const {
        return m_roles[node] == NodeRole::Operation && !m_flow.hasControlEdge(node) && m_flow.output(node) != kNone &&
               m_flow.input(node) != kNone && std::ranges::none_of(m_flow.inputs(node).subspan(1), [&](ValueId value) {
                   return m_kinds[value] == Kind::Data;
               });
    }

    /// If the node quantizes, and all its readers dequantize with the same scale and zero point, gives them all the
    /// role `Quantization`.
    void pairQuantization(NodeId node) {
        if (!m_flow.is<Requantize>(node) || !hasFixedScale(node)) return;
        const auto quantize = m_flow.as<Requantize>(node);
        const ValueId rounded = m_flow.output(node);
        const DType dtype = m_flow.fact(rounded).dtype;
        if (!quantize || isReal(dtype) || m_flow.isResult(rounded) || m_flow.uses(rounded).empty()) return;
        // With several scales that differ, the two nodes might apply them along different axes.
        if (quantize->scale.shape && !product(*quantize->scale.shape).is(1) && !m_flow.number(quantize->scale)) return;
        for (const NodeId reader : m_flow.uses(rounded)) {
            const auto back = hasFixedScale(reader) ? m_flow.as<Requantize>(reader) : std::nullopt;
            if (!back || m_flow.input(reader) != rounded) return;
            const DType result = m_flow.fact(m_flow.output(reader)).dtype;
            if (!(isReal(result) || result.name.empty())) return;
            // A tensor that carries its own scale needs none to be given.
            if (!back->scale.isNone() &&
                !(isSameOperand(quantize->scale, back->scale) && isSameOperand(quantize->zeroPoint, back->zeroPoint)))
                return;
        }
        m_roles[node] = NodeRole::Quantization;
        const Lifting::EdgeType type{dtype, m_flow.number(quantize->scale), m_flow.number(quantize->zeroPoint)};
        for (const NodeId reader : m_flow.uses(rounded)) {
            m_roles[reader] = NodeRole::Quantization;
            m_lifting.edgeTypes.emplace(m_flow.output(reader), type);
        }
    }

    void dropWhatFeedsOnlySizes() {
        for (auto node = m_flow.order().rbegin(); node != m_flow.order().rend(); ++node) {
            if (!passesValueOn(m_roles[*node]) || m_flow.isResult(m_flow.output(*node))) continue;
            const auto isSize = [&](NodeId reader) { return m_roles[reader] == NodeRole::Size; };
            if (std::ranges::all_of(m_flow.uses(m_flow.output(*node)), isSize)) m_roles[*node] = NodeRole::Size;
        }
    }

    /// Makes operations of nodes that would otherwise have no box: those that give a result of the model, and the last
    /// nodes of a graph that only passes values on, such as a branch or a delegate that only transposes.
    void keepLastNodes() {
        std::vector<bool> hasOperation(m_model.graphs.size());
        for (const NodeId node : m_flow.order()) {
            if (isHidden(node) && givesResult(node)) m_roles[node] = NodeRole::Operation;
            const Node& stored = m_model.nodes[node];
            if (m_roles[node] == NodeRole::Operation && stored.subgraphs.empty()) hasOperation[stored.graph] = true;
        }
        for (const NodeId node : m_flow.order()) {
            const GraphId graph = m_flow.graphOf(node);
            if (!passesValueOn(m_roles[node]) || hasOperation[graph]) continue;
            const NodeId owner = m_flow.ownerOf(node);
            if (owner != kNone && m_roles[owner] == NodeRole::Frame &&
                m_flow.info(owner).category != Category::Delegate)
                continue;
            const auto goesOn = [&](NodeId reader) {
                return passesValueOn(m_roles[reader]) && m_flow.graphOf(reader) == graph;
            };
            if (std::ranges::none_of(m_flow.uses(m_flow.output(node)), goesOn)) m_roles[node] = NodeRole::Operation;
        }
    }

    Dataflow& m_flow;
    const Model& m_model;
    Lifting& m_lifting;
    std::vector<NodeRole>& m_roles;
    std::vector<Kind> m_kinds;    ///< by value
    std::vector<bool> m_arranges; ///< by node: see `findArrangingNodes`
};

} // namespace

void assignRoles(Dataflow& flow, Lifting& lifting) {
    RoleFinder(flow, lifting).run();
}

} // namespace netlens::lifting
