#include "core/layout/geometry/sifting.h"

#include "core/layout/geometry/sides.h"
#include "core/layout/geometry/strands.h"

#include <algorithm>

namespace netlens {
namespace {

constexpr std::size_t kMostLinksSifted = 48;
constexpr std::size_t kMostRounds = 5;
/// A large group gets fewer rounds: the first gains most, and each takes about `Sifter::work` steps.
constexpr std::size_t kWorkForRounds = 100'000;
/// In units of length. A line that crosses a tall child's column makes the rows wait for that child's end.
constexpr int kCrossingCost = 600;
constexpr int kTallChildCrossingCost = 1200;
constexpr int kWidthCost = 8;

template <typename Number>
int signOf(Number number) {
    return (number > 0 ? 1 : 0) - (number < 0 ? 1 : 0);
}

} // namespace

Sifter::Sifter(Layers& layers) : m_layers(layers), m_keys(layers.strandCount()), m_neighbours(layers.strandCount()) {
    addGutter(layers.fromOutside);
    for (std::uint32_t row = 0; row + 1 < layers.rowCount(); ++row) addGutter(layers.linksBelow(row));
    addGutter(layers.toOutside);
}

void Sifter::addGutter(std::span<const Layers::Link> links) {
    Gutter& gutter = m_gutters.emplace_back();
    m_work += links.size() * std::min(links.size(), kMostLinksSifted);
    if (links.size() > kMostLinksSifted) return;
    for (const Layers::Link& link : links) gutter.lines.push_back(lineOf(link));
    const auto isBent = [](const Line& line) { return line.top.strand != line.bottom.strand; };
    gutter.bent = std::partition(gutter.lines.begin(), gutter.lines.end(), isBent) - gutter.lines.begin();
}

std::uint32_t Sifter::strandAt(std::uint32_t slot) const {
    return slot == kNone ? kNone : m_layers.slots[slot].strand;
}

Sifter::Line Sifter::lineOf(const Layers::Link& link) const {
    return {{strandAt(link.from), &link.fromOffset},
            {strandAt(link.to), &link.toOffset},
            link.net == kNone ? kTallChildCrossingCost : kCrossingCost};
}

/// -1 if the first end is left of the other, 1 if it is right of it, and 0 if they are the same.
int Sifter::sideOf(const End& end, const End& other) const {
    return end.strand == other.strand ? signOf(*end.offset - *other.offset)
                                      : signOf(m_keys[end.strand] - m_keys[other.strand]);
}

int Sifter::crossingCost(const Line& one, const Line& other) const {
    const bool cross = sideOf(one.top, other.top) * sideOf(one.bottom, other.bottom) < 0;
    return cross ? std::max(one.costIfCrossed, other.costIfCrossed) : 0;
}

Sifter::Neighbour& Sifter::neighbour(std::uint32_t strand) {
    if (!m_neighbours[strand].listed) m_listed.push_back(strand);
    m_neighbours[strand].listed = true;
    return m_neighbours[strand];
}

/// Two links begin or cease to cross where the moving strand passes the other's end, at the top or at the bottom.
void Sifter::noteCrossing(std::uint32_t strand, const Line& own, const Line& other) {
    // The side that `own` is on while the strand is far left, and the strand at which that changes.
    struct Side {
        int sign;
        std::uint32_t turn;
    };
    const auto compare = [&](const End& end, const End& otherEnd) {
        if ((end.strand == strand) == (otherEnd.strand == strand)) return Side{sideOf(end, otherEnd), kNone};
        return end.strand == strand ? Side{-1, otherEnd.strand} : Side{1, end.strand};
    };
    Side first = compare(own.top, other.top);
    Side second = compare(own.bottom, other.bottom);
    const int change = first.sign * second.sign * std::max(own.costIfCrossed, other.costIfCrossed);
    if (first.turn == second.turn || change == 0) return;
    if (first.turn == kNone || (second.turn != kNone && m_keys[second.turn] < m_keys[first.turn]))
        std::swap(first, second);
    neighbour(first.turn).change += change;
    if (second.turn != kNone) neighbour(second.turn).change -= change;
}

void Sifter::noteCrossings(std::uint32_t strand, const Gutter& gutter) {
    if (gutter.bent == 0) return;
    const Line* const lines = gutter.lines.data();
    const std::size_t count = gutter.lines.size();
    const auto isOwn = [&](const Line& line) { return line.top.strand == strand || line.bottom.strand == strand; };
    for (std::size_t own = 0; own < count; ++own) {
        if (!isOwn(lines[own])) continue;
        for (std::size_t other = 0; other < (own < gutter.bent ? count : gutter.bent); ++other) {
            if (other > own || !isOwn(lines[other])) noteCrossing(strand, lines[own], lines[other]);
        }
    }
}

void Sifter::notePulls(std::uint32_t strand, std::uint32_t slotId) {
    const Layers::Slot& slot = m_layers.slots[slotId];
    const auto pull = [&](std::uint32_t otherSlot, int otherOffset, int ownOffset) {
        if (strandAt(otherSlot) == strand) return;
        Neighbour& other = neighbour(strandAt(otherSlot));
        ++other.pulls;
        other.change += slot.left - slot.right + 2 * (ownOffset - otherOffset);
    };
    for (const std::uint32_t index : m_layers.linksInto[slotId]) {
        const Layers::Link& link = m_layers.links[index];
        pull(link.from, link.fromOffset, link.toOffset);
    }
    for (const std::uint32_t index : m_layers.linksOutOf[slotId]) {
        const Layers::Link& link = m_layers.links[index];
        pull(link.to, link.toOffset, link.fromOffset);
    }
}

bool Sifter::moveStrand(std::uint32_t strand) {
    const auto own = m_layers.slotsOfStrand[strand];
    const auto isCrowded = [&](std::uint32_t id) {
        const std::uint32_t row = m_layers.slots[id].row;
        return m_layers.rowStarts[row + 1] - m_layers.rowStarts[row] > kMostLinksSifted;
    };
    if (std::ranges::any_of(own, isCrowded)) return false;
    noteCrossings(strand, m_gutters[m_layers.slots[own.front()].row]);
    for (const std::uint32_t id : own) {
        const Layers::Slot& slot = m_layers.slots[id];
        noteCrossings(strand, m_gutters[slot.row + 1]);
        notePulls(strand, id);
        for (std::uint32_t each = m_layers.rowStarts[slot.row]; each < m_layers.rowStarts[slot.row + 1]; ++each) {
            if (each == id) continue;
            Neighbour& other = neighbour(strandAt(each));
            other.left = std::max(other.left, m_layers.slots[each].left);
            other.right = std::max(other.right, m_layers.slots[each].right);
        }
    }
    // The spine pulls at everything, which spreads the strands over both of its sides.
    if (strand != m_layers.spine) ++neighbour(m_layers.spine).pulls;

    // Move the strand past its neighbours from left to right, adding up how the cost changes, and keep the best gap.
    std::ranges::sort(m_listed, {}, [&](std::uint32_t other) { return std::pair(m_keys[other], other); });
    std::int64_t pullsAfter = 0;
    for (const std::uint32_t other : m_listed) pullsAfter += m_neighbours[other].pulls;
    std::int64_t pullsBefore = 0;
    std::int64_t cost = 0;
    std::int64_t presentCost = 0;
    std::pair<std::int64_t, std::size_t> best(0, 0);
    for (std::size_t index = 0; index < m_listed.size(); ++index) {
        const Neighbour other = std::exchange(m_neighbours[m_listed[index]], {});
        pullsAfter -= other.pulls;
        cost += other.change + std::int64_t{other.pulls} * (other.right - other.left) +
                (pullsBefore - pullsAfter) * (other.left + other.right);
        pullsBefore += other.pulls;
        best = std::min(best, {cost, index + 1});
        if (m_keys[m_listed[index]] < m_keys[strand]) presentCost = cost;
    }
    const bool moves = best.first < presentCost;
    if (moves) {
        const std::size_t gap = best.second;
        const double before = gap == 0 ? m_keys[m_listed.front()] - 1 : m_keys[m_listed[gap - 1]];
        const double after = gap == m_listed.size() ? before + 1 : m_keys[m_listed[gap]];
        m_keys[strand] = (before + after) / 2;
    }
    m_listed.clear();
    return moves;
}

/// The cost of the crossings among the child's own lines. Mirroring it does not change their crossings with other
/// lines.
std::int64_t Sifter::crossingsAt(const Layers::Child& child) const {
    std::int64_t cost = 0;
    for (const auto links : {m_layers.linksInto[child.firstSlot], m_layers.linksOutOf[child.lastSlot]}) {
        for (std::size_t one = 1; links.size() <= kMostLinksSifted && one < links.size(); ++one) {
            for (const std::uint32_t other : links.first(one))
                cost += crossingCost(lineOf(m_layers.links[links[one]]), lineOf(m_layers.links[other]));
        }
    }
    return cost;
}

bool Sifter::mirrorIfBetter(std::uint32_t child) {
    const std::int64_t before = m_layers.children[child].mayMirror ? crossingsAt(m_layers.children[child]) : 0;
    if (before == 0) return false;
    m_layers.mirrorChild(child);
    if (crossingsAt(m_layers.children[child]) < before) return true;
    m_layers.mirrorChild(child);
    return false;
}

void Sifter::sift() {
    std::vector<std::uint32_t> order(m_layers.strandCount());
    std::iota(order.begin(), order.end(), 0);
    bool moved = true;
    const std::size_t rounds = std::clamp<std::size_t>(kWorkForRounds / (m_work + 1), 1, kMostRounds);
    for (std::size_t round = 0; moved && round < rounds; ++round) {
        moved = false;
        std::ranges::copy(m_layers.places, m_keys.begin());
        for (std::uint32_t child = 0; child < m_layers.children.size(); ++child) moved = mirrorIfBetter(child) || moved;
        for (std::uint32_t strand = 0; strand < order.size(); ++strand) moved = moveStrand(strand) || moved;
        std::ranges::sort(order, {}, [&](std::uint32_t strand) { return std::pair(m_keys[strand], strand); });
        for (std::uint32_t place = 0; place < order.size(); ++place) m_layers.places[order[place]] = place;
    }
}

Sifter::Cost Sifter::cost() {
    std::ranges::copy(m_layers.places, m_keys.begin());
    Cost cost;
    for (const Gutter& gutter : m_gutters) {
        for (std::size_t one = 0; one < gutter.bent; ++one) {
            for (const Line& other : std::span(gutter.lines).subspan(one + 1))
                cost.crossings += crossingCost(gutter.lines[one], other);
        }
    }
    packStrands(m_layers);
    const FrameSides sides = sidesOf(m_layers);
    cost.total = cost.crossings + std::int64_t{kWidthCost} * (sides.right - sides.left);
    for (const Layers::Link& link : m_layers.links) cost.total += std::abs(m_layers.fromX(link) - m_layers.toX(link));
    return cost;
}

} // namespace netlens
