#include "core/analysis/deployment/fallbacks.h"

#include "core/analysis/deployment/traits.h"
#include "core/base/words.h"
#include "core/model/notes.h"
#include "core/operations/names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <unordered_set>

namespace netlens {
namespace {

constexpr std::size_t kMostDelegatedValues = 4;

/// The family of an `OperationName::kind`. Operations that exporters write for each other, such as a matrix product and
/// a linear layer, are one family. Empty for a kind that is too general to compare operators by.
std::string_view familyOf(std::string_view kind) {
    if (matchesAnyWord("other elementwise reduction pooling", kind)) return {};
    if (kind == "matrix_product") return "linear";
    return kind == "relu" ? "clamp" : kind;
}

class FallbackFinder {
public:
    FallbackFinder(const Model& model, GraphId graph)
        : m_model(model), m_nodes(operatorsIn(model, graph)), m_weights(model),
          m_steps(model.graphs[graph].memoryPlan.steps.begin(), model.graphs[graph].memoryPlan.steps.end()) {}

    BackendSummary find(Progress& progress) && {
        std::map<Str, BackendShare> shares;
        for (const NodeId id : m_nodes) {
            const Node& node = m_model.nodes[id];
            m_weights.note(node);
            if (node.backend.empty() || isImplied(id)) continue;
            shares.try_emplace(node.backend, BackendShare{node.backend}).first->second.nodes.push_back(id);
            if (isDelegated(node)) m_accelerators.insert(node.backend);
        }
        BackendSummary summary{byNodeCount(std::move(shares))};
        // A CPU backend is no accelerator. In a file without delegates, every other backend is one.
        const bool hasDelegates = !m_accelerators.empty();
        for (const BackendShare& share : summary.backends) {
            if (matchesAnyWord("*cpu*", share.backend, Spelling::Loose)) {
                m_accelerators.erase(share.backend);
            } else if (!hasDelegates) {
                m_accelerators.insert(share.backend);
            }
        }
        if (m_accelerators.empty() || m_accelerators.size() == summary.backends.size()) return summary;
        for (const BackendShare& share : summary.backends) {
            if (!m_accelerators.contains(share.backend)) continue;
            noteOperations(share.backend);
            for (const NodeId id : share.nodes) noteDelegated(m_model.nodes[id]);
        }
        std::map<std::tuple<Str, Fallback::Finding, std::vector<Fallback::Difference>>, Fallback> rows;
        for (const BackendShare& share : summary.backends) {
            for (const NodeId id : share.nodes) {
                progress.checkCancelled();
                if (m_accelerators.contains(share.backend) || !m_model.nodes[id].subgraphs.empty()) continue;
                const Fallback row = examine(m_model.nodes[id]);
                rows.try_emplace({row.op, row.finding, row.differences}, row).first->second.nodes.push_back(id);
            }
        }
        summary.fallbacks = byNodeCount(std::move(rows));
        return summary;
    }

private:
    /// The values that each trait has among delegated nodes.
    using TraitValues = std::map<std::string, std::set<std::string>>;

    [[nodiscard]] const Node* delegateAround(const Node& node) const {
        const NodeId owner = m_model.graphs[node.graph].owner;
        const bool isDelegate =
            owner != kNone && m_model.operatorOf(m_model.nodes[owner]).info.category == Category::Delegate;
        return isDelegate ? &m_model.nodes[owner] : nullptr;
    }

    /// Whether the node lies in a delegate of its backend, or is a delegate that cannot be opened. The operator of such
    /// a closed delegate has the backend's name.
    [[nodiscard]] bool isDelegated(const Node& node) const {
        const Node* around = delegateAround(node);
        return (around != nullptr ? around->backend : m_model.operatorOf(node).name) == node.backend;
    }

    /// Whether the node only spells out what the file's instructions imply, such as that two tensors share memory.
    [[nodiscard]] bool isImplied(NodeId id) const {
        const Node& node = m_model.nodes[id];
        return !m_steps.empty() && !m_steps.contains(id) && delegateAround(node) == nullptr &&
               m_model.operatorOf(node).info.category == Category::Shape;
    }

    [[nodiscard]] std::string_view familyOfNode(const Node& node) const {
        return familyOf(ops::nameOf(m_model.operatorOf(node).info.rules).kind);
    }

    void noteOperations(Str backend) {
        const DatumList* kinds = m_knowsOperations ? operationsOfBackend(m_model, backend) : nullptr;
        m_knowsOperations = kinds != nullptr;
        if (kinds == nullptr) return;
        for (const Datum& kind : *kinds) {
            if (const Str* text = kind.as<Str>()) m_operations.insert(familyOf(*text));
        }
    }

    void noteDelegated(const Node& node) {
        const Operator& op = m_model.operatorOf(node);
        m_hasClosedDelegate |= op.info.category == Category::Delegate;
        // If the backend runs an operator that netlens does not know, our list of its operations is out of date.
        m_knowsOperations &= op.info.category != Category::Other;
        const auto add = [&](TraitValues& delegated, bool asStored) {
            for (auto& [trait, value] : traitsOf(m_model, node, m_weights, asStored))
                delegated[trait].insert(std::move(value));
        };
        add(m_traitsByOperator[op.name], true);
        if (const std::string_view family = familyOfNode(node); !family.empty()) add(m_traitsByFamily[family], false);
    }

    [[nodiscard]] Fallback examine(const Node& node) const {
        using enum Fallback::Finding;
        Fallback row{m_model.operatorOf(node).name};
        const std::string_view family = familyOfNode(node);
        const auto same = m_traitsByOperator.find(row.op);
        const auto related = m_traitsByFamily.find(family);
        const bool asStored = same != m_traitsByOperator.end();
        if (!asStored && related == m_traitsByFamily.end()) {
            const bool isMissing = m_knowsOperations && !family.empty() && !m_operations.contains(family);
            row.finding = isMissing ? NoSuchOperator : m_hasClosedDelegate ? Unreadable : NoneDelegated;
            return row;
        }
        const TraitValues& delegated = asStored ? same->second : related->second;
        for (const auto& [trait, value] : traitsOf(m_model, node, m_weights, asStored)) {
            const auto seen = delegated.find(trait);
            if (seen == delegated.end() || seen->second.contains(value)) continue;
            const std::set<std::string>& values = seen->second;
            const std::size_t listed = std::min(values.size(), kMostDelegatedValues);
            row.differences.push_back({trait, value, {values.begin(), std::next(values.begin(), listed)}});
            if (listed < values.size()) row.differences.back().delegated.emplace_back("…");
        }
        row.finding = row.differences.empty() ? LikeDelegated : Differs;
        return row;
    }

    const Model& m_model;
    std::vector<NodeId> m_nodes;
    DerivedWeights m_weights;
    std::unordered_set<NodeId> m_steps;
    std::set<Str> m_accelerators;
    std::set<std::string_view> m_operations; ///< the families that the accelerators can run
    bool m_knowsOperations = true;
    bool m_hasClosedDelegate = false;
    std::map<Str, TraitValues> m_traitsByOperator;
    std::map<std::string_view, TraitValues> m_traitsByFamily;
};

} // namespace

const Fallback* BackendSummary::fallbackOf(NodeId node) const {
    const auto found = std::ranges::find_if(
        fallbacks, [node](const Fallback& row) { return std::ranges::find(row.nodes, node) != row.nodes.end(); });
    return found != fallbacks.end() ? &*found : nullptr;
}

BackendSummary summarizeBackends(const Model& model, GraphId graph, Progress& progress) {
    return FallbackFinder(model, graph).find(progress);
}

std::string describeFinding(const Fallback& fallback) {
    switch (fallback.finding) {
    case Fallback::Finding::NoSuchOperator: return Text::tr("The backend has no such operator.");
    case Fallback::Finding::LikeDelegated: return Text::tr("No difference from delegated nodes of its kind was found.");
    case Fallback::Finding::NoneDelegated: return Text::tr("No delegated node is of its kind.");
    case Fallback::Finding::Unreadable: return Text::tr("The delegates' content cannot be read to compare it.");
    case Fallback::Finding::Differs: break;
    }
    std::string text;
    for (const auto& [trait, value, delegated] : fallback.differences) {
        text += (text.empty() ? "" : "\n") +
                Text::tr("{0}: {1} (delegated: {2})", trait, value, fmt::to_string(fmt::join(delegated, ", ")));
    }
    return text;
}

} // namespace netlens
