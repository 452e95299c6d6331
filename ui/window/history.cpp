#include "ui/window/history.h"

#include "ui/common/namesake.h"

#include <algorithm>

namespace netlens::ui {

History& History::of(GraphView& view) {
    auto* known = view.findChild<History*>({}, Qt::FindDirectChildrenOnly);
    return known != nullptr ? *known : *new History(view);
}

History::History(GraphView& view) : QObject(&view), m_view(view) {
    connect(&view, &GraphView::selectionChanged, this, &History::record);
    connect(&view, &DiagramView::diagramChanged, this, [this] {
        if (m_travelling) arrive();
    });
    record();
}

void History::record() {
    if (m_view.diagram() == nullptr) return;
    const Selection selection = m_view.selection();
    const Hierarchy& hierarchy = *m_view.diagram()->hierarchy;
    Stop stop{.graph = hierarchy.graph, .value = selection.value};
    if (selection.element != kNone) stop.element = hierarchy.elements[selection.element].key;
    if (selection.value != kNone) stop.valueName = hierarchy.model->values[selection.value].name;
    if (m_current >= 0 && stop.graph == m_stops[m_current].graph &&
        (m_travelling || selection.empty() || stop == m_stops[m_current])) {
        return;
    }
    m_travelling = false;
    m_stops.resize(++m_current);
    m_stops.push_back(stop);
}

void History::clear() {
    m_stops.clear();
    m_current = -1;
}

bool History::canGo(int step) const {
    return m_view.diagram() != nullptr && m_current + step >= 0 && m_current + step < std::ssize(m_stops);
}

void History::go(int step) {
    if (!canGo(step)) return;
    m_current += step;
    // A graph that an earlier step asked for is no longer wanted.
    if (std::exchange(m_travelling, true)) m_view.layoutTask().cancel();
    const Hierarchy& hierarchy = *m_view.diagram()->hierarchy;
    const GraphId graph = m_stops[m_current].graph;
    if (graph != hierarchy.graph && std::ranges::count(hierarchy.model->roots, graph) > 0) {
        m_view.showGraph(graph);
    } else {
        arrive();
    }
}

void History::arrive() {
    const Stop stop = m_stops[m_current];
    if (m_view.diagram() != nullptr && stop.graph == m_view.diagram()->hierarchy->graph) {
        const Hierarchy& hierarchy = *m_view.diagram()->hierarchy;
        Selection selection{.value = findNamesake(hierarchy.model->values, stop.value, stop.valueName)};
        if (stop.element) selection.element = hierarchy.elementWithKey(*stop.element);
        m_view.goTo(selection);
    }
    m_travelling = false;
}

} // namespace netlens::ui
