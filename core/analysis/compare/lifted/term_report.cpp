#include "core/analysis/compare/lifted/term_report.h"

#include <algorithm>

namespace netlens::compare {

std::string TermReport::moduleOf(Pair nodes) const {
    const std::size_t side = nodes[m_findings.source] != kNone ? m_findings.source : 1 - m_findings.source;
    const Model& model = *m_comparison.models[side];
    const ScopeId scope = nodes[side] == kNone ? kNone : model.nodes[nodes[side]].scope;
    return std::string(scope == kNone ? Str() : model.scopes[scope].path);
}

Difference TermReport::ofNodes(Difference::Kind kind, Pair graphs,
                               const std::array<std::vector<NodeId>, 2>& nodes) const {
    Difference difference{.subject = Difference::Subject::Nodes, .kind = kind, .graphs = graphs};
    difference.items.resize(std::max(nodes[kA].size(), nodes[kB].size()));
    for (const std::size_t side : kSides) {
        for (std::size_t index = 0; index < nodes[side].size(); ++index)
            difference.items[index].ids[side] = nodes[side][index];
    }
    if (difference.items.empty())
        return {.subject = Difference::Subject::Graph, .kind = kind, .items = {{graphs}}, .graphs = graphs};
    const Pair first = difference.items.front().ids;
    const std::size_t side = first[m_findings.source] != kNone ? m_findings.source : 1 - m_findings.source;
    difference.name = m_comparison.models[side]->nodes[first[side]].name;
    difference.module = moduleOf(first);
    return difference;
}

Difference TermReport::ofWeights(Difference::Kind kind, Pair tensors, Pair readers) const {
    const std::size_t side = m_findings.source;
    return {.subject = Difference::Subject::Weight,
            .kind = kind,
            .name = std::string(m_comparison.models[side]->tensors[tensors[side]].name),
            .items = {{tensors}},
            .module = moduleOf(readers)};
}

void TermReport::add(Difference difference, std::uint32_t position, std::optional<double> factor) {
    m_entries.push_back({position, std::move(difference), factor});
}

/// Converters move a factor to another place, such as into the weights of the next layer. So two entries whose factors
/// are each other's inverse are only undecided.
void TermReport::findMovedFactors() {
    constexpr double kSlack = 1e-3;
    std::multimap<double, Entry*> byFactor;
    for (Entry& entry : m_entries) {
        if (entry.factor && std::isnormal(*entry.factor)) byFactor.emplace(*entry.factor, &entry);
    }
    for (const auto& [factor, entry] : byFactor) {
        const double slack = kSlack * std::min(std::abs(1 / factor), std::abs(1 / factor - 1));
        auto other = byFactor.lower_bound(1 / factor - slack);
        if (other != byFactor.end() && other->second == entry) ++other;
        if (other == byFactor.end() || other->first > 1 / factor + slack) continue;
        entry->difference.kind = Difference::Kind::Undecided;
        entry->difference.reason = Text::tr("another factor may make up for it");
    }
}

void TermReport::endGraph() {
    findMovedFactors();
    std::ranges::stable_sort(m_entries, {}, &Entry::position);
    // Nodes that are undecided for one reason share an entry.
    std::map<std::string, std::size_t> byReason;
    std::vector<Difference>& undecided = m_comparison.undecided;
    for (auto& [position, difference, factor] : m_entries) {
        if (difference.kind != Difference::Kind::Undecided) {
            m_comparison.differences.push_back(std::move(difference));
            continue;
        }
        const bool isPlain =
            difference.subject == Difference::Subject::Nodes && difference.items.front().changes.empty();
        const std::size_t index =
            isPlain ? byReason.try_emplace(difference.reason, undecided.size()).first->second : undecided.size();
        if (index < undecided.size()) {
            undecided[index].items.push_back(difference.items.front());
        } else {
            undecided.push_back(std::move(difference));
        }
    }
    m_entries.clear();
    m_noted.clear();
}

void TermReport::noteRewrite(Rewrite::Kind kind, std::size_t count, std::optional<double> error) {
    if (count == 0) return;
    Rewrite& rewrite = m_rewrites.try_emplace(kind, Rewrite{kind}).first->second;
    rewrite.count += count;
    if (error && std::isfinite(*error)) rewrite.error = std::max(rewrite.error.value_or(0), *error);
}

void TermReport::noteConstants(const ConstantPair& constants, const Agreement& agreement, bool foldsBatchNorm) {
    using enum Rewrite::Kind;
    if (!m_noted.insert(&agreement).second) return;
    const terms::Provenance& a = constants[kA].elements->origin;
    const terms::Provenance& b = constants[kB].elements->origin;
    if (agreement.verdict == Agreement::Verdict::Unread) ++m_comparison.unreadWeights;
    if (a.weights.empty() && b.weights.empty()) return;
    const Pair main{mainWeightOf(*m_comparison.models[kA], constants[kA]),
                    mainWeightOf(*m_comparison.models[kB], constants[kB])};
    if (main[kA] != kNone && main[kB] != kNone && m_comparison.tensors.join(main))
        m_alignments.byFirst.emplace(main[kA], constants);

    if (agreement.verdict != Agreement::Verdict::Same) return;
    m_sameWeights[kA].insert(a.weights.begin(), a.weights.end());
    m_sameWeights[kB].insert(b.weights.begin(), b.weights.end());

    const double error = agreement.figures.value_or(WeightFigures()).relativeNorm;
    if (a.quantized != b.quantized || (a.quantized && error > 0)) {
        noteRewrite(Quantized, 1, error);
    } else if (a.floatBits != b.floatBits && std::min(a.floatBits, b.floatBits) > 0 &&
               std::min(a.floatBits, b.floatBits) < 32) {
        noteRewrite(Cast, 1, error);
    }
    if (a.blocked != b.blocked) noteRewrite(Blocked);
    const auto isStored = [](const terms::Constant& constant) {
        return constant.elements->kind == terms::Elements::Kind::Stored;
    };
    const auto isComputed = [&](const terms::Constant& constant) {
        return !isStored(constant) && constant.elements->origin.storedElements > 1 &&
               !constant.elements->origin.quantized;
    };
    const bool isPrecomputed = (isComputed(constants[kA]) && isStored(constants[kB])) ||
                               (isStored(constants[kA]) && isComputed(constants[kB]));
    if (isPrecomputed && !foldsBatchNorm) noteRewrite(Precomputed);
    const ConstantPair leaves{leavesOf(constants[kA]).front(), leavesOf(constants[kB]).front()};
    const auto takesEachOnce = [](const terms::View& view) {
        return std::ranges::count(view.runs, 0, &terms::View::Run::stride) == 0;
    };
    if (std::ranges::all_of(leaves, isStored) && takesEachOnce(leaves[kA].view) && takesEachOnce(leaves[kB].view) &&
        leaves[kA].view.runs != leaves[kB].view.runs)
        noteRewrite(Transposed);
}

void TermReport::finish() {
    for (std::size_t index = 0; index < m_comparison.entryCount(); ++index) {
        const Difference& difference = m_comparison.entry(index);
        if (difference.subject != Difference::Subject::Weight) continue;
        for (const std::size_t side : kSides) m_sameWeights[side].erase(difference.items.front().ids[side]);
    }
    m_comparison.identicalWeights = std::max(m_sameWeights[kA].size(), m_sameWeights[kB].size());
    for (const auto& [kind, rewrite] : m_rewrites) m_findings.rewrites.push_back(rewrite);
    m_findings.alignments = std::make_shared<const WeightAlignments>(std::move(m_alignments));
    m_comparison.lifted = std::move(m_findings);
}

} // namespace netlens::compare
