#include "core/layout/geometry/bands.h"

#include <algorithm>

namespace netlens {
namespace {

constexpr int kFarthestDrift = 100;

class BandCutter {
public:
    BandCutter(const Layers& layers, std::size_t budget)
        : m_layers(layers), m_budget(budget), m_sets(layers.slots.size()), m_placeOfSlot(layers.slots.size()) {}

    std::vector<Band> cut() {
        std::vector<Band> bands;
        bool shares = false;
        for (std::uint32_t first = 0; first < m_layers.rowCount();) {
            const std::uint32_t last = lastRowOfBand(first);
            bands.push_back({first, shares, clustersOf(first, last)});
            shares = last > first && last + 1 < m_layers.rowCount() && slotCount(last) == 1;
            first = shares ? last : last + 1;
        }
        return bands;
    }

private:
    /// A node of a union-find forest, with the figures of its tree if it is the root.
    struct Set {
        std::uint32_t parent = 0;
        std::uint32_t slots = 1;
        std::uint32_t links = 0;
        std::uint32_t firstRow = 0;
        std::uint32_t lastRow = 0;
        std::uint32_t cluster = kNone;

        [[nodiscard]] bool isChain() const { return slots == lastRow - firstRow + 1; }
    };

    [[nodiscard]] std::uint32_t slotCount(std::uint32_t row) const {
        const auto first = m_layers.slots.begin() + m_layers.rowStarts[row];
        return std::count_if(first, m_layers.slots.begin() + m_layers.rowStarts[row + 1],
                             [](const Layers::Slot& slot) { return !slot.sideLane; });
    }

    std::uint32_t rootOf(std::uint32_t slot) {
        while (m_sets[slot].parent != slot) slot = m_sets[slot].parent = m_sets[m_sets[slot].parent].parent;
        return slot;
    }

    /// Adds a row to the band that starts at `first`. False if a cluster is now too costly.
    bool addRow(std::uint32_t row, std::uint32_t first) {
        for (std::uint32_t slot = m_layers.rowStarts[row]; slot < m_layers.rowStarts[row + 1]; ++slot) {
            m_sets[slot] = {.parent = slot, .firstRow = row, .lastRow = row};
        }
        if (row == first) return true;
        bool affordable = true;
        for (const Layers::Link& link : m_layers.linksBelow(row - 1)) {
            if (m_layers.inSideLane(link)) continue;
            Set& kept = m_sets[rootOf(link.from)];
            Set& joined = m_sets[rootOf(link.to)];
            if (&kept != &joined) {
                joined.parent = kept.parent;
                kept.slots += joined.slots;
                kept.links += joined.links;
                kept.firstRow = std::min(kept.firstRow, joined.firstRow);
            }
            kept.lastRow = row;
            ++kept.links;
            affordable = affordable && (kept.isChain() || kept.slots + kept.links <= m_budget);
        }
        return affordable;
    }

    std::uint32_t lastRowOfBand(std::uint32_t first) {
        bool chain = true;
        for (std::uint32_t row = first; row < m_layers.rowCount(); ++row) {
            const bool single = slotCount(row) == 1;
            // A chain of single slots stays one band, and ends before the rows widen.
            if (chain && !single && row > first + 1) return row - 1;
            if (!addRow(row, first)) return thinnestCut(first + (row - first) / 2, row - 1);
            if (single && !chain) return row;
            chain = chain && single;
        }
        return m_layers.rowCount() - 1;
    }

    [[nodiscard]] std::uint32_t thinnestCut(std::uint32_t from, std::uint32_t to) const {
        std::uint32_t best = to;
        for (std::uint32_t row = to; row-- > from;) {
            if (m_layers.linksBelow(row).size() < m_layers.linksBelow(best).size()) best = row;
        }
        return best;
    }

    std::vector<Cluster> clustersOf(std::uint32_t first, std::uint32_t last) {
        for (std::uint32_t row = first; row <= last; ++row) addRow(row, first);
        std::vector<Cluster> clusters;
        std::vector<Piece> pieces;
        for (std::uint32_t slot = m_layers.rowStarts[first]; slot < m_layers.rowStarts[last + 1]; ++slot) {
            if (m_layers.slots[slot].sideLane) continue;
            std::uint32_t& cluster = m_sets[rootOf(slot)].cluster;
            if (cluster == kNone) {
                cluster = clusters.size();
                clusters.emplace_back();
                pieces.emplace_back();
            }
            m_placeOfSlot[slot] = static_cast<int>(clusters[cluster].slots.size());
            clusters[cluster].slots.push_back(slot);
            pieces[cluster].slots.push_back({m_layers.slots[slot].room});
        }
        for (std::uint32_t row = first; row < last; ++row) {
            for (const Layers::Link& link : m_layers.linksBelow(row)) {
                if (m_layers.inSideLane(link)) continue;
                pieces[m_sets[rootOf(link.from)].cluster].links.push_back(
                    {m_placeOfSlot[link.from], m_placeOfSlot[link.to], link.fromOffset, link.toOffset, link.weight});
            }
        }
        for (std::size_t index = 0; index < clusters.size(); ++index) finishCluster(clusters[index], pieces[index]);
        return clusters;
    }

    void finishCluster(Cluster& cluster, Piece& piece) {
        cluster.hasPorts = std::ranges::any_of(
            piece.links, [](const Piece::Link& link) { return link.fromOffset != 0 || link.toOffset != 0; });
        if (!m_sets[rootOf(cluster.slots.front())].isChain()) {
            std::ranges::stable_sort(piece.links, {},
                                     [](const Piece::Link& link) { return std::pair(link.from, link.to); });
            cluster.request = encodePiece(piece);
            return;
        }
        // Of the links between two slots of a chain, the weightiest comes last and is the straight one.
        std::ranges::stable_sort(piece.links, {},
                                 [](const Piece::Link& link) { return std::pair(link.from, link.weight); });
        cluster.middles.resize(cluster.slots.size());
        for (const Piece::Link& link : piece.links) {
            const int straight = cluster.middles[link.from] + link.fromOffset - link.toOffset;
            // If each group's exit lay to one side of its entry, a long chain of them would run diagonally.
            cluster.middles[link.to] =
                std::abs(straight) > piece.slots[link.to].width / 2 + kFarthestDrift ? 0 : straight;
        }
    }

    const Layers& m_layers;
    std::size_t m_budget;
    std::vector<Set> m_sets;
    std::vector<int> m_placeOfSlot; ///< in its cluster
};

} // namespace

std::vector<Band> cutIntoBands(const Layers& layers, std::size_t budget) {
    return BandCutter(layers, budget).cut();
}

} // namespace netlens
