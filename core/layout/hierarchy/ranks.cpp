#include "core/layout/hierarchy/ranks.h"

#include <algorithm>
#include <cmath>

namespace netlens {
namespace {

// Consumers of one value share a row if they are few and near; otherwise each stays by the node that it feeds.
constexpr std::size_t kMostSiblingsInRow = 8;
constexpr int kFarthestSibling = 24;
constexpr int kFewestInWrappedRow = 4;

} // namespace

Ranks::Ranks(const Hierarchy& hierarchy, const Wiring& wiring, std::vector<int> spans)
    : m_wiring(wiring), m_spans(std::move(spans)), m_ranks(wiring.children.size()), m_floors(m_ranks.size()),
      m_leadsOut(m_ranks.size()) {
    m_spans.resize(m_ranks.size(), 1);
    for (std::uint32_t child = 0; child < m_ranks.size(); ++child) {
        m_ranks[child] = earliest(child);
        m_count = std::max(m_count, m_ranks[child] + m_spans[child]);
    }
    for (std::uint32_t child = m_ranks.size(); child-- > 0;) {
        const bool isResult = hierarchy.elements[wiring.children[child]].kind == Element::Kind::Output;
        bool leadsOut = isResult || m_ranks[child] + m_spans[child] == m_count;
        for (const std::uint32_t wire : wiring.outputs[child]) {
            leadsOut = leadsOut || wiring.wires[wire].leaves;
            for (const std::uint32_t target : wiring.targets[wire]) leadsOut = leadsOut || m_leadsOut[target];
        }
        if (!isResult) m_ranks[child] = latest(child);
        m_leadsOut[child] = leadsOut;
    }
    stackDeadChains();
    // A node with no consumers goes just below its source.
    for (std::uint32_t child = 0; child < m_ranks.size(); ++child) {
        if (!m_leadsOut[child]) m_ranks[child] = earliest(child);
    }
}

/// Chains with no input that lead to no output go one below the other, as far as there are rows. At this point each
/// chain ends in the last row, so the rank of its first child gives its length.
void Ranks::stackDeadChains() {
    int next = 0;
    for (std::uint32_t child = 0; child < m_ranks.size(); ++child) {
        if (m_leadsOut[child] || !m_wiring.inputs[child].empty() || m_wiring.outputs[child].empty()) continue;
        if (next > m_ranks[child]) next = 0;
        m_floors[child] = next;
        next += m_count - m_ranks[child];
    }
}

int Ranks::ofSource(std::uint32_t wire) const {
    const std::uint32_t source = m_wiring.wires[wire].source;
    return source == kNone ? -1 : m_ranks[source] + m_spans[source] - 1;
}

int Ranks::earliest(std::uint32_t child) const {
    int rank = m_floors[child];
    for (const std::uint32_t wire : m_wiring.inputs[child]) rank = std::max(rank, ofSource(wire) + 1);
    return rank;
}

int Ranks::latest(std::uint32_t child) const {
    int end = m_count;
    for (const std::uint32_t wire : m_wiring.outputs[child]) {
        for (const std::uint32_t target : m_wiring.targets[wire]) end = std::min(end, m_ranks[target]);
    }
    return end - m_spans[child];
}

void Ranks::tighten(const std::vector<bool>& drawn) {
    for (std::uint32_t child = 0; child < m_ranks.size(); ++child) {
        const auto pullsUp = [&](std::uint32_t wire) {
            const std::size_t consumers = m_wiring.targets[wire].size();
            return drawn[wire] && (consumers == 1 || (consumers <= kMostSiblingsInRow &&
                                                      m_ranks[child] - ofSource(wire) <= kFarthestSibling));
        };
        const auto up = std::ranges::count_if(m_wiring.inputs[child], pullsUp);
        const auto down =
            std::ranges::count_if(m_wiring.outputs[child], [&](std::uint32_t wire) { return drawn[wire]; });
        // What only prepares one of the group's inputs waits until it is needed, so that such boxes share a column.
        const auto inputs = m_wiring.inputs[child];
        const bool waits = up == down && inputs.size() == 1 && m_wiring.wires[inputs.front()].source == kNone &&
                           m_wiring.targets[inputs.front()].size() == 1;
        if (!m_leadsOut[child] || (up >= down && !waits)) m_ranks[child] = earliest(child);
    }
    // A node with no inputs moves down again, next to its consumers.
    for (std::uint32_t child = m_ranks.size(); child-- > 0;) {
        if (m_wiring.inputs[child].empty() && !m_wiring.outputs[child].empty()) m_ranks[child] = latest(child);
    }
}

void Ranks::wrapUnconnected(const std::vector<bool>& wired) {
    std::vector<int> loose(m_count);
    for (std::uint32_t child = 0; child < m_ranks.size(); ++child) loose[m_ranks[child]] += wired[child] ? 0 : 1;
    std::vector<int> placed(m_count);
    for (std::uint32_t child = 0; child < m_ranks.size(); ++child) {
        if (wired[child]) continue;
        int& rank = m_ranks[child];
        const int perRow = std::max(kFewestInWrappedRow, static_cast<int>(std::sqrt(loose[rank])) / 2);
        const int down = placed[rank]++ / perRow;
        rank += down * m_spans[child];
    }
}

} // namespace netlens
