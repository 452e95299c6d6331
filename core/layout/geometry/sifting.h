#pragma once

#include "core/layout/geometry/layers.h"

namespace netlens {

/// Improves the order of a group's strands by sifting: each in turn moves to its best place among the others, and each
/// open child is mirrored if that is better. Gutters with very many lines are left as they are, to keep the cost
/// linear.
class Sifter {
public:
    explicit Sifter(Layers& layers);

    /// Goes on until nothing moves, but for a few rounds at most.
    void sift();
    /// In units of length.
    struct Cost {
        std::int64_t crossings = 0;
        std::int64_t total = 0; ///< with the sideways length of the lines, and the width
    };
    /// The cost of the present order. It packs the strands to measure their lines.
    [[nodiscard]] Cost cost();
    /// About how many steps a round takes.
    [[nodiscard]] std::size_t work() const { return m_work; }

private:
    /// One end of a link.
    struct End {
        std::uint32_t strand = kNone; ///< `kNone` outside the group
        const int* offset = nullptr;  ///< in the link, where mirroring changes it
    };
    struct Line {
        End top;
        End bottom;
        int costIfCrossed = 0;
    };
    /// The lines above one row. Two that each stay on one strand cannot cross, so the bent ones, which go from one
    /// strand to another, come first.
    struct Gutter {
        std::vector<Line> lines; ///< none if there are too many
        std::size_t bent = 0;    ///< how many of them are bent
    };
    /// How another strand affects the cost of each place for the strand that is being moved.
    struct Neighbour {
        bool listed = false; ///< whether it is in `m_listed`
        int left = 0;        ///< the most room that it takes in the rows that they share
        int right = 0;
        int pulls = 0;           ///< the number of links between them
        std::int64_t change = 0; ///< in cost, when the moving strand passes it from left to right
    };

    void addGutter(std::span<const Layers::Link> links);
    [[nodiscard]] std::uint32_t strandAt(std::uint32_t slot) const;
    [[nodiscard]] Line lineOf(const Layers::Link& link) const;
    [[nodiscard]] int sideOf(const End& end, const End& other) const;
    [[nodiscard]] int crossingCost(const Line& one, const Line& other) const;
    Neighbour& neighbour(std::uint32_t strand);
    void noteCrossing(std::uint32_t strand, const Line& own, const Line& other);
    void noteCrossings(std::uint32_t strand, const Gutter& gutter);
    void notePulls(std::uint32_t strand, std::uint32_t slotId);
    bool moveStrand(std::uint32_t strand);
    [[nodiscard]] std::int64_t crossingsAt(const Layers::Child& child) const;
    bool mirrorIfBetter(std::uint32_t child);

    Layers& m_layers;
    std::vector<Gutter> m_gutters; ///< by row, and a last one below them all
    std::size_t m_work = 0;
    std::vector<double> m_keys;          ///< by strand: its place, as a real so that one can move between two others
    std::vector<Neighbour> m_neighbours; ///< by strand
    std::vector<std::uint32_t> m_listed; ///< the strands whose `Neighbour` is in use
};

} // namespace netlens
