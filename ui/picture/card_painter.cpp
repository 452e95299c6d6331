#include "ui/picture/card_painter.h"

#include "core/layout/unit_text.h"
#include "ui/picture/fonts.h"

#include <algorithm>
#include <cmath>

namespace netlens::ui {
namespace {

constexpr double kCardRadius = 6;
constexpr double kFrameRadius = 9;
constexpr double kTitleBaseline = 16;
// The baselines of a heading's detail when it takes two lines.
constexpr double kUpperBaseline = 12;
constexpr double kLowerBaseline = 23;
constexpr double kRowBaseline = 11;
/// How much of a faded element's colour is left.
constexpr float kFadedShare = 0.2F;
/// How much of its category's colour the inside of a unit's or an owner's frame gets.
constexpr float kFrameTint = 0.06F;
/// A header whose grey level is nearer than this to the background's is pale.
constexpr int kLeastContrast = 50;

} // namespace

CardPainter::CardPainter(Surface& surface, const Diagram& diagram, const PaintOptions& paint, const Viewport& viewport)
    : m_surface(surface), m_diagram(diagram), m_hierarchy(*diagram.hierarchy), m_paint(paint), m_theme(*paint.theme),
      m_overlay(paint.overlay != nullptr && paint.overlay->hierarchy == diagram.hierarchy ? paint.overlay.get()
                                                                                          : nullptr),
      m_viewport(viewport) {}

bool CardPainter::isHighlighted(NetId net) const {
    return std::ranges::binary_search(m_paint.highlightedNets, net);
}

QRgb CardPainter::fadedIf(QRgb colour, bool faded) const {
    return faded ? blend(m_theme.background, colour, kFadedShare) : colour;
}

bool CardPainter::isOutsideTrace(ElementId element) const {
    return m_paint.trace != nullptr && !m_paint.trace->elements[element];
}

QRgb CardPainter::overlayColour(ElementId element) const {
    return m_overlay != nullptr ? m_overlay->colours[element] : 0;
}

QRgb CardPainter::headerColour(ElementId id) const {
    if (overlayColour(id) != 0) return overlayColour(id);
    const std::optional<Category> category = categoryOf(m_hierarchy, id);
    if (!category) return m_hierarchy.elements[id].isGroup() ? m_theme.group : m_theme.port;
    return m_theme.colourOf(m_overlay != nullptr ? Category::Shape : *category);
}

std::pair<QRgb, QRgb> CardPainter::frameColours(ElementId group) const {
    const Element& element = m_hierarchy.elements[group];
    if (const Unit* unit = m_hierarchy.unitOf(group); unit != nullptr && !unit->isAuxiliary()) {
        const QRgb colour = m_theme.colourOf(unit->steps.front().category);
        return {blend(m_theme.background, colour, kFrameTint), blend(m_theme.frameBorder, colour, 0.6F)};
    }
    if (element.kind != Element::Kind::Owner)
        return {element.depth % 2 == 1 ? m_theme.frame : m_theme.innerFrame, m_theme.frameBorder};
    const Model& model = *m_hierarchy.model;
    const QRgb border = m_theme.colourOf(model.operatorOf(model.nodes[element.node]).info.category);
    return {blend(m_theme.background, border, kFrameTint), border};
}

void CardPainter::paintBox(ElementId id, const QRectF& rect) {
    const Element& element = m_hierarchy.elements[id];
    m_faded = isOutsideTrace(id);
    const QRgb header = headerColour(id);
    // A pale box needs an outline, or from afar a darker fill, to be seen at all.
    const bool pale = std::abs(qGray(header) - qGray(m_theme.background)) < kLeastContrast;
    if (!m_viewport.showsText()) {
        m_surface.box(rect, 0, fadedIf(pale ? blend(header, m_theme.line, 0.3F) : header, m_faded));
        paintRing(id, rect, 0);
        return;
    }
    const Card card = boxCard(m_hierarchy, id, m_diagram.style);
    const bool isPort = element.value != kNone;
    const double radius = isPort && card.rows.empty() ? Card::kHeaderHeight / 2.0 : kCardRadius;
    const Stroke outline{fadedIf(pale ? m_theme.cardBorder : header, m_faded)};
    const QRectF inner = rect.adjusted(0.5, 0.5, -0.5, -0.5);
    if (element.repeats > 0) {
        for (const double offset : {8, 4})
            m_surface.box(inner.adjusted(offset, offset, offset, -offset), radius, fadedIf(m_theme.card, m_faded),
                          outline);
    }
    m_surface.box(inner, radius, fadedIf(card.rows.empty() ? header : m_theme.card, m_faded), outline);
    if (!card.rows.empty()) {
        m_surface.header({rect.x() + 1, rect.y() + 1, rect.width() - 2, Card::kHeaderHeight - 1}, radius - 0.5,
                         fadedIf(header, m_faded));
    }
    const bool minor = !element.unfoldsWithOthers() && header == m_theme.colourOf(Category::Bookkeeping);
    const QRgb title = minor ? m_theme.faintText : textColourOn(header);
    paintTitle(card, id, rect, title, blend(header, title, 0.8F));
    paintRows(card, rect);
    paintRing(id, rect, radius);
    paintOverlayBadge(id, rect);
}

void CardPainter::paintFrame(ElementId group, const QRectF& rect) {
    m_faded = isOutsideTrace(group);
    const auto [fill, border] = frameColours(group);
    const bool dashed = m_hierarchy.elements[group].kind == Element::Kind::Repeat && m_viewport.showsText();
    m_surface.box(rect.adjusted(0.5, 0.5, -0.5, -0.5), kFrameRadius, fadedIf(fill, m_faded),
                  {fadedIf(border, m_faded), 1, dashed ? Stroke::Pattern::Dashed : Stroke::Pattern::Solid});
    paintRing(group, rect, kFrameRadius);
}

void CardPainter::paintHeading(ElementId group, const QRectF& frame) {
    m_faded = isOutsideTrace(group);
    const Card card = headingCard(m_hierarchy, group);
    const QRectF strip = headingRect(m_diagram, group, frame, m_viewport);
    const bool stacked = m_diagram.frames[group]->heading.stacked;
    const auto [upper, lower] = card.stackedDetail();
    const auto clearBehind = [&](double left, double width) {
        constexpr double kRoom = 3;
        m_surface.box({left - kRoom, strip.y() + kRoom, width + 2 * kRoom, strip.height() - 2 * kRoom}, 0,
                      fadedIf(frameColours(group).first, m_faded));
    };
    // Only a heading that has slid along its frame can lie on a line.
    const bool slides = frame.left() < m_viewport.area.left() || frame.right() > m_viewport.area.right();
    if (slides) clearBehind(strip.left() + Card::kPadding, Card::kIconWidth + measureText(card.title, TextRole::Title));
    if (slides && !card.detail.empty()) {
        const double width = stacked
                                 ? std::max(measureText(upper, TextRole::Detail), measureText(lower, TextRole::Detail))
                                 : measureText(card.detail, TextRole::Detail);
        clearBehind(strip.right() - Card::kPadding - width, width);
    }
    if (stacked) {
        paintTitle({card.title}, group, strip, m_theme.text, m_theme.faintText);
        for (const auto& [text, baseline] : {std::pair(upper, kUpperBaseline), std::pair(lower, kLowerBaseline)}) {
            m_surface.text({strip.right() - Card::kPadding, strip.y() + baseline}, text, TextRole::Detail,
                           fadedIf(m_theme.faintText, m_faded), true);
        }
    } else {
        paintTitle(card, group, strip, m_theme.text, m_theme.faintText);
    }
    paintOverlayBadge(group, strip.right() < frame.right() ? strip.translated(-Card::kPadding, 0) : strip);
}

void CardPainter::paintArrowhead(QPointF middle, QPointF direction, QRgb colour) {
    const QPointF across(direction.y(), direction.x());
    m_surface.triangle(
        {middle + 3 * direction, middle - 2.5 * direction + 4 * across, middle - 2.5 * direction - 4 * across}, colour);
}

void CardPainter::paintTitle(const Card& card, ElementId element, const QRectF& rect, QRgb title, QRgb detail) {
    QPointF at(rect.x() + Card::kPadding, rect.y() + kTitleBaseline);
    if (m_hierarchy.elements[element].isGroup()) {
        const bool open = m_diagram.folds[element];
        paintArrowhead({at.x() + 3.5, rect.y() + Card::kHeaderHeight / 2.0}, open ? QPointF(0, 1) : QPointF(1, 0),
                       fadedIf(detail, m_faded));
        at.rx() += Card::kIconWidth;
    } else if (card.detail.empty() && card.rows.empty()) {
        at.setX(std::round(rect.center().x() - measureText(card.title, TextRole::Title) / 2));
    }
    m_surface.text(at, card.title, TextRole::Title, fadedIf(title, m_faded));
    if (card.detail.empty()) return;
    m_surface.text({rect.right() - Card::kPadding, at.y()}, card.detail, TextRole::Detail, fadedIf(detail, m_faded),
                   true);
}

void CardPainter::paintRows(const Card& card, const QRectF& rect) {
    double top = rect.y() + Card::kHeaderHeight + Card::kRowsMargin;
    for (const Card::Row& row : card.rows) {
        QPointF at(rect.x() + Card::kPadding, top + kRowBaseline);
        if (row.kind == Card::Row::Kind::Badges) paintUnitBadges(card, {at.x(), top});
        QRgb colour = row.kind == Card::Row::Kind::Weight ? m_theme.text : m_theme.faintText;
        if (row.bar > 0) {
            const QRectF bar(rect.x() + 4, top + 1, std::max(2.0, (rect.width() - 8) * row.bar), Card::kRowHeight - 2);
            m_surface.box(bar, 2, fadedIf(blend(m_theme.card, m_theme.accent, 0.25F), m_faded));
        }
        if (row.net != kNone) {
            colour = isHighlighted(row.net) ? m_theme.accent : row.guessed ? m_theme.guess : m_theme.tag;
            const QRectF stub(at.x() - 4, top + 1, measureText(row.label, TextRole::Detail) + Card::kIconWidth + 8,
                              Card::kRowHeight - 2);
            m_surface.box(stub.toAlignedRect(), stub.height() / 2, fadedIf(blend(m_theme.card, colour, 0.14F), m_faded),
                          row.guessed ? Stroke{fadedIf(colour, m_faded), 1, Stroke::Pattern::Dotted} : Stroke());
            const QPointF direction = row.kind == Card::Row::Kind::TagIn ? QPointF(1, 0) : QPointF(0, 1);
            const QPointF middle(at.x() + 4.5, stub.center().y());
            m_surface.line(middle - 4.5 * direction, middle, {fadedIf(colour, m_faded)});
            paintArrowhead(middle + 2 * direction, 0.75 * direction, fadedIf(colour, m_faded));
            at.rx() += Card::kIconWidth;
        }
        if (!row.label.empty()) m_surface.text(at, row.label, TextRole::Detail, fadedIf(colour, m_faded));
        if (!row.text.empty()) {
            const QRgb textColour =
                row.kind == Card::Row::Kind::Attribute || row.showsValue ? m_theme.text : m_theme.faintText;
            m_surface.text({rect.right() - Card::kPadding, at.y()}, row.text, TextRole::Detail,
                           fadedIf(textColour, m_faded), true);
        }
        top += Card::kRowHeight;
    }
}

void CardPainter::paintUnitBadges(const Card& card, QPointF corner) {
    for (const Card::Badge& badge : card.badges) {
        const double width = std::ceil(measureText(badge.text, TextRole::Detail)) + 2 * Card::kBadgePadding;
        const QRgb fill = m_theme.colourOf(m_overlay != nullptr ? Category::Shape : badge.category);
        m_surface.box({corner, QSizeF(width, Card::kRowHeight - 1)}, 4, fadedIf(fill, m_faded));
        m_surface.text(corner + QPointF(Card::kBadgePadding, kRowBaseline), badge.text, TextRole::Detail,
                       fadedIf(textColourOn(fill), m_faded));
        corner.rx() += width + Card::kBadgeGap;
    }
}

void CardPainter::paintRing(ElementId element, const QRectF& rect, double radius) {
    const bool selected = m_paint.selected != kNone && m_hierarchy.contains(element, m_paint.selected) &&
                          (element == m_paint.selected || !m_diagram.folds[element]);
    const bool marked = m_paint.marked != nullptr && (*m_paint.marked)[element] &&
                        (!m_hierarchy.elements[element].isGroup() || !m_diagram.folds[element]);
    if (selected || marked || element == m_paint.hovered) {
        const double gap = std::max(2.0, 1 / m_viewport.scale);
        const Stroke ring{selected ? m_theme.accent : blend(m_theme.background, m_theme.accent, 0.5F),
                          static_cast<float>(gap)};
        m_surface.box(rect.adjusted(-gap, -gap, gap, gap), radius + 2, 0, ring);
    }
}

void CardPainter::paintOverlayBadge(ElementId element, const QRectF& rect) {
    if (m_overlay == nullptr) return;
    const auto badge = m_overlay->badges.find(element);
    if (badge == m_overlay->badges.end()) return;
    const double width = std::ceil(measureText(badge->second, TextRole::Detail)) + 10;
    const QRectF pill(rect.right() - width + 6, rect.y() - 9, width, 14);
    m_surface.box(pill, pill.height() / 2, m_theme.port);
    m_surface.text({pill.x() + 5, pill.y() + 10.5}, badge->second, TextRole::Detail, textColourOn(m_theme.port));
}

} // namespace netlens::ui
