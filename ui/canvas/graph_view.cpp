#include "ui/canvas/graph_view.h"

#include "core/layout/unit_text.h"
#include "ui/common/plain_text.h"

#include <QKeyEvent>
#include <QToolTip>

#include <algorithm>

namespace netlens::ui {

GraphView::GraphView(Document& document, QWidget* parent) : DiagramView(document, parent) {
    setAccessibleName(tr("Graph"));
    viewport()->setMouseTracking(true);
    connect(this, &ZoomView::clicked, this, [this](QPointF point) { activate(hitAtView(point)); });
    connect(this, &ZoomView::visibleAreaChanged, this, &GraphView::updateHover);
    connect(&document, &Document::selectionChanged, this, [this] {
        updateSelectionMarks();
        repaintPicture();
    });
    updateSelectionMarks();
}

void GraphView::setTracing(bool tracing) {
    m_tracing = tracing;
    updateSelectionMarks();
    repaintPicture();
}

void GraphView::markNodes(const std::vector<NodeId>& nodes) {
    if (diagram() == nullptr) return;
    const Hierarchy& hierarchy = *diagram()->hierarchy;
    const auto marked = std::make_shared<std::vector<bool>>(hierarchy.elements.size());
    for (const NodeId node : nodes) {
        for (ElementId id = hierarchy.elementOfNode[node]; id != kNone && !(*marked)[id];
             id = hierarchy.elements[id].parent)
            (*marked)[id] = true;
    }
    editPaintOptions().marked = nodes.empty() ? nullptr : marked;
    repaintPicture();
}

void GraphView::hierarchyReplaced() {
    editPaintOptions().marked = nullptr;
    m_hovered = {};
    updateSelectionMarks();
}

void GraphView::updateSelectionMarks() {
    if (diagram() == nullptr) return;
    const Selection selection = document().selection();
    PaintOptions& paint = editPaintOptions();
    paint.selected = document().selectedElement();
    paint.trace = m_tracing && paint.selected != kNone
                      ? std::make_shared<Trace>(traceFrom(*diagram()->hierarchy, paint.selected))
                      : nullptr;
    updateLitNets();
    const Hit selected{.part = selection.value == kNone ? Hit::Part::Box : Hit::Part::Weight,
                       .element = selection.element,
                       .value = selection.value};
    setAccessibleDescription(selection.empty() ? QString() : describeHit(*diagram(), selected));
}

void GraphView::updateLitNets() {
    PaintOptions& paint = editPaintOptions();
    paint.highlightedNets.clear();
    paint.hovered = m_hovered.part == Hit::Part::Inside ? kNone : m_hovered.element;
    paint.openBundle.net = m_hovered.part == Hit::Part::Line ? m_hovered.net : kNone;
    if (m_pointer) paint.openBundle.at = toScene(*m_pointer);
    if (diagram() == nullptr) return;
    const Hierarchy& hierarchy = *diagram()->hierarchy;
    const auto light = [&](ElementId element, NetId net) {
        if (net != kNone) {
            paint.highlightedNets.push_back(net);
        } else if (element != kNone) {
            const std::vector<NetId> nets = netsAt(hierarchy, element);
            paint.highlightedNets.insert(paint.highlightedNets.end(), nets.begin(), nets.end());
        }
    };
    const Selection selection = document().selection();
    if (selection.value != kNone) {
        light(kNone, hierarchy.netOfValue[hierarchy.model->resolve(selection.value)]);
    } else {
        light(selection.element, kNone);
    }
    light(paint.hovered, m_hovered.net);
    std::ranges::sort(paint.highlightedNets);
}

Hit GraphView::hitAtView(QPointF viewPoint) const {
    return diagram() == nullptr ? Hit() : hitAt(*diagram(), toScene(viewPoint), {visibleArea(), zoom()});
}

void GraphView::toggle(ElementId group) {
    document().setOpen(group, !diagram()->folds[group]);
}

void GraphView::openMark(ValueId value) {
    const Hierarchy& hierarchy = *diagram()->hierarchy;
    const std::vector<NodeId> nodes = nodesOfMark(hierarchy, value);
    if (!nodes.empty()) document().goTo({hierarchy.elementOfNode[nodes.back()]});
}

void GraphView::activate(const Hit& hit) {
    if (diagram() == nullptr) return;
    // A control edge has no value, so it stands for the element that it comes from.
    const Selection ofNet = hit.net == kNone || hit.value != kNone
                                ? Selection{kNone, hit.value}
                                : Selection{diagram()->hierarchy->nets[hit.net].source};
    switch (hit.part) {
    case Hit::Part::Toggle: return toggle(hit.element);
    case Hit::Part::TagIn: return document().goTo(ofNet);
    case Hit::Part::Mark: return openMark(hit.value);
    case Hit::Part::TagOut:
    case Hit::Part::Line: return document().select(ofNet);
    case Hit::Part::Inside: return document().select({});
    case Hit::Part::Nothing:
    case Hit::Part::Box:
    case Hit::Part::Weight: return document().select({hit.element, hit.value});
    }
}

void GraphView::updateHover() {
    if (dragging()) return;
    const Hit hit = m_pointer ? hitAtView(*m_pointer) : Hit();
    if (hit == m_hovered) return;
    m_hovered = hit;
    const bool clickable = hit.part == Hit::Part::Toggle || hit.part == Hit::Part::TagIn || hit.part == Hit::Part::Mark;
    viewport()->setCursor(clickable ? Qt::PointingHandCursor : Qt::ArrowCursor);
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
    if (hit.part != Hit::Part::Nothing) document().select({hit.element, hit.element == kNone ? hit.value : kNone});
    // The parent widget shows the menu.
    event->ignore();
}

void GraphView::walk(Step step) {
    const ElementId from = document().selectedElement();
    const Frame& root = diagram()->root();
    ElementId to = kNone;
    if (from != kNone) {
        to = stepFrom(*diagram(), from, step);
    } else if (!root.children.empty()) {
        to = root.children.front().element;
    }
    if (to != kNone) document().goTo({to});
}

void GraphView::keyPressEvent(QKeyEvent* event) {
    if (diagram() == nullptr || (event->modifiers() & ~Qt::KeypadModifier) != 0)
        return DiagramView::keyPressEvent(event);
    const bool sideways = diagram()->sideways();
    const ElementId selected =
        document().selectedElement() == kNone ? kNone : diagram()->visible(document().selectedElement());
    switch (event->key()) {
    case Qt::Key_Up: return walk(sideways ? Step::Before : Step::Back);
    case Qt::Key_Down: return walk(sideways ? Step::After : Step::Forward);
    case Qt::Key_Left: return walk(sideways ? Step::Back : Step::Before);
    case Qt::Key_Right: return walk(sideways ? Step::Forward : Step::After);
    case Qt::Key_Escape: return document().select({});
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Space:
        if (selected != kNone) toggle(selected);
        return;
    case Qt::Key_Backspace:
        if (selected != kNone && diagram()->hierarchy->elements[selected].depth > 1)
            document().goTo({diagram()->hierarchy->elements[selected].parent});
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
