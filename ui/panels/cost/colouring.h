#pragma once

#include "ui/document/costs.h"
#include "ui/picture/paint.h"

#include <QStringList>

namespace netlens::ui {

enum class ColourBy : std::uint8_t {
    Category,
    Parameters,
    Flops,
    Activations,
    DType,
    Backend,
    Profile,
    // The rest come from recordings.
    Range,
    Sparsity,
    FirstNan,
    Error
};

/// What the colours mean: a list of them, or a scale.
struct Legend {
    struct Entry {
        QRgb colour = 0;
        QString label;
        std::uint32_t nodes = 0;
    };

    std::vector<Entry> entries;
    QStringList scale; ///< the numbers at the start, the middle and the end of `heatColour`
    QString note;
};

struct Colouring {
    std::shared_ptr<const Overlay> overlay;
    Legend legend;
};

/// The nodes and closed groups that are not inside a closed group.
[[nodiscard]] std::vector<ElementId> visibleBoxes(const Diagram& diagram);

/// From pale at 0 to deep red at 1.
[[nodiscard]] QRgb heatColour(double share);

// These are safe on any thread.

/// Has no overlay, since these are the diagram's own colours.
[[nodiscard]] Colouring colourByCategory(const Hierarchy& hierarchy, const Theme& theme);
/// For `DType` and `Backend`. A group has the colour of most of its nodes.
[[nodiscard]] Colouring colourByLabel(const std::shared_ptr<const Hierarchy>& hierarchy, ColourBy what);
/// For `Parameters`, `Flops` and `Activations`. As in `colourByNumbers`, the scale spans the visible boxes.
[[nodiscard]] Colouring colourByCost(const Diagram& diagram, const HierarchyCosts& costs, ColourBy what);
/// `numbers` has NaN for an element that stays grey.
[[nodiscard]] Colouring colourByNumbers(const Diagram& diagram, const std::vector<double>& numbers,
                                        const std::function<std::string(double)>& format);

} // namespace netlens::ui
