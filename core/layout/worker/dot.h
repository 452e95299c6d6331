#pragma once

#include "core/layout/graphviz/piece.h"

struct GVC_s;

namespace netlens {

/// Graphviz's dot. One for each process: Graphviz keeps global state.
class Dot {
public:
    Dot();

    /// Each column's x, or no numbers if Graphviz reported an error.
    [[nodiscard]] Message place(const Piece& piece);

private:
    GVC_s* m_context;
};

} // namespace netlens
