#include "ui/canvas/diagram_view.h"

#include "ui/canvas/diagram_item.h"
#include "ui/common/palette.h"

#include <QEvent>

#include <algorithm>

namespace netlens::ui {
namespace {

constexpr double kViewMargin = 32;
/// A diagram that fits at this zoom or more is first shown whole.
constexpr double kLeastOverviewZoom = 0.45;
/// The same for a diagram without edges. That is a list of modules, which is easy to read by scrolling.
constexpr double kLeastListZoom = 0.7;
/// Below this zoom, revealing a box also zooms to 100%.
constexpr double kReadableZoom = 0.5;

} // namespace

DiagramView::DiagramView(Document& document, QWidget* parent)
    : ZoomView(parent), m_document(document), m_item(new DiagramItem(m_paint)) {
    scene()->addItem(m_item);
    followPalette();
    connect(&document, &Document::changed, this, &DiagramView::followDocument);
    connect(&document, &Document::revealRequested, this, &DiagramView::bringIntoView);
    connect(&document, &Document::overlayChanged, this, [this] {
        m_paint.overlay = m_document.overlay();
        repaintPicture();
    });
    connect(&document, &Document::closing, this, [this] {
        takeDiagram(nullptr);
        m_paint = {m_paint.theme};
    });
    if (document.diagram() == nullptr) return;
    takeDiagram(document.diagram());
    showStart();
}

void DiagramView::takeDiagram(std::shared_ptr<const Diagram> diagram) {
    m_diagram = std::move(diagram);
    m_paint.overlay = m_document.overlay();
    m_item->setDiagram(m_diagram);
    setContent(m_item->boundingRect());
}

QRectF DiagramView::rectOf(ElementId element) const {
    return pictureRect(*m_diagram, m_diagram->boxOf(element));
}

ElementId DiagramView::elementInMiddle() const {
    const QRectF area = visibleArea();
    if (m_paint.selected != kNone && area.contains(rectOf(m_paint.selected).topLeft())) return m_paint.selected;
    const auto middle = flowBox(*m_diagram, {area.center(), QSizeF()});
    ElementId element = Hierarchy::kRoot;
    Point at = middle.corner();
    while (m_diagram->frames[element] != nullptr && !m_diagram->frames[element]->children.empty()) {
        const auto distance = [&](const Frame::Child& child) {
            const auto& box = child.box;
            return std::max({box.x - at.x, at.x - box.right(), 0}) + std::max({box.y - at.y, at.y - box.bottom(), 0});
        };
        const Frame::Child& nearest = *std::ranges::min_element(m_diagram->frames[element]->children, {}, distance);
        element = nearest.element;
        at = {at.x - nearest.box.x, at.y - nearest.box.y};
    }
    return element;
}

/// One element stays where it is on the screen: the one that the change names, by its corner, or else the one in the
/// middle of the view, by its centre.
void DiagramView::followDocument(const DocumentChange& change) {
    const IdMap& ids = change.ids;
    const std::shared_ptr<const Diagram> old = m_diagram;
    // If the user has not moved the view, it starts afresh with a new model, whose inferred shapes may make the picture
    // larger.
    const bool atStart = change.newModel && visibleArea() == m_startArea;
    const bool keepPlace = ids.sameGraph() && !old->root().children.empty() && !atStart && !change.showsWhole;
    const bool byCorner = change.pinned != kNone;
    const auto pinOf = [&](ElementId element) {
        return byCorner ? rectOf(element).topLeft() : rectOf(element).center();
    };
    ElementId pinned = kNone;
    if (keepPlace) pinned = byCorner ? change.pinned : elementInMiddle();
    const QPointF pinnedAt = keepPlace ? toView(pinOf(pinned)) : QPointF();

    takeDiagram(m_document.diagram());
    if (change.newHierarchy) hierarchyReplaced();
    if (keepPlace) {
        // If the element is gone, one just before it takes its place, or else a group around it.
        constexpr int kPredecessorsTried = 8;
        for (int tries = 0; ids.element(pinned) == kNone; ++tries)
            pinned = tries < kPredecessorsTried ? pinned - 1 : old->hierarchy->elements[pinned].parent;
        pinned = ids.element(pinned);
        hold(pinOf(pinned), pinnedAt, zoom());
        if (const ElementId revealed = ids.element(change.revealed); revealed != kNone) bringIntoView(revealed);
        if (!byCorner && !visibleArea().intersects(rectOf(pinned))) bringIntoView(pinned);
        if (!byCorner && zoom() < zoomToFit()) fit();
    } else {
        showStart();
    }
    repaintPicture();
}

void DiagramView::showStart() {
    m_startWhenShown = !isVisible();
    moveToStart();
    m_startArea = visibleArea();
}

void DiagramView::moveToStart() {
    if (m_diagram == nullptr || m_diagram->root().children.empty()) return;
    if (zoomToFit() >= (m_diagram->hierarchy->nets.empty() ? kLeastListZoom : kLeastOverviewZoom)) return fit();

    // The start of the flow is at the near edge. Across it the content is centred if it fits, or else its first box.
    const QRectF first = rectOf(m_diagram->root().children.front().element);
    const auto across = [](double size, double room, double middle, double firstStart, double firstSize) {
        return size <= room ? middle : firstStart + std::min(firstSize, room - 2 * kViewMargin) / 2;
    };
    const QRectF all = content();
    if (m_diagram->sideways()) {
        hold({all.left(), across(all.height(), viewport()->height(), all.center().y(), first.y(), first.height())},
             {kViewMargin / 2, viewMiddle().y()}, 1);
    } else {
        hold({across(all.width(), viewport()->width(), all.center().x(), first.x(), first.width()), all.top()},
             {viewMiddle().x(), kViewMargin / 2}, 1);
    }
}

void DiagramView::bringIntoView(ElementId element) {
    const QRectF rect = rectOf(element);
    const bool unreadable = zoom() < kReadableZoom && !m_diagram->hierarchy->elements[element].unfoldsWithOthers();
    if (!unreadable && visibleArea().contains(rect)) return;
    // Of something larger than the view, its beginning is shown.
    const double scale = unreadable ? 1 : zoom();
    const QSizeF room = (QSizeF(viewport()->size()) - QSizeF(2 * kViewMargin, 2 * kViewMargin)) / scale;
    hold(QRectF(rect.topLeft(), rect.size().boundedTo(room)).center(), viewMiddle(), scale);
}

void DiagramView::repaintPicture() {
    viewport()->update();
    Q_EMIT pictureChanged();
}

void DiagramView::followPalette() {
    m_paint.theme = &Theme::get(isDark(palette()));
    setBackgroundBrush(QColor(m_paint.theme->background));
    repaintPicture();
}

void DiagramView::changeEvent(QEvent* event) {
    ZoomView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) followPalette();
}

void DiagramView::showEvent(QShowEvent* event) {
    ZoomView::showEvent(event);
    if (m_startWhenShown) showStart();
    m_startWhenShown = false;
}

} // namespace netlens::ui
