#include "core/layout/geometry/ordering.h"

#include "core/layout/geometry/sifting.h"
#include "core/layout/geometry/strands.h"

#include <algorithm>
#include <list>
#include <random>

namespace netlens {
namespace {

constexpr std::size_t kMostFreshStarts = 24;
/// Once nothing crosses, further starts can only shorten lines a little.
constexpr std::size_t kStartsWithoutCrossings = 5;
/// All fresh starts of a group together take about this many of the sifter's steps a round, at most.
constexpr std::size_t kWorkForFreshStarts = 40'000;
/// Once a diagram has taken this many steps, which only hundreds of unlike groups do, its other groups get fewer
/// starts.
constexpr std::size_t kWorkForThoroughSearches = 2'000'000;
constexpr std::size_t kFewerFreshStarts = 8;
/// In units of length: what another order must save to replace the present one.
constexpr int kLeastGain = 24;

/// A strand that a link joins to the one being placed.
struct Branch {
    std::uint32_t strand = 0;
    int side = 0; ///< negative for left; the farther from 0, the farther out
};

std::vector<Branch> branchesOf(const Layers& layers, std::uint32_t strand) {
    std::vector<Branch> branches;
    const auto own = layers.slotsOfStrand[strand];
    const auto add = [&](std::uint32_t ownSlot, int offset, std::uint32_t slot) {
        const Layers::Slot& other = layers.slots[slot];
        if (other.strand == strand) return;
        // The slots of a row are in the model's order.
        const std::uint32_t step = other.row - layers.slots[own.front()].row;
        const int side = static_cast<int>(slot) - static_cast<int>(step < own.size() ? own[step] : ownSlot);
        branches.push_back({other.strand, offset != 0 ? offset : side});
    };
    for (const std::uint32_t slot : own) {
        for (const std::uint32_t link : layers.linksInto[slot])
            add(slot, layers.links[link].toOffset, layers.links[link].from);
        for (const std::uint32_t link : layers.linksOutOf[slot])
            add(slot, layers.links[link].fromOffset, layers.links[link].to);
    }
    return branches;
}

/// A cache key that holds all that `StrandOrder::search` depends on.
std::vector<int> signatureOf(const Layers& layers) {
    const FrameMargins& margins = layers.margins;
    std::vector<int> numbers{margins.forTitle, margins.forDetail, static_cast<int>(layers.slots.size())};
    numbers.reserve(6 * (layers.slots.size() + layers.links.size()));
    for (const Layers::Slot& slot : layers.slots) {
        const Layers::Child child = slot.child == kNone ? Layers::Child() : layers.children[slot.child];
        numbers.insert(numbers.end(), {static_cast<int>(slot.row), static_cast<int>(slot.child), slot.left, slot.right,
                                       static_cast<int>(slot.strand), static_cast<int>(layers.places[slot.strand]),
                                       (child.mayMirror ? 1 : 0) + (child.mirrored ? 2 : 0)});
    }
    for (const auto* links : {&layers.fromOutside, &layers.links, &layers.toOutside}) {
        for (const Layers::Link& link : *links) {
            numbers.insert(numbers.end(),
                           {static_cast<int>(link.from), static_cast<int>(link.to), link.fromOffset, link.toOffset});
        }
    }
    return numbers;
}

} // namespace

void makeInitialOrder(Layers& layers, std::uint32_t seed) {
    std::minstd_rand random(seed);
    std::list<std::uint32_t> order;
    std::vector<std::list<std::uint32_t>::iterator> entries(layers.strandCount(), order.end());
    std::vector<std::uint32_t> pending;
    const auto insert = [&](std::uint32_t strand, std::list<std::uint32_t>::iterator before) {
        if (entries[strand] != order.end()) return;
        entries[strand] = order.insert(before, strand);
        pending.push_back(strand);
    };
    insert(layers.spine, order.end());
    for (std::uint32_t unconnected = 0; unconnected < layers.strandCount(); ++unconnected) {
        while (!pending.empty()) {
            const std::uint32_t strand = pending.back();
            pending.pop_back();
            std::vector<Branch> branches = branchesOf(layers, strand);
            // Some starts put most branches on one side, and others spread them.
            const std::uint32_t leftShare = random() % 5;
            for (Branch& branch : branches) {
                if (seed != 0) branch.side = (random() % 4 < leftShare ? -1 : 1) * static_cast<int>(1 + random() % 64);
            }
            // Each is put directly beside the strand, so the first ones end up outside.
            std::ranges::stable_sort(branches, std::greater(), [&](const Branch& branch) {
                const std::size_t length = seed % 2 == 0 ? layers.slotsOfStrand[branch.strand].size() : 0;
                return std::pair(length, std::abs(branch.side));
            });
            for (const Branch& branch : branches)
                insert(branch.strand, std::next(entries[strand], branch.side < 0 ? 0 : 1));
        }
        insert(unconnected, order.end());
    }
    std::uint32_t place = 0;
    for (const std::uint32_t strand : order) layers.places[strand] = place++;
}

StrandOrder::Answer StrandOrder::answerIn(const Layers& layers) {
    Answer answer{layers.places};
    for (const Layers::Child& child : layers.children) answer.mirrored.push_back(child.mirrored);
    return answer;
}

void StrandOrder::apply(const Answer& answer, Layers& layers) {
    layers.places = answer.places;
    for (std::uint32_t child = 0; child < layers.children.size(); ++child) {
        if (layers.children[child].mirrored != answer.mirrored[child]) layers.mirrorChild(child);
    }
}

std::size_t StrandOrder::freshStartsFor(const Layers& layers, std::size_t workForEach) const {
    const std::size_t starts = std::min(
        {kMostFreshStarts, 2 * std::size_t{layers.strandCount() - 1}, kWorkForFreshStarts / (workForEach + 1)});
    if (m_work < kWorkForThoroughSearches) return starts;
    // A group with lines to the outside was ordered once before without them, and had its fresh starts then.
    return layers.fromOutside.empty() && layers.toOutside.empty() ? std::min(starts, kFewerFreshStarts) : 0;
}

StrandOrder::Answer StrandOrder::search(Layers& layers) {
    Sifter sifter(layers);
    const std::size_t starts = freshStartsFor(layers, sifter.work());
    Answer best = answerIn(layers);
    Sifter::Cost least = sifter.cost();
    const auto siftAndKeep = [&] {
        sifter.sift();
        if (starts > 0) m_work += sifter.work();
        if (const Sifter::Cost cost = sifter.cost(); cost.total + kLeastGain < least.total) {
            least = cost;
            best = answerIn(layers);
        }
    };
    siftAndKeep();
    for (std::uint32_t seed = 1; seed <= starts && (least.crossings > 0 || seed <= kStartsWithoutCrossings); ++seed) {
        if (seed % 2 == 1) layers.mirror();
        if (seed > 1) makeInitialOrder(layers, seed);
        siftAndKeep();
    }
    if (starts > 1) {
        apply(best, layers);
        layers.mirror();
        siftAndKeep();
    }
    return best;
}

void StrandOrder::improve(Layers& layers) {
    if (layers.strandCount() > 1) {
        const auto [entry, added] = m_answers.try_emplace(signatureOf(layers));
        if (added) entry->second = search(layers);
        apply(entry->second, layers);
    }
    packStrands(layers);
}

bool passOutsideOrder(const Layers& parent, std::uint32_t index, const LayoutMetrics& metrics, Layers& inner) {
    const Layers::Child& child = parent.children[index];
    bool changed = false;
    for (const bool entering : {true, false}) {
        const auto outer = entering ? parent.linksInto[child.firstSlot] : parent.linksOutOf[child.lastSlot];
        const auto farEnd = [&](std::uint32_t id) {
            const Layers::Link& link = parent.links[id];
            return std::pair(parent.places[parent.slots[entering ? link.from : link.to].strand],
                             entering ? link.fromOffset : link.toOffset);
        };
        std::vector<std::uint32_t> ordered(outer.begin(), outer.end());
        std::ranges::stable_sort(ordered, {}, farEnd);
        std::vector<Layers::Link> links;
        int position = 0;
        for (std::size_t place = 0; place < ordered.size(); ++place) {
            if (place > 0 && farEnd(ordered[place]) != farEnd(ordered[place - 1])) ++position;
            const NetId net = parent.links[ordered[place]].net;
            const std::size_t port = metrics.portIndex(child.element, net, entering);
            links.push_back(
                entering ? Layers::Link{.from = kNone, .to = inner.inPorts[port], .net = net, .fromOffset = position}
                         : Layers::Link{.from = inner.outPorts[port], .to = kNone, .net = net, .toOffset = position});
        }
        std::vector<Layers::Link>& known = entering ? inner.fromOutside : inner.toOutside;
        changed = changed || (links.size() > 1 && links != known);
        known = std::move(links);
    }
    return changed;
}

} // namespace netlens
