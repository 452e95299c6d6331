#include "ui/canvas/graph_view.h"

#include "ui/common/namesake.h"
#include "ui/common/plain_text.h"

#include <QKeyEvent>
#include <QToolTip>

#include <algorithm>
#include <utility>

namespace netlens::ui {

GraphView::GraphView(QWidget* parent) : DiagramView(parent) {
    setAccessibleName(tr("Graph"));
    viewport()->setMouseTracking(true);
    connect(this, &ZoomView::clicked, this, [this](QPointF point) { activate(hitAtView(point)); });
    connect(this, &ZoomView::visibleAreaChanged, this, &GraphView::updateHover);
    connect(this, &DiagramView::hierarchyChanged, this, &GraphView::selectionChanged);
}

GraphView::~GraphView() {
    Q_EMIT closing();
}

ElementId GraphView::selectedElement() const {
    if (m_selection.element != kNone || m_selection.value == kNone) return m_selection.element;
    return diagram()->hierarchy->elementOfValue(m_selection.value);
}

void GraphView::select(Selection selection) {
    if (diagram() == nullptr || selection == m_selection) return;
    m_selection = selection;
    updateSelectionMarks();
    paintOptionsEdited();
    Q_EMIT selectionChanged();
}

void GraphView::goTo(Selection selection) {
    select(selection);
    if (const ElementId element = selectedElement(); element != kNone) reveal(element);
}

void GraphView::setTracing(bool tracing) {
    m_tracing = tracing;
    updateSelectionMarks();
    paintOptionsEdited();
}

void GraphView::adoptHierarchy(const Hierarchy* old, const ElementMap& map) {
    m_hovered = {};
    m_selection.element = map(m_selection.element);
    const ValueId value = std::exchange(m_selection.value, kNone);
    if (old != nullptr && value != kNone)
        m_selection.value = findNamesake(diagram()->hierarchy->model->values, value, old->model->values[value].name);
    updateSelectionMarks();
}

void GraphView::updateSelectionMarks() {
    PaintOptions& paint = editPaintOptions();
    paint.selected = selectedElement();
    paint.trace = m_tracing && paint.selected != kNone
                      ? std::make_shared<Trace>(traceFrom(*diagram()->hierarchy, paint.selected))
                      : nullptr;
    updateLitNets();
    setAccessibleDescription(
        m_selection.empty() ? QString()
                            : describeHit(*diagram(), {m_selection.value == kNone ? Hit::Part::Box : Hit::Part::Weight,
                                                       m_selection.element, kNone, m_selection.value}));
}

void GraphView::updateLitNets() {
    PaintOptions& paint = editPaintOptions();
    paint.litNets.clear();
    paint.hovered = m_hovered.part == Hit::Part::Inside ? kNone : m_hovered.element;
    if (diagram() == nullptr) return;
    const Hierarchy& hierarchy = *diagram()->hierarchy;
    const auto light = [&](ElementId element, NetId net) {
        const std::vector<NetId> nets = net != kNone       ? std::vector{net}
                                        : element != kNone ? netsAt(hierarchy, element)
                                                           : std::vector<NetId>();
        paint.litNets.insert(paint.litNets.end(), nets.begin(), nets.end());
    };
    const bool onValue = m_selection.value != kNone;
    light(onValue ? kNone : m_selection.element,
          onValue ? hierarchy.netOfValue[hierarchy.model->resolve(m_selection.value)] : kNone);
    light(paint.hovered, m_hovered.net);
    std::ranges::sort(paint.litNets);
}

Hit GraphView::hitAtView(QPointF viewPoint) const {
    return diagram() == nullptr ? Hit() : hitAt(*diagram(), toScene(viewPoint), {visibleArea(), zoom()});
}

void GraphView::toggle(ElementId group) {
    setOpen(group, !diagram()->folds[group]);
}

void GraphView::activate(const Hit& hit) {
    const Selection ofNet = hit.net == kNone || hit.value != kNone
                                ? Selection{kNone, hit.value}
                                : Selection{diagram()->hierarchy->nets[hit.net].source};
    switch (hit.part) {
    case Hit::Part::Toggle: return toggle(hit.element);
    case Hit::Part::TagIn: return goTo(ofNet);
    case Hit::Part::TagOut:
    case Hit::Part::Line: return select(ofNet);
    case Hit::Part::Inside: return select({});
    case Hit::Part::Nothing:
    case Hit::Part::Box:
    case Hit::Part::Weight: return select({hit.element, hit.value});
    }
}

void GraphView::updateHover() {
    if (dragging()) return;
    const Hit hit = m_pointer ? hitAtView(*m_pointer) : Hit();
    if (std::exchange(m_hovered, hit) == hit) return;
    const bool acts = hit.part == Hit::Part::Toggle || hit.part == Hit::Part::TagIn;
    viewport()->setCursor(acts ? Qt::PointingHandCursor : Qt::ArrowCursor);
    updateLitNets();
    viewport()->update();
}

void GraphView::mouseMoveEvent(QMouseEvent* event) {
    DiagramView::mouseMoveEvent(event);
    m_pointer = event->position();
    updateHover();
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) {
    const Hit hit = hitAtView(event->position());
    if (event->button() == Qt::LeftButton && hit.part == Hit::Part::Box) toggle(hit.element);
}

void GraphView::contextMenuEvent(QContextMenuEvent* event) {
    const Hit hit = event->reason() == QContextMenuEvent::Mouse ? hitAtView(event->pos()) : Hit();
    if (hit.part != Hit::Part::Nothing) select({hit.element, hit.element == kNone ? hit.value : kNone});
    // The menu is the parent's.
    event->ignore();
}

void GraphView::walk(Step step) {
    const ElementId from = selectedElement();
    const Frame& root = diagram()->root();
    const ElementId to = from != kNone           ? stepFrom(*diagram(), from, step)
                         : root.children.empty() ? kNone
                                                 : root.children.front().element;
    if (to != kNone) goTo({to});
}

void GraphView::keyPressEvent(QKeyEvent* event) {
    if (diagram() == nullptr || (event->modifiers() & ~Qt::KeypadModifier) != 0)
        return DiagramView::keyPressEvent(event);
    const bool sideways = diagram()->sideways();
    const ElementId selected = selectedElement() == kNone ? kNone : diagram()->visible(selectedElement());
    switch (event->key()) {
    case Qt::Key_Up: return walk(sideways ? Step::Before : Step::Back);
    case Qt::Key_Down: return walk(sideways ? Step::After : Step::Forward);
    case Qt::Key_Left: return walk(sideways ? Step::Back : Step::Before);
    case Qt::Key_Right: return walk(sideways ? Step::Forward : Step::After);
    case Qt::Key_Escape: return select({});
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Space:
        if (selected != kNone) toggle(selected);
        return;
    case Qt::Key_Backspace:
        if (selected != kNone && diagram()->hierarchy->elements[selected].depth > 1)
            goTo({diagram()->hierarchy->elements[selected].parent});
        return;
    default: return DiagramView::keyPressEvent(event);
    }
}

bool GraphView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave) {
        m_pointer.reset();
        updateHover();
    }
    if (event->type() != QEvent::ToolTip || diagram() == nullptr) return DiagramView::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString text = describeHit(*diagram(), hitAtView(help->pos()));
    QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainToolTip(text), this,
                       {help->pos() - QPoint(8, 8), QSize(16, 16)});
    return true;
}

} // namespace netlens::ui
