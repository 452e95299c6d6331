#pragma once

#include "core/model/lifting.h"

#include <span>

// Blocks that the simple view finds where a file names no modules.
namespace netlens {

/// What is in a run of units, as far as that tells what to call it.
struct BlockContents {
    std::uint32_t attentions = 0;
    std::uint32_t linears = 0;
    std::uint32_t convolutions = 0;
    std::uint32_t activations = 0;
    // These two count blocks that `findBlocks` found, not units.
    std::uint32_t mlps = 0;
    std::uint32_t residuals = 0;

    [[nodiscard]] static BlockContents of(const Unit& unit);
    void add(const BlockContents& other);
    /// Translated; empty if the run has no layer.
    [[nodiscard]] std::string name() const;
};

struct FoundBlock {
    std::uint32_t start = 0;
    std::uint32_t end = 0;
    BlockContents contents;
};

/// Finds residual branches, whose result is added to their own input, in order and without overlap. `siblings` are in
/// their order of execution, with `kNone` for one that cannot be in a block.
[[nodiscard]] std::vector<FoundBlock> findBlocks(const Model& model, const Lifting& lifting,
                                                 std::span<const UnitId> siblings);

} // namespace netlens
