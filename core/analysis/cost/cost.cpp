#include "core/analysis/cost/cost.h"

#include "core/analysis/memory/lifetimes.h"
#include "core/base/saturate.h"
#include "core/operations/rules.h"

#include <algorithm>
#include <map>

namespace netlens {
namespace {

/// Whether a node stands for work of its own, rather than holding weights or other nodes.
bool computes(const Model& model, const Node& node) {
    if (model.graphs[node.graph].isModuleTree) return !node.outputs.empty() && !model.graphs[node.graph].inputs.empty();
    return node.kind == Node::Kind::Operator || (node.kind == Node::Kind::Wrapper && node.subgraphs.empty());
}

/// Whether an operator of this category may multiply matrices, so that its FLOPs are unknown without a rule, and not 0.
bool mayHoldProducts(Category category) {
    using enum Category;
    return category == Layer || category == Attention || category == Delegate || category == Other;
}

shapes::Int flopsOf(shapes::FactSource& types, const Node& node) {
    const OperatorInfo& info = types.model().operatorOf(node).info;
    if (info.rules == nullptr) return node.subgraphs.empty() && mayHoldProducts(info.category) ? shapes::Int() : 0;
    if (info.rules->flops == nullptr) return 0;
    const auto flops = shapes::ifKnown([&] { return info.rules->flops(shapes::Call(types, node)); });
    return flops && (!flops->known() || flops->value() >= 0) ? *flops : shapes::Int();
}

/// The bytes of a type as a formula of its named sizes. Unknown if it has a size that is neither named nor a number.
shapes::Int bytesByName(const Type& type) {
    const shapes::Fact fact = shapes::factOfType(type);
    return fact.shape && type.dtype.bits > 0 ? ceilDivide(product(*fact.shape) * type.dtype.bits, 8) : shapes::Int();
}

/// `formulas` keeps the results of `bytesByName`.
void addActivations(const Model& model, const Node& node, Cost& cost,
                    std::unordered_map<TypeId, shapes::Int>& formulas) {
    // The results of a branch or a loop are counted inside it.
    if (!node.subgraphs.empty() || model.operatorOf(node).info.category == Category::Bookkeeping) return;
    for (const Port& port : node.outputs) {
        for (const ValueId value : port.values) {
            const auto bytes = bytesOf(model.typeOf(value));
            cost.activationBytes = saturatingAdd(cost.activationBytes, bytes.value_or(0));
            if (bytes) continue;
            const auto [entry, isNew] = formulas.try_emplace(model.values[value].type);
            if (isNew) entry->second = bytesByName(model.typeOf(value));
            cost.withoutActivationBytes = 1;
            cost.leftOutActivationBytes = cost.leftOutActivationBytes + entry->second;
        }
    }
}

void setWeights(Cost& cost, const WeightTotals& weights) {
    cost.parameters = weights.parameters;
    cost.weightBytes = weights.bytes;
}

/// The sum is an upper bound if a part of it is `conditional`, and a lower bound if operators are left out or a loop
/// repeats. A lower bound leaves out the conditional part, which may not run.
CostFigure figureOf(std::uint64_t sum, std::uint64_t conditional, bool repeats, std::uint32_t leftOut,
                    const shapes::Int& leftOutSum) {
    if (leftOut == 0 && !repeats) return {sum, conditional > 0 ? CostFigure::Bound::Upper : CostFigure::Bound::Exact};
    CostFigure figure{sum - conditional, CostFigure::Bound::Lower, leftOut};
    if (leftOutSum.formula() != nullptr && conditional == 0 && !repeats && sum <= INT64_MAX)
        figure.formula = leftOutSum + static_cast<std::int64_t>(sum);
    return figure;
}

} // namespace

CostFigure Cost::flopsFigure() const {
    return figureOf(flops, conditionalFlops, flopsRepeat, withoutFlops, leftOutFlops);
}

CostFigure Cost::activationsFigure() const {
    return figureOf(activationBytes, conditionalActivationBytes, activationsRepeat, withoutActivationBytes,
                    leftOutActivationBytes);
}

void Cost::addWork(const Cost& other) {
    for (const auto sum :
         {&Cost::flops, &Cost::activationBytes, &Cost::conditionalFlops, &Cost::conditionalActivationBytes})
        this->*sum = saturatingAdd(this->*sum, other.*sum);
    operators += other.operators;
    withoutFlops += other.withoutFlops;
    leftOutFlops = leftOutFlops + other.leftOutFlops;
    withoutActivationBytes += other.withoutActivationBytes;
    leftOutActivationBytes = leftOutActivationBytes + other.leftOutActivationBytes;
    flopsRepeat |= other.flopsRepeat;
    activationsRepeat |= other.activationsRepeat;
}

CostTable::CostTable(const Model& model, Progress& progress)
    : m_model(model), m_weights(model), m_nodes(model.nodes.size()), m_frequencies(model.graphs.size()),
      m_listed(model.nodes.size()) {
    for (const GraphId root : model.roots) noteFrequencies(root, {});
    shapes::FactSource types(model);
    std::unordered_map<TypeId, shapes::Int> formulas;
    for (NodeId id = 0; id < model.nodes.size(); ++id) {
        progress.report(id, model.nodes.size());
        const Node& node = model.nodes[id];
        Cost& cost = m_nodes[id];
        m_weights.reset();
        m_weights.addNode(id);
        setWeights(cost, m_weights.totals());
        if (!computes(m_model, node)) continue;
        const auto flops = flopsOf(types, node);
        cost.operators = 1;
        cost.flops = flops.known() ? flops.value() : 0;
        cost.withoutFlops = flops.known() ? 0 : 1;
        if (!flops.known()) cost.leftOutFlops = flops;
        addActivations(model, node, cost, formulas);
    }
}

void CostTable::noteFrequencies(GraphId graph, Frequency frequency) {
    for (const NodeId id : m_model.graphs[graph].nodes) {
        const OperatorRules* rules = m_model.operatorOf(m_model.nodes[id]).info.rules;
        frequency.conditional |= rules != nullptr && rules->skipsNodes;
        frequency.repeated |= rules != nullptr && rules->repeatsNodes;
    }
    m_frequencies[graph] = frequency;
    for (const NodeId id : m_model.graphs[graph].nodes) {
        const Node& node = m_model.nodes[id];
        for (const GraphId subgraph : node.subgraphs) {
            const OperatorRules* rules = m_model.operatorOf(node).info.rules;
            Frequency inner = frequency;
            if (const std::optional<std::uint64_t> runs = m_model.graphs[subgraph].runs) {
                inner.times = saturatingMultiply(inner.times, *runs);
            } else if (node.kind != Node::Kind::Wrapper && (rules == nullptr || !rules->runsOnce)) {
                (rules != nullptr && rules->branches ? inner.conditional : inner.repeated) = true;
            }
            noteFrequencies(subgraph, inner);
        }
    }
}

Cost CostTable::shareOfNode(NodeId node) const {
    Cost cost = m_nodes[node];
    const Frequency& frequency = m_frequencies[m_model.nodes[node].graph];
    cost.flops = saturatingMultiply(cost.flops, frequency.times);
    cost.activationBytes = saturatingMultiply(cost.activationBytes, frequency.times);
    if (frequency.times == 0) cost.withoutFlops = cost.withoutActivationBytes = 0;
    const bool counted =
        frequency.times == 0 || !(frequency.conditional || frequency.repeated || frequency.times > INT64_MAX);
    const shapes::Int times = counted ? shapes::Int(static_cast<std::int64_t>(frequency.times)) : shapes::Int();
    cost.leftOutFlops = cost.leftOutFlops * times;
    cost.leftOutActivationBytes = cost.leftOutActivationBytes * times;
    cost.conditionalFlops = frequency.conditional ? cost.flops : 0;
    cost.conditionalActivationBytes = frequency.conditional ? cost.activationBytes : 0;
    cost.flopsRepeat = frequency.repeated && cost.flops > 0;
    cost.activationsRepeat = frequency.repeated && cost.activationBytes > 0;
    return cost;
}

std::vector<NodeId> CostTable::withInnerNodes(std::span<const NodeId> nodes) {
    std::vector<NodeId> all;
    const auto add = [&](std::span<const NodeId> more) {
        for (const NodeId id : more) {
            if (!m_listed[id]) all.push_back(id);
            m_listed[id] = true;
        }
    };
    add(nodes);
    for (std::size_t next = 0; next < all.size();) {
        for (const GraphId graph : m_model.nodes[all[next++]].subgraphs) add(m_model.graphs[graph].nodes);
    }
    for (const NodeId id : all) m_listed[id] = false;
    return all;
}

Cost CostTable::sumOf(std::span<const NodeId> nodes) {
    Cost total;
    m_weights.reset();
    for (const NodeId id : nodes) {
        m_weights.addNode(id);
        total.addWork(shareOfNode(id));
    }
    setWeights(total, m_weights.totals());
    return total;
}

Cost CostTable::ofNodes(std::span<const NodeId> nodes) {
    return sumOf(withInnerNodes(nodes));
}

Cost CostTable::ofModel() {
    Cost total = m_model.roots.empty() ? Cost() : ofGraph(m_model.roots.front());
    m_weights.reset();
    for (TensorId id = 0; id < m_model.tensors.size(); ++id) m_weights.addTensor(id);
    setWeights(total, m_weights.totals());
    return total;
}

std::vector<OperatorCost> CostTable::histogram(GraphId graph) {
    std::map<std::string_view, std::vector<NodeId>> byName;
    for (const NodeId id : withInnerNodes(m_model.graphs[graph].nodes)) {
        if (computes(m_model, m_model.nodes[id])) byName[m_model.operatorOf(m_model.nodes[id]).name].push_back(id);
    }
    std::vector<OperatorCost> rows;
    for (const auto& [name, nodes] : byName) {
        const Operator& op = m_model.operatorOf(m_model.nodes[nodes.front()]);
        rows.push_back({op.name, op.info.category, sumOf(nodes)});
    }
    std::ranges::stable_sort(rows, std::greater(), [](const OperatorCost& row) { return row.cost.operators; });
    return rows;
}

std::vector<ScopeCost> CostTable::byScope(GraphId graph) {
    struct Group {
        ScopeCost row;
        std::vector<NodeId> nodes;
        std::vector<Group*> children;
    };
    Group top;
    std::unordered_map<std::string_view, Group> byPath;
    std::vector<ScopeId> chain;
    for (const NodeId id : withInnerNodes(m_model.graphs[graph].nodes)) {
        chain.clear();
        for (ScopeId scope = m_model.nodes[id].scope; scope != kNone; scope = m_model.scopes[scope].parent) {
            chain.push_back(scope);
        }
        Group* parent = &top;
        std::ranges::reverse(chain);
        for (const ScopeId scope : chain) {
            const Str path = m_model.scopes[scope].path;
            Group& group = byPath[path];
            if (group.nodes.empty()) {
                group.row = {path, parent->row.depth + 1};
                parent->children.push_back(&group);
            }
            if (group.nodes.empty() || group.nodes.back() != id) group.nodes.push_back(id);
            parent = &group;
        }
    }
    std::vector<ScopeCost> rows;
    for (std::vector<Group*> stack(top.children.rbegin(), top.children.rend()); !stack.empty();) {
        const Group& group = *stack.back();
        stack.pop_back();
        rows.push_back({group.row.path, group.row.depth, sumOf(group.nodes)});
        stack.insert(stack.end(), group.children.rbegin(), group.children.rend());
    }
    return rows;
}

} // namespace netlens
