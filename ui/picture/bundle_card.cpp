#include "ui/picture/bundle_card.h"

#include "ui/picture/fonts.h"

#include <algorithm>

namespace netlens::ui {

void paintOpenBundle(Surface& surface, const Diagram& diagram, const PaintOptions& paint, const Viewport& viewport) {
    const NetId net = paint.openBundle.net;
    if (net == kNone || !diagram.bundles.isBundle(net) || !viewport.showsText()) return;
    constexpr double kFromPointer = 10;
    constexpr double kRadius = 6;
    constexpr double kBaseline = 11;
    const Card card = bundleCard(*diagram.hierarchy, diagram.bundles.carriedBy(net));
    const QSizeF size(cardWidth(card, false, measureText), card.height() - Card::kHeaderHeight);
    // Above the pointer, because the tooltip appears below it.
    const QPointF wanted = paint.openBundle.at + QPointF(kFromPointer, -kFromPointer - size.height());
    const QRectF rect({std::max(viewport.area.left(), std::min(wanted.x(), viewport.area.right() - size.width())),
                       std::max(viewport.area.top(), wanted.y())},
                      size);
    const Theme& theme = *paint.theme;
    surface.box(rect, kRadius, theme.card, {theme.accent});
    double baseline = rect.y() + Card::kRowsMargin + kBaseline;
    for (const Card::Row& row : card.rows) {
        surface.text({rect.x() + Card::kPadding, baseline}, row.label, TextRole::Detail, theme.text);
        surface.text({rect.right() - Card::kPadding, baseline}, row.text, TextRole::Detail, theme.faintText, true);
        baseline += Card::kRowHeight;
    }
}

} // namespace netlens::ui
