#pragma once

#include "core/layout/geometry/layers.h"

#include <map>

namespace netlens {

/// Orders the strands of groups from left to right, for few crossings and short lines. It remembers its answers, so
/// groups that are alike are ordered once and look alike.
class StrandOrder {
public:
    /// Sifts the present order and several fresh ones, keeps the best, and packs the strands.
    void improve(Layers& layers);

private:
    struct Answer {
        std::vector<std::uint32_t> places;
        std::vector<bool> mirrored; ///< by child
    };

    static Answer answerIn(const Layers& layers);
    static void apply(const Answer& answer, Layers& layers);
    [[nodiscard]] std::size_t freshStartsFor(const Layers& layers, std::size_t workForEach) const;
    Answer search(Layers& layers);

    std::map<std::vector<int>, Answer> m_answers;
    std::size_t m_work = 0; ///< of the searches with fresh starts so far
};

/// A first order, in which each strand lies beside the one that it branches from. With a seed of 0, parallel branches
/// keep the order of the model; with others, their sides are chosen by chance.
void makeInitialOrder(Layers& layers, std::uint32_t seed);

/// Tells an open child in which order the parent's lines come to its ports and go on from them. `inner` is the
/// child's own layers. False if it already had that order.
bool passOutsideOrder(const Layers& parent, std::uint32_t child, const LayoutMetrics& metrics, Layers& inner);

} // namespace netlens
