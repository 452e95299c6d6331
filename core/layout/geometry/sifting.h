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
    /// Crossings, sideways length and width, all in units of length. Packs the strands to find out.
    [[nodiscard]] std::int64_t cost();

private:
    using Links = std::span<const Layers::Link>;

    /// What another strand means to the one that is moving.
    struct Neighbour {
        bool listed = false;
        int left = 0; ///< the most room that it takes in the rows that they share
        int right = 0;
        int pulls = 0;           ///< the number of links between them
        std::int64_t change = 0; ///< in cost, when the moving strand passes it from left to right
    };

    [[nodiscard]] Links linksAbove(std::uint32_t row) const;
    [[nodiscard]] std::uint32_t strandAt(std::uint32_t slot) const;
    [[nodiscard]] int sideOf(std::uint32_t slot, int offset, std::uint32_t otherSlot, int otherOffset) const;
    [[nodiscard]] int crossingCost(const Layers::Link& one, const Layers::Link& other) const;
    Neighbour& neighbour(std::uint32_t strand);
    void noteCrossings(std::uint32_t strand, Links links);
    void notePulls(std::uint32_t strand, const Layers::Slot& slot, std::uint32_t id);
    bool moveStrand(std::uint32_t strand);
    [[nodiscard]] std::int64_t crossingsAt(const Layers::Child& child) const;
    bool mirrorIfBetter(std::uint32_t child);

    Layers& m_layers;
    std::vector<double> m_keys; ///< by strand: its place, with room in between
    std::vector<Neighbour> m_neighbours;
    std::vector<std::uint32_t> m_listed;
};

} // namespace netlens
