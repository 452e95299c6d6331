#include "ui/canvas/diagram_view.h"

#include "ui/canvas/diagram_item.h"

#include <QEvent>

#include <algorithm>
#include <utility>

namespace netlens::ui {
namespace {

constexpr double kViewMargin = 32;
/// A diagram that fits at this zoom or more is first shown whole.
constexpr double kLeastOverviewZoom = 0.7;
constexpr double kReadableZoom = 0.5;

/// An element that is gone maps to `kNone`.
std::function<ElementId(ElementId)> mapBetween(const Hierarchy& from, const Hierarchy& to) {
    if (&from == &to) return [](ElementId element) { return element; };
    return [&from, &to](ElementId element) {
        return element == kNone ? kNone : to.elementWithKey(from.elements[element].key);
    };
}

} // namespace

DiagramView::DiagramView(QWidget* parent) : ZoomView(parent), m_item(new DiagramItem(m_paint)) {
    scene()->addItem(m_item);
    followPalette();
}

void DiagramView::setDiagram(std::shared_ptr<const Diagram> diagram, Place place) {
    m_task.cancel();
    present(std::move(diagram), {place});
}

DiagramRequest DiagramView::currentRequest() const {
    if (m_diagram == nullptr) return {};
    const Hierarchy& hierarchy = *m_diagram->hierarchy;
    return {hierarchy.model, hierarchy.graph, hierarchy.filter, m_diagram->style, {}, m_diagram, m_diagram->folds};
}

DiagramRequest DiagramView::nextRequest() const {
    return m_task.running() ? m_pending : currentRequest();
}

void DiagramView::startLayout(DiagramRequest request, Focus focus) {
    if (m_diagram == nullptr) return;
    if (request.graph != m_diagram->hierarchy->graph) focus = {Place::Start};
    m_pending = request;
    m_task.start([request = std::move(request)](Progress& progress) { return arrange(request, progress); },
                 [this, focus](std::shared_ptr<const Diagram> diagram) { present(std::move(diagram), focus); },
                 [this](const QString& message) { Q_EMIT failed(message); });
}

void DiagramView::showGraph(GraphId graph) {
    const DiagramRequest old = nextRequest();
    startLayout({old.model, graph, {old.filter.hideBookkeeping}, old.style}, {Place::Start});
}

void DiagramView::showModel(std::shared_ptr<const Model> model) {
    DiagramRequest next = nextRequest();
    next.model = std::move(model);
    startLayout(std::move(next), {});
}

void DiagramView::setDiagramStyle(const DiagramStyle& style) {
    DiagramRequest next = nextRequest();
    if (std::exchange(next.style, style) != style) startLayout(std::move(next), {});
}

void DiagramView::setFilter(const NodeFilter& filter) {
    DiagramRequest next = nextRequest();
    const NodeFilter old = std::exchange(next.filter, filter);
    if (old == filter) return;
    if (old.only != filter.only) {
        if (old.only.empty() && m_diagram != nullptr && m_diagram->hierarchy->filter.only.empty()) {
            m_beforeNeighbourhood = m_diagram;
            m_foldsBeforeNeighbourhood = saveFolds(*m_diagram->hierarchy, m_diagram->folds);
        }
        next.savedFolds = filter.only.empty() ? m_foldsBeforeNeighbourhood : SavedFolds();
        next.base = filter.only.empty() ? m_beforeNeighbourhood : nullptr;
        next.folds.clear();
        next.expansion = filter.only.empty() ? Expansion() : kExpandAll;
    }
    startLayout(std::move(next), {.revealed = old.only != filter.only ? m_paint.selected : kNone});
}

void DiagramView::setOpen(ElementId group, bool open) {
    DiagramRequest next = nextRequest();
    if (m_diagram == nullptr || next.base != m_diagram || group == Hierarchy::kRoot) return;
    if (!m_diagram->hierarchy->elements[group].isGroup() || next.folds[group] == open) return;
    next.folds[group] = open;
    startLayout(std::move(next), {.pinned = group, .revealed = open ? kNone : group});
}

void DiagramView::expand(Expansion expansion) {
    DiagramRequest next = nextRequest();
    next.expansion = expansion;
    next.savedFolds.clear();
    if (next.base != nullptr) next.folds = foldsFor(*next.base->hierarchy, expansion);
    startLayout(std::move(next), {});
}

void DiagramView::reveal(ElementId element) {
    DiagramRequest next = nextRequest();
    if (m_diagram == nullptr || next.base != m_diagram) return;
    const std::vector<Element>& elements = m_diagram->hierarchy->elements;
    for (ElementId group = elements[element].parent; group != kNone; group = elements[group].parent)
        next.folds[group] = true;
    if (next.folds == m_diagram->folds && !m_task.running()) return bringIntoView(element);
    startLayout(std::move(next), {.pinned = m_diagram->visible(element), .revealed = element});
}

QRectF DiagramView::rectOf(ElementId element) const {
    return pictureRect(*m_diagram, m_diagram->boxOf(element));
}

ElementId DiagramView::elementInMiddle() const {
    const QRectF area = visibleArea();
    if (m_paint.selected != kNone && area.contains(rectOf(m_paint.selected).topLeft())) return m_paint.selected;
    const auto middle = flowBox(*m_diagram, {area.center(), QSizeF()});
    ElementId element = Hierarchy::kRoot;
    for (Point at = middle.corner();
         m_diagram->frames[element] != nullptr && !m_diagram->frames[element]->children.empty();) {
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

void DiagramView::present(std::shared_ptr<const Diagram> diagram, Focus focus) {
    const bool keep = focus.place == Place::Keep && m_diagram != nullptr && diagram != nullptr;
    const bool byCorner = focus.pinned != kNone;
    const auto pinOf = [&](ElementId element) {
        return byCorner ? rectOf(element).topLeft() : rectOf(element).center();
    };
    ElementId pinned = !keep ? kNone : byCorner ? focus.pinned : elementInMiddle();
    const QPointF pinnedAt = keep ? toView(pinOf(pinned)) : QPointF();

    const std::shared_ptr<const Diagram> old = std::exchange(m_diagram, std::move(diagram));
    m_pending = {};
    const bool inNeighbourhood = m_diagram != nullptr && !m_diagram->hierarchy->filter.only.empty();
    if (!inNeighbourhood) m_foldsBeforeNeighbourhood.clear();
    if (!inNeighbourhood || old == nullptr || old->hierarchy->model != m_diagram->hierarchy->model)
        m_beforeNeighbourhood.reset();
    m_item->setDiagram(m_diagram);
    setContent(m_item->boundingRect());
    const ElementMap map = keep ? mapBetween(*old->hierarchy, *m_diagram->hierarchy) : [](ElementId) { return kNone; };
    const bool newHierarchy = old == nullptr || m_diagram == nullptr || old->hierarchy != m_diagram->hierarchy;
    if (newHierarchy) adoptHierarchy(keep ? old->hierarchy.get() : nullptr, map);

    if (keep) {
        // If it is gone, what came just before it takes its place.
        for (int tries = 0; map(pinned) == kNone; ++tries)
            pinned = tries < 8 ? pinned - 1 : old->hierarchy->elements[pinned].parent;
        hold(pinOf(map(pinned)), pinnedAt, zoom());
        if (map(focus.revealed) != kNone) bringIntoView(map(focus.revealed));
        if (!byCorner && !visibleArea().intersects(rectOf(map(pinned)))) bringIntoView(map(pinned));
        if (!byCorner && zoom() < zoomToFit()) fit();
    } else {
        showStart();
    }
    viewport()->update();
    if (newHierarchy) Q_EMIT hierarchyChanged();
    Q_EMIT diagramChanged();
}

void DiagramView::showStart() {
    m_startWhenShown = !isVisible();
    if (m_diagram == nullptr || m_diagram->root().children.empty()) return;
    const bool folded = std::ranges::count(m_diagram->folds, true) <
                        std::ranges::count_if(m_diagram->hierarchy->elements, &Element::isGroup);
    if (zoomToFit() >= (folded || m_diagram->hierarchy->nets.empty() ? kLeastOverviewZoom : 1)) return fit();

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
    const bool unreadable = zoom() < kReadableZoom && !m_diagram->hierarchy->elements[element].isGroup();
    if (!unreadable && visibleArea().contains(rect)) return;
    // Of something larger than the view, its beginning is shown.
    const double scale = unreadable ? 1 : zoom();
    const QSizeF room = (QSizeF(viewport()->size()) - QSizeF(2 * kViewMargin, 2 * kViewMargin)) / scale;
    hold(QRectF(rect.topLeft(), rect.size().boundedTo(room)).center(), viewMiddle(), scale);
}

void DiagramView::setOverlay(std::shared_ptr<const Overlay> overlay) {
    m_paint.overlay = std::move(overlay);
    paintOptionsEdited();
}

void DiagramView::paintOptionsEdited() {
    viewport()->update();
    Q_EMIT paintOptionsChanged();
}

void DiagramView::followPalette() {
    m_paint.theme =
        &Theme::get(palette().color(QPalette::Window).lightness() < palette().color(QPalette::WindowText).lightness());
    setBackgroundBrush(QColor(m_paint.theme->background));
    paintOptionsEdited();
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
