#include "ui/picture/paint.h"

#include "core/layout/unit_text.h"
#include "core/layout/walk.h"
#include "ui/picture/bundle_card.h"
#include "ui/picture/card_painter.h"
#include "ui/picture/fonts.h"

#include <algorithm>
#include <climits>
#include <cmath>

namespace netlens::ui {
namespace {

constexpr double kArrowHalfWidth = 3.25;
/// Dots as thin as a plain line would be hard to see.
constexpr float kGuessedLineWidth = 1.5;
constexpr float kBundleExtraWidth = 1.5;
/// How far rings, badges and the cards stacked behind a repeat reach beyond their box.
constexpr int kOverhang = 12;
/// Below this scale, what would fall on the same pixels again is left out.
constexpr double kLeastScaleDrawnWhole = 0.25;

class DiagramPainter : public DiagramVisitor {
public:
    DiagramPainter(Surface& surface, const Diagram& diagram, const PaintOptions& paint, const Viewport& viewport)
        : m_surface(surface), m_diagram(diagram), m_paint(paint), m_viewport(viewport),
          m_cards(surface, diagram, paint, viewport), m_onlyBox(diagram.boxOf(paint.only)),
          m_only(diagram.visible(paint.only)) {}

    void frame(ElementId group, const Box& box) override {
        if (!isShown(group)) return;
        m_cards.paintFrame(group, pictureRect(m_diagram, box));
        if (m_viewport.showsText()) m_frames.push_back({group, box});
    }

    void box(ElementId element, const Box& box) override {
        if (isShown(element)) m_cards.paintBox(element, pictureRect(m_diagram, box));
    }

    void segment(const Segment& segment) override {
        if (!isShown(segment)) return;
        const std::span<const NetId> nets = m_diagram.bundles.carriedBy(segment.net);
        if (std::ranges::any_of(nets, [&](NetId net) { return m_cards.isHighlighted(net); })) {
            m_highlighted.push_back(segment);
            return;
        }
        const Trace* trace = m_paint.trace.get();
        const bool faded =
            trace != nullptr && (std::ranges::none_of(nets, [&](NetId net) { return trace->nets[net]; }) ||
                                 (segment.target != kNone && !trace->elements[segment.target]));
        const Theme& theme = *m_paint.theme;
        const Stroke stroke = segment.guessed ? Stroke{m_cards.fadedIf(theme.guess, faded), kGuessedLineWidth}
                                              : Stroke{m_cards.fadedIf(theme.line, faded)};
        paintSegment(segment, stroke, m_cards.fadedIf(theme.faintText, faded));
    }

    /// Highlighted lines go over the others, and headings over all.
    void finish() {
        for (const Segment& segment : m_highlighted)
            paintSegment(segment, {m_paint.theme->accent, 2}, m_paint.theme->accent);
        for (const auto& [group, box] : m_frames) m_cards.paintHeading(group, pictureRect(m_diagram, box));
    }

private:
    [[nodiscard]] bool isShown(ElementId element) const { return m_diagram.hierarchy->contains(m_only, element); }

    [[nodiscard]] bool isShown(const Segment& segment) const {
        const auto touches = [&](Point point) { return Box{point.x - 1, point.y - 1, 2, 2}.overlaps(m_onlyBox); };
        return m_only == Hierarchy::kRoot || touches(segment.from) || touches(segment.to);
    }

    /// Half a unit across puts a thin line on whole pixels.
    [[nodiscard]] QPointF at(double x, double y) const {
        return m_diagram.sideways() ? QPointF(y, x + 0.5) : QPointF(x + 0.5, y);
    }

    void paintSegment(const Segment& segment, Stroke stroke, QRgb labelColour) {
        const Hierarchy& hierarchy = *m_diagram.hierarchy;
        const auto [fromX, fromY] = segment.from;
        const auto [toX, toY] = segment.to;
        const int end = m_viewport.showsText() ? segment.curveEnd() : toY;
        if (hierarchy.nets[segment.net].value == kNone) stroke.pattern = Stroke::Pattern::Dashed;
        if (segment.guessed) stroke.pattern = Stroke::Pattern::Dotted;
        if (m_diagram.bundles.isBundle(segment.net)) stroke.width += kBundleExtraWidth;
        if (fromX == toX) {
            m_surface.line(at(fromX, fromY), at(toX, end), stroke);
        } else {
            const double middle = (segment.bend + end) / 2.0;
            m_surface.curve(
                {at(fromX, fromY), at(fromX, segment.bend), {at(fromX, middle), at(toX, middle)}, at(toX, end)},
                stroke);
        }
        if (!m_viewport.showsText()) return;
        if (segment.target != kNone) {
            m_surface.triangle({at(toX, toY), at(toX - kArrowHalfWidth, end), at(toX + kArrowHalfWidth, end)},
                               stroke.colour);
        }
        if (markedValue(hierarchy, segment.net, segment.target) != kNone) {
            m_surface.box(markRect(m_diagram, segment), 2, m_paint.theme->background, {stroke.colour, stroke.width});
        }
        if (!segment.labelled) return;
        const std::string label = lineLabel(hierarchy, m_diagram.bundles, segment.net);
        if (label.empty()) return;
        const QPointF offset = m_diagram.sideways() ? QPointF(5, -4.5) : QPointF(segment.labelOnLeft ? -4.5 : 4.5, 12);
        m_surface.text(at(fromX, fromY) + offset, label, TextRole::Detail, labelColour, segment.labelOnLeft);
    }

    Surface& m_surface;
    const Diagram& m_diagram;
    const PaintOptions& m_paint;
    const Viewport& m_viewport;
    CardPainter m_cards;
    Box m_onlyBox;
    ElementId m_only;
    std::vector<Segment> m_highlighted;
    std::vector<Frame::Child> m_frames;
};

} // namespace

QRectF pictureRect(const Diagram& diagram, const Box& box) {
    const Box turned = diagram.oriented(box);
    return QRect(turned.x, turned.y, turned.width, turned.height);
}

Box flowBox(const Diagram& diagram, const QRectF& rect) {
    // The bounds are less than INT_MAX apart, so that a width or a height cannot overflow.
    const auto whole = [](double number) {
        return static_cast<int>(std::clamp<double>(number, -0.25 * INT_MAX, 0.7 * INT_MAX));
    };
    const Point corner{whole(std::floor(rect.x())), whole(std::floor(rect.y()))};
    return diagram.oriented(
        {corner.x, corner.y, whole(std::ceil(rect.right())) - corner.x, whole(std::ceil(rect.bottom())) - corner.y});
}

QRectF markRect(const Diagram& diagram, const Segment& segment) {
    constexpr int kSide = 7;
    // It sits on the line, which may still curve just before the arrowhead.
    const std::vector<RealPoint> points = flattenSegment(segment);
    const double y = segment.curveEnd() - 5;
    const auto after = std::ranges::lower_bound(points.begin() + 1, points.end() - 1, y, {}, &RealPoint::y);
    const double share = std::clamp((y - after[-1].y) / std::max(after->y - after[-1].y, 1e-9), 0.0, 1.0);
    const int x = qRound(std::lerp(after[-1].x, after->x, share));
    const Box box{x - kSide / 2, static_cast<int>(y) - kSide / 2, kSide, kSide};
    return pictureRect(diagram, box).adjusted(0.5, 0.5, -0.5, -0.5);
}

QRectF headingRect(const Diagram& diagram, ElementId group, const QRectF& frame, const Viewport& viewport) {
    QRectF strip(frame.topLeft(), QSizeF(frame.width(), Frame::kHeadingHeight));
    if (frame.left() >= viewport.area.left() && frame.right() <= viewport.area.right()) {
        const Frame::Heading& heading = diagram.frames[group]->heading;
        return strip.adjusted(heading.titleInset, 0, -heading.detailInset, 0);
    }
    const int needed = cardWidth(headingCard(*diagram.hierarchy, group), true, measureText);
    strip.setLeft(std::max(frame.left(), std::min(viewport.area.left(), frame.right() - needed)));
    strip.setRight(std::min(frame.right(), std::max(viewport.area.right(), strip.left() + needed)));
    return strip;
}

void paintDiagram(Surface& surface, const Diagram& diagram, const PaintOptions& paint, const Viewport& viewport,
                  const QRectF& part) {
    DiagramPainter painter(surface, diagram, paint, viewport);
    const Box reach = flowBox(diagram, part.adjusted(-kOverhang, -kOverhang, kOverhang, kOverhang));
    const int unitsPerPixel = viewport.scale >= kLeastScaleDrawnWhole ? 0 : static_cast<int>(1 / viewport.scale);
    walkDiagram(diagram, reach, painter, unitsPerPixel);
    painter.finish();
    paintOpenBundle(surface, diagram, paint, viewport);
}

} // namespace netlens::ui
