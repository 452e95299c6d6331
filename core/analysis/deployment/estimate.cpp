#include "core/analysis/deployment/estimate.h"

#include "core/analysis/deployment/operators.h"
#include "core/analysis/memory/lifetimes.h"
#include "core/base/saturate.h"
#include "core/layout/hierarchy/order.h"
#include "core/model/conversion.h"
#include "core/operations/rules.h"

#include <map>
#include <queue>
#include <set>

namespace netlens {
namespace {

/// A best-fit allocator of offsets: it takes the smallest gap that fits, and else room at the end.
class BestFit {
public:
    std::uint64_t take(std::uint64_t size) {
        const auto fitting = m_gapsBySize.lower_bound({size, 0});
        if (fitting == m_gapsBySize.end()) return std::exchange(m_end, saturatingAdd(m_end, size));
        const auto [room, offset] = *fitting;
        removeGap(m_gaps.find(offset));
        if (room > size) addGap(offset + size, room - size);
        return offset;
    }

    void release(std::uint64_t offset, std::uint64_t size) {
        std::uint64_t end = saturatingAdd(offset, size);
        if (end == UINT64_MAX) return;
        if (const auto after = m_gaps.find(end); after != m_gaps.end()) end += removeGap(after);
        if (auto before = m_gaps.lower_bound(offset); before != m_gaps.begin()) {
            --before;
            if (before->first + before->second == offset) offset -= removeGap(before);
        }
        if (end == m_end) {
            m_end = offset;
        } else {
            addGap(offset, end - offset);
        }
    }

private:
    using Gaps = std::map<std::uint64_t, std::uint64_t>;

    void addGap(std::uint64_t offset, std::uint64_t size) {
        m_gaps.emplace(offset, size);
        m_gapsBySize.emplace(size, offset);
    }
    std::uint64_t removeGap(Gaps::iterator gap) {
        const std::uint64_t size = gap->second;
        m_gapsBySize.erase({size, gap->first});
        m_gaps.erase(gap);
        return size;
    }

    Gaps m_gaps; ///< sizes by offset
    std::set<std::pair<std::uint64_t, std::uint64_t>> m_gapsBySize;
    std::uint64_t m_end = 0;
};

/// Gives each block an offset. The blocks must be in the order of their first steps.
void placeBlocks(MemoryPlan& plan) {
    using Ending = std::pair<std::uint32_t, const MemoryPlan::Block*>;
    std::priority_queue<Ending, std::vector<Ending>, std::greater<>> alive;
    BestFit memory;
    for (MemoryPlan::Block& block : plan.blocks) {
        for (; !alive.empty() && alive.top().first < block.firstStep; alive.pop())
            memory.release(alive.top().second->offset, alive.top().second->size);
        block.offset = memory.take(block.size);
        alive.emplace(block.lastStep, &block);
    }
}

/// Whether every node is stored after those whose results it reads, as most formats demand.
bool isStoredInOrder(const Model& model) {
    for (NodeId id = 0; id < model.nodes.size(); ++id) {
        for (const Port& port : model.nodes[id].inputs) {
            for (const ValueId input : port.values) {
                const NodeId producer = model.values[input].producer;
                if (producer != kNone && producer >= id) return false;
            }
        }
    }
    return std::ranges::all_of(model.graphs, [](const Graph& graph) { return std::ranges::is_sorted(graph.nodes); });
}

class MemoryEstimator {
public:
    MemoryEstimator(const Model& model, Progress& progress)
        : m_model(model), m_progress(progress), m_lifetimes(model), m_weights(model) {
        if (!isStoredInOrder(model)) m_order.emplace(model, nullptr);
    }

    MemoryUse estimate(GraphId graph) && {
        for (const ValueId input : m_model.graphs[graph].inputs) allocate(input);
        run(graph);
        MemoryUse use{std::move(m_lifetimes).finish(m_model.graphs[graph], {}), {}, true, m_unsized};
        // A peak of the few values whose sizes are known would say nothing.
        if (use.unsized > use.plan.blocks.size()) return {};
        placeBlocks(use.plan);
        return use;
    }

private:
    void allocate(ValueId value) {
        const std::optional<std::uint64_t> size = bytesOf(m_model.typeOf(value));
        m_unsized += size ? 0 : 1;
        m_lifetimes.allocate(value, 0, size.value_or(0));
    }

    [[nodiscard]] bool returnsItsInput(const Node& node) const {
        using enum OperatorRules::Effect;
        const OperatorRules* rules = m_model.operatorOf(node).info.rules;
        if (rules == nullptr || firstInputOf(node) == kNone || conversionOf(m_model, node)) return false;
        if (rules->operationIndex == ops::kOperationIndex<ops::Reshape>) return true;
        return rules->effect == Aliases || rules->effect == WritesElements || rules->effect == ChangesShape;
    }

    [[nodiscard]] std::vector<NodeId> orderOf(GraphId graph) {
        if (!m_order) return m_model.graphs[graph].nodes;
        std::vector<NodeId> nodes;
        for (const OrderedNode& next : m_order->of(graph)) nodes.push_back(next.node);
        return nodes;
    }

    void run(GraphId graph) {
        for (const NodeId id : orderOf(graph)) {
            m_progress.checkCancelled();
            const Node& node = m_model.nodes[id];
            if (m_weights.note(node)) continue;
            for (const GraphId inner : node.subgraphs) {
                for (const ValueId input : m_model.graphs[inner].inputs)
                    m_lifetimes.share(input, m_model.values[input].boundTo);
                run(inner);
            }
            // A wrapper is no step of its own: the nodes in it were its steps.
            if (!isWiredThrough(m_model, node)) m_lifetimes.addStep(id);
            for (const GraphId inner : node.subgraphs) {
                for (const ValueId output : m_model.graphs[inner].outputs) m_lifetimes.use(output);
            }
            addResults(node);
        }
    }

    void addResults(const Node& node) {
        if (m_model.operatorOf(node).info.category == Category::Bookkeeping) return;
        const ValueId viewed = returnsItsInput(node) ? firstInputOf(node) : kNone;
        for (const Port& port : node.outputs) {
            for (const ValueId result : port.values) {
                const ValueId owner = viewed != kNone ? viewed : m_model.values[result].boundTo;
                if (owner != kNone) {
                    m_lifetimes.share(result, owner);
                } else {
                    allocate(result);
                }
            }
        }
    }

    const Model& m_model;
    Progress& m_progress;
    std::optional<NodeOrder> m_order; ///< only if the file's order cannot be run
    Lifetimes m_lifetimes;
    DerivedWeights m_weights;
    std::uint32_t m_unsized = 0;
};

} // namespace

MemoryUse estimateMemory(const Model& model, GraphId graph, Progress& progress) {
    if (model.graphs[graph].onlyListsModules()) return {};
    return MemoryEstimator(model, progress).estimate(graph);
}

} // namespace netlens
