#include "core/layout/geometry/strands.h"

#include <algorithm>
#include <climits>

namespace netlens {
namespace {

// The parts of a link's weight. They make lines bend where they fork or join rather than along a chain, and at a join
// rather than at a fork.
constexpr int kPlainWeight = 4;
constexpr int kOnlyOutputWeight = 2;
constexpr int kOnlyInputWeight = 1;
constexpr int kMainPathWeight = 4;

/// Whether the link's two ends are on one strand. `entry` is the link by which the strand has entered its source.
bool continuesStrand(const Layers& layers, const Layers::Link& link, std::uint32_t entry) {
    const Layers::Slot& from = layers.slots[link.from];
    const Layers::Slot& to = layers.slots[link.to];
    if (link.net == kNone) return true;
    // A strand ends at a group whose exit is not below its entry, or a long chain of them would run diagonally.
    if (entry != kNone && layers.links[entry].toOffset != link.fromOffset) return false;
    if (link.onMainPath) return true;
    const auto outputs = layers.linksOutOf[link.from];
    // A lane goes straight on unless the main path branches off it. The ports in row 0 are left out of this rule, so
    // that one from which lines fork lies above its nearest consumer and not above the lane to the others.
    if (from.child == kNone && to.child == kNone && from.row > 0)
        return std::ranges::none_of(outputs, [&](std::uint32_t other) { return layers.links[other].onMainPath; });
    return outputs.size() == 1 && layers.linksInto[link.to].size() == 1;
}

} // namespace

void formStrands(Layers& layers) {
    IndexLists::Pairs members;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> lengths; // by strand: on the main path, and in all
    for (std::uint32_t index = 0; index < layers.slots.size(); ++index) {
        Layers::Slot& slot = layers.slots[index];
        if (slot.strand == kNone) {
            slot.strand = lengths.size();
            lengths.emplace_back();
        }
        members.emplace_back(slot.strand, index);
        ++lengths[slot.strand].second;
        const auto outputs = layers.linksOutOf[index];
        const std::uint32_t entry = slot.child == kNone ? kNone : layers.children[slot.child].axisLink;
        for (const std::uint32_t id : outputs) {
            Layers::Link& link = layers.links[id];
            Layers::Slot& to = layers.slots[link.to];
            link.weight = kPlainWeight + (outputs.size() == 1 ? kOnlyOutputWeight : 0) +
                          (layers.linksInto[link.to].size() == 1 ? kOnlyInputWeight : 0) +
                          (link.onMainPath ? kMainPathWeight : 0);
            if (!continuesStrand(layers, link, entry)) continue;
            to.strand = slot.strand;
            lengths[slot.strand].first += link.onMainPath ? 1 : 0;
            if (link.net == kNone) continue;
            if (to.child != kNone) layers.children[to.child].axisLink = id;
            if (slot.child != kNone && entry == kNone) layers.children[slot.child].axisLink = id;
        }
    }
    layers.slotsOfStrand = IndexLists(lengths.size(), members);
    layers.spine = std::ranges::max_element(lengths) - lengths.begin();
    layers.places.resize(lengths.size());
    std::iota(layers.places.begin(), layers.places.end(), 0);
    layers.xs.assign(lengths.size(), 0);
}

void separateStrands(Layers& layers) {
    std::vector<std::uint32_t> order(layers.strandCount());
    for (std::uint32_t strand = 0; strand < order.size(); ++strand) order[layers.places[strand]] = strand;
    std::vector<int> leftEdges(layers.rowCount(), INT_MAX / 2);
    std::vector<int> rightEdges(layers.rowCount(), INT_MIN / 2);
    const auto settle = [&](std::uint32_t strand, bool onLeft) {
        int& x = layers.xs[strand];
        for (const std::uint32_t id : layers.slotsOfStrand[strand]) {
            const Layers::Slot& slot = layers.slots[id];
            x = onLeft ? std::min(x, leftEdges[slot.row] - slot.right) : std::max(x, rightEdges[slot.row] + slot.left);
        }
        for (const std::uint32_t id : layers.slotsOfStrand[strand]) {
            const Layers::Slot& slot = layers.slots[id];
            leftEdges[slot.row] = std::min(leftEdges[slot.row], x - slot.left);
            rightEdges[slot.row] = std::max(rightEdges[slot.row], x + slot.right);
        }
    };
    const std::uint32_t middle = layers.places[layers.spine];
    for (std::uint32_t place = middle + 1; place-- > 0;) settle(order[place], true);
    for (std::uint32_t place = middle + 1; place < order.size(); ++place) settle(order[place], false);
}

void packStrands(Layers& layers) {
    std::ranges::fill(layers.xs, 0);
    separateStrands(layers);
}

} // namespace netlens
