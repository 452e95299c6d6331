#pragma once

#include "core/layout/bundles.h"
#include "core/layout/card.h"
#include "core/layout/folds.h"
#include "core/layout/geometry/frame.h"

namespace netlens {

class GraphvizPool;

/// A hierarchy, folded and laid out. Immutable; it shares frames with the diagram that it was made from.
struct Diagram {
    std::shared_ptr<const Hierarchy> hierarchy;
    Folds folds;
    DiagramStyle style;
    Frames frames; ///< by element; set for the open groups that are visible
    Bundles bundles;

    [[nodiscard]] const Frame& root() const { return *frames[Hierarchy::kRoot]; }
    [[nodiscard]] bool sideways() const { return style.direction == Direction::LeftToRight; }
    /// The element itself, or the closed group that hides it.
    [[nodiscard]] ElementId visible(ElementId element) const { return visibleElement(*hierarchy, folds, element); }
    /// Where `visible(element)` is, in the root's flow coordinates.
    [[nodiscard]] Box boxOf(ElementId element) const;
    /// Flow coordinates to the picture's, and back.
    [[nodiscard]] Box oriented(const Box& box) const {
        return sideways() ? Box{box.y, box.x, box.height, box.width} : box;
    }
};

struct LayoutRequest {
    std::shared_ptr<const Hierarchy> hierarchy;
    Folds folds;
    DiagramStyle style;
    TextMeasure measure;
    /// If it has the same hierarchy and style, only the groups whose folds differ and their ancestors are laid out.
    std::shared_ptr<const Diagram> previous;
};

/// Throws `Cancelled`, or `Error` if the layout program cannot be started.
[[nodiscard]] std::shared_ptr<const Diagram> layOut(const LayoutRequest& request, GraphvizPool& graphviz,
                                                    Progress& progress);

} // namespace netlens
