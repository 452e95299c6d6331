#include "core/layout/geometry/bands.h"

#include "core/layout/geometry/strands.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace netlens {
namespace {

/// The most links between strands that Graphviz gets at once. Its time grows with the square of that, or faster.
constexpr std::size_t kMostBends = 160;
/// A group of more links than this gets smaller bands: it is too long for their seams to matter.
constexpr std::size_t kLinksOfLongGroup = 4000;
constexpr std::size_t kBendsInLongGroup = 48;
/// Graphviz keeps distances in 16 bits.
constexpr int kWidestBand = 20'000;
/// How much it matters that a band is narrow, beside the weights of its links.
constexpr int kWidthWeight = 40;

class PieceBuilder {
public:
    PieceBuilder(const Layers& layers, Band& band) : m_layers(layers), m_band(band) {}

    void build(std::uint32_t first, std::uint32_t last) {
        for (std::uint32_t slot = m_layers.rowStarts[first]; slot < m_layers.rowStarts[last + 1]; ++slot) {
            const std::uint32_t strand = m_layers.slots[slot].strand;
            const bool isNew = m_columns.try_emplace(strand, m_band.strands.size()).second;
            if (isNew) m_band.strands.push_back(strand);
        }
        const int count = static_cast<int>(m_band.strands.size());
        if (count < 2 || m_band.strands.size() > 2 * kMostBends) return;
        const auto [least, most] =
            std::ranges::minmax(m_band.strands, {}, [&](auto strand) { return m_layers.xs[strand]; });
        if (m_layers.xs[most] - m_layers.xs[least] > kWidestBand) return;

        // The two columns after the strands are the sides of the frame.
        for (std::uint32_t row = first; row <= last; ++row) addRow(row, count, count + 1);
        for (std::uint32_t row = first; row < last; ++row) {
            for (const Layers::Link& link : m_layers.linksBelow(row)) {
                const int from = columnOf(link.from);
                const int to = columnOf(link.to);
                if (from != to) m_pulls[{from, to, link.fromOffset - link.toOffset}] += link.weight;
            }
        }
        if (m_pulls.size() > 2 * kMostBends) return;
        pullUnconnected();
        m_pulls[{count, count + 1, 0}] = kWidthWeight;

        Piece piece{count + 2};
        for (const auto& [ends, distance] : m_gaps) {
            if (distance > kWidestBand) return;
            piece.gaps.push_back({ends.first, ends.second, distance});
        }
        for (const auto& [key, weight] : m_pulls)
            piece.pulls.push_back({std::get<0>(key), std::get<1>(key), std::get<2>(key), weight});
        m_band.request = encodePiece(piece);
    }

private:
    [[nodiscard]] int columnOf(std::uint32_t slot) const { return m_columns.at(m_layers.slots[slot].strand); }

    void addRow(std::uint32_t row, int leftSide, int rightSide) {
        int before = leftSide;
        int room = 0;
        const auto keepApart = [&](int column, int distance) {
            int& gap = m_gaps[{before, column}];
            gap = std::max(gap, distance);
            before = column;
        };
        for (const std::uint32_t slot : m_layers.orderedRow(row)) {
            keepApart(columnOf(slot), room + m_layers.slots[slot].left);
            room = m_layers.slots[slot].right;
        }
        keepApart(rightSide, room);
    }

    /// A strand that no link joins to another would otherwise lie anywhere between the sides.
    void pullUnconnected() {
        std::vector<bool> connected(m_band.strands.size());
        for (const auto& [key, weight] : m_pulls) connected[std::get<0>(key)] = connected[std::get<1>(key)] = true;
        const auto spine = m_columns.find(m_layers.spine);
        const int middle = spine == m_columns.end() ? 0 : spine->second;
        for (int column = 0; column < std::ssize(connected); ++column) {
            if (!connected[column] && column != middle) m_pulls[{middle, column, 0}] = 1;
        }
    }

    const Layers& m_layers;
    Band& m_band;
    std::map<std::uint32_t, int> m_columns;           ///< by strand
    std::map<std::pair<int, int>, int> m_gaps;        ///< the least distance, by left and right column
    std::map<std::tuple<int, int, int>, int> m_pulls; ///< the weight, by both columns and the wanted distance
};

std::uint32_t lastRowOfBand(const Layers& layers, std::uint32_t first) {
    const auto slotsIn = [&](std::uint32_t row) { return layers.rowStarts[row + 1] - layers.rowStarts[row]; };
    const std::size_t budget = layers.links.size() > kLinksOfLongGroup ? kBendsInLongGroup : kMostBends;
    std::size_t bends = 0;
    std::uint32_t thinnest = first + 1;
    for (std::uint32_t row = first + 1; row < layers.rowCount(); ++row) {
        bends += std::ranges::count_if(layers.linksBelow(row - 1), [&](const Layers::Link& link) {
            return layers.slots[link.from].strand != layers.slots[link.to].strand;
        });
        if (bends > budget) return thinnest;
        if (bends < budget / 2 || slotsIn(row) <= slotsIn(thinnest)) thinnest = row;
    }
    return layers.rowCount() - 1;
}

} // namespace

std::vector<Band> cutIntoBands(const Layers& layers) {
    std::vector<Band> bands;
    for (std::uint32_t first = 0, last = 0; layers.strandCount() > 1 && first + 1 < layers.rowCount(); first = last) {
        last = lastRowOfBand(layers, first);
        PieceBuilder(layers, bands.emplace_back()).build(first, last);
    }
    return bands;
}

void stitchBands(Layers& layers, const std::vector<Band>& bands) {
    std::vector<bool> placed(layers.strandCount());
    placed[layers.spine] = true;
    for (const Band& band : bands) {
        if (band.xs.empty()) continue;
        const auto anchor = std::ranges::max_element(band.strands, {}, [&](std::uint32_t strand) {
            return std::tuple(strand == layers.spine, static_cast<bool>(placed[strand]),
                              layers.slotsOfStrand[strand].size());
        });
        const int shift = layers.xs[*anchor] - band.xs[anchor - band.strands.begin()];
        for (std::size_t column = 0; column < band.strands.size(); ++column) {
            const std::uint32_t strand = band.strands[column];
            if (!placed[strand]) layers.xs[strand] = band.xs[column] + shift;
            placed[strand] = true;
        }
    }
    separateStrands(layers);
}

} // namespace netlens
