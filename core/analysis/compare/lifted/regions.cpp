#include "core/analysis/compare/lifted/regions.h"

#include "core/analysis/compare/lifted/term_wording.h"
#include "core/model/notes.h"

#include <algorithm>

namespace netlens::compare {
namespace {

using terms::Operand;
using terms::Term;
using terms::TermId;

constexpr std::size_t kMostTermsNamed = 4;

bool isLinear(const Term& term) {
    return term.isLinearOrConvolution() ||
           (term.kind == Term::Kind::Elementwise && term.function == ops::Function::Add);
}

} // namespace

Regions::Regions(const TermGraphs& graphs, const Matching& matching)
    : m_graphs(graphs), m_matching(matching), m_sets(matching.size(kA) + matching.size(kB)) {
    for (const std::size_t side : kSides) {
        for (TermId id = 0; id < matching.size(side); ++id) {
            if (!isInRegion(side, id)) continue;
            for (const Operand& operand : graphs.term(side, id).operands) {
                if (!operand.isConstant() && isInRegion(side, operand.term))
                    m_sets.unite(rootOf(side, operand.term), rootOf(side, id));
            }
        }
    }
}

bool Regions::isAbsorbed(std::size_t side, TermId id) const {
    const Term& term = m_graphs.term(side, id);
    if (m_matching.has(side, id) || term.kind != Term::Kind::Elementwise || term.operands.size() != 1) return false;
    const Operand& input = term.operands[0];
    if (input.isConstant() || !m_matching.has(side, input.term)) return false;
    const Term& other = m_graphs.term(1 - side, m_matching.partner(side, input.term));
    // The other node has something unknown fused into it, and is reported as undecided by itself.
    if (other.doubt.cause == terms::Doubt::Cause::Unspecified &&
        !fusedMembersOf(m_graphs.models[1 - side]->nodes[other.doubt.node]).empty())
        return true;
    if (!other.limits || term.function != ops::Function::Clamp || term.doubt || input.isScaled()) return false;
    const auto [least, most] = *other.limits;
    // Rounding the zero point moves the ends of a range by up to half a step.
    const double halfStep = other.quantizationStep / 2;
    return least >= term.arguments[0].numbers[0].value - halfStep &&
           most <= term.arguments[1].numbers[0].value + halfStep;
}

bool Regions::isInRegion(std::size_t side, TermId id) const {
    return m_graphs.term(side, id).needed && !m_matching.has(side, id) && !isAbsorbed(side, id);
}

Operand Regions::pastAbsorbed(std::size_t side, const Operand& operand) const {
    Operand past = operand;
    if (operand.isConstant() || !isAbsorbed(side, operand.term)) return past;
    const Operand& input = m_graphs.term(side, operand.term).operands[0];
    past.term = input.term;
    past.view = compose(input.view, operand.view).value_or(terms::View{operand.shape()});
    return past;
}

std::uint32_t Regions::rootOf(std::size_t side, TermId id) {
    return m_sets.leaderOf(side == kA ? id : m_matching.size(kA) + id);
}

void Regions::link(Pair terms) {
    m_sets.unite(rootOf(kA, terms[kA]), rootOf(kB, terms[kB]));
    m_links.push_back(terms);
}

std::string Regions::reasonFor(const Region& region) const {
    bool isCopied = false;
    std::array<bool, 2> onlyMoves{true, true};
    for (const std::size_t side : kSides) {
        for (const TermId id : region.terms[side]) {
            const Term& term = m_graphs.term(side, id);
            if (term.doubt) return describeDoubt(*m_graphs.models[side], term.doubt);
            isCopied = isCopied || term.kind == Term::Kind::Copy;
            onlyMoves[side] = onlyMoves[side] && term.kind >= Term::Kind::Resize;
        }
    }
    const auto& [first, second] = region.terms;
    bool isCertain = !isCopied && !(onlyMoves[kA] && onlyMoves[kB]);
    // Where both sides have terms, they may be two spellings of one computation. It is certainly a change only if a
    // single term stands in place of another of its kind.
    if (!first.empty() && !second.empty()) {
        const Term& a = m_graphs.term(kA, first[0]);
        const Term& b = m_graphs.term(kB, second[0]);
        isCertain = isCertain && first.size() == 1 && second.size() == 1 && a.kind == b.kind &&
                    a.operands.size() == b.operands.size();
    }
    return isCertain ? std::string() : Text::tr("these may be two ways to compute the same");
}

void Regions::gather() {
    std::map<std::uint32_t, Region>& regions = m_regions.emplace();
    for (const std::size_t side : kSides) {
        for (TermId id = 0; id < m_matching.size(side); ++id) {
            if (isInRegion(side, id)) regions[rootOf(side, id)].terms[side].push_back(id);
        }
    }
    for (auto& [root, region] : regions) {
        region.reason = reasonFor(region);
        for (const std::size_t side : kSides) {
            const auto isLinearTerm = [&](TermId id) { return isLinear(m_graphs.term(side, id)); };
            const bool mayBeMerged =
                region.terms[1 - side].empty() && std::ranges::all_of(region.terms[side], isLinearTerm);
            for (const TermId id : region.terms[side]) {
                for (const terms::Operand& operand : m_graphs.term(side, id).operands) {
                    if (operand.isConstant()) continue;
                    if (!region.reason.empty()) m_readByUndecided[side].insert(operand.term);
                    if (mayBeMerged) m_linearReaders[side].emplace(operand.term, &region);
                }
            }
        }
    }
}

bool Regions::noteMerge(Pair layers) {
    if (!m_regions) gather();
    bool found = false;
    for (const std::size_t side : kSides) {
        const auto [first, last] = m_linearReaders[side].equal_range(layers[side]);
        for (auto reader = first; reader != last; ++reader) {
            if (reader->second->reason.empty())
                reader->second->reason = Text::tr("these may be two ways to compute the same");
            found = true;
        }
    }
    return found;
}

bool Regions::isReadByUndecided(Pair terms) {
    if (!m_regions) gather();
    return m_readByUndecided[kA].contains(terms[kA]) || m_readByUndecided[kB].contains(terms[kB]);
}

bool Regions::isUndecided(std::size_t side, TermId term) {
    if (!m_regions) gather();
    const auto found = m_regions->find(rootOf(side, term));
    return found != m_regions->end() && !found->second.reason.empty();
}

Difference Regions::describe(const Region& region, TermReport& report) const {
    using enum Difference::Kind;
    std::array<std::vector<NodeId>, 2> nodes;
    std::array<std::set<TensorId>, 2> weights;
    Change change{Change::Aspect::Operator};
    for (const std::size_t side : kSides) {
        std::size_t named = 0;
        for (const TermId id : region.terms[side]) {
            const Term& term = m_graphs.term(side, id);
            if (term.node != kNone && (nodes[side].empty() || nodes[side].back() != term.node))
                nodes[side].push_back(term.node);
            if (named <= kMostTermsNamed)
                change.texts[side]
                    .append(named == 0 ? "" : ", ")
                    .append(named == kMostTermsNamed ? "…" : describeTerm(*m_graphs.models[side], term));
            ++named;
            for (const Operand& operand : term.operands) {
                if (operand.isConstant())
                    weights[side].insert(operand.elements->origin.weights.begin(),
                                         operand.elements->origin.weights.end());
            }
        }
    }
    const Difference::Kind kind = !region.reason.empty()     ? Undecided
                                  : region.terms[kA].empty() ? Added
                                  : region.terms[kB].empty() ? Removed
                                                             : Changed;
    Difference difference = report.ofNodes(kind, m_graphs.graphs, nodes);
    difference.items.front().changes = {std::move(change)};
    difference.reason = region.reason;
    if (kind == Added || kind == Removed)
        difference.weights.assign(weights[difference.side()].begin(), weights[difference.side()].end());
    if (kind != Undecided)
        report.findings().operations.count(kind, std::max(region.terms[kA].size(), region.terms[kB].size()));
    return difference;
}

/// The term of the first graph at which to list the region. One that only the second graph has comes at the partner of
/// the last paired term before it.
TermId Regions::positionOf(const Region& region) const {
    if (!region.terms[kA].empty()) return region.terms[kA][0];
    TermId before = region.terms[kB][0];
    while (before > 0 && !m_matching.has(kB, before)) --before;
    return m_matching.has(kB, before) ? m_matching.partner(kB, before) : 0;
}

void Regions::report(TermReport& report) {
    if (!m_regions) gather();
    for (const std::size_t side : kSides) {
        for (TermId id = 0; id < m_matching.size(side); ++id) {
            if (m_graphs.term(side, id).needed && isAbsorbed(side, id)) report.noteRewrite(Rewrite::Kind::Fused);
        }
    }
    for (const auto& entry : *m_regions) {
        const Region& region = entry.second;
        // An input of the signature has an entry of its own.
        const auto isInput = [&](std::size_t side) {
            if (region.terms[side].size() != 1 || !region.terms[1 - side].empty()) return false;
            const ValueId input = m_graphs.inputOf(side, region.terms[side][0]);
            return input != kNone && std::ranges::count(m_graphs.inputs, pairFrom(side, input)) > 0;
        };
        if (isInput(kA) || isInput(kB)) continue;
        report.add(describe(region, report), positionOf(region));
    }
}

} // namespace netlens::compare
