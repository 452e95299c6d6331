// The part of Document that moves about in one model: graphs, filters, folds, the selection and the history.

#include "ui/document/document.h"

namespace netlens::ui {
namespace {

/// Asks for all of `graph`, in the same view (simple or stored) and style as `old`.
DiagramRequest requestForGraph(const DiagramRequest& old, GraphId graph) {
    return {.model = old.model, .graph = graph, .filter = {.simple = old.filter.simple}, .style = old.style};
}

} // namespace

DiagramRequest Document::currentRequest() const {
    if (diagram() == nullptr) return {};
    const Hierarchy& shown = *diagram()->hierarchy;
    return {.model = shown.model,
            .graph = shown.graph,
            .filter = shown.filter,
            .style = diagram()->style,
            .base = diagram(),
            .folds = diagram()->folds};
}

DiagramRequest Document::nextRequest() const {
    return m_layout.running() ? m_pendingRequest : currentRequest();
}

void Document::startLayout(DiagramRequest request, AfterLayout after) {
    if (diagram() == nullptr) return;
    // A step through the history that is still being laid out carries over to a new layout of the same graph.
    if (m_layout.running() && m_afterPendingLayout.toHistoryEntry && m_pendingRequest.graph == request.graph)
        after.toHistoryEntry = true;
    m_pendingRequest = request;
    m_afterPendingLayout = after;
    m_layout.start([request = std::move(request)](Progress& progress) { return arrange(request, progress); },
                   [this, after](std::shared_ptr<const Diagram> made) { showDiagram(std::move(made), after); },
                   [this](const QString& message) { Q_EMIT failed(message); });
}

void Document::showGraph(GraphId graph) {
    startLayout(requestForGraph(nextRequest(), graph), {});
}

void Document::setDiagramStyle(const DiagramStyle& style) {
    DiagramRequest next = nextRequest();
    if (next.style == style) return;
    next.style = style;
    startLayout(std::move(next), {});
}

void Document::setFilter(const NodeFilter& filter) {
    DiagramRequest next = nextRequest();
    if (diagram() == nullptr || next.filter == filter) return;
    const bool otherNodes = next.filter.only != filter.only;
    next.filter = filter;
    if (!otherNodes) return startLayout(std::move(next), {});

    next = {.model = next.model, .graph = next.graph, .filter = filter, .style = next.style};
    if (!filter.only.empty()) {
        next.expansion = kExpandAll;
    } else {
        next.base = hierarchy()->filter.only.empty() ? diagram() : m_beforeNeighbourhood;
        next.savedFolds = m_content.foldsBeforeNeighbourhood;
    }
    startLayout(std::move(next), {.revealed = selectedElement()});
}

void Document::setOpen(ElementId group, bool open) {
    DiagramRequest next = nextRequest();
    if (diagram() == nullptr || next.base != diagram() || group == Hierarchy::kRoot) return;
    if (!hierarchy()->elements[group].isGroup() || next.folds[group] == open) return;
    next.folds[group] = open;
    next.refold = false;
    startLayout(std::move(next), {.pinned = group, .revealed = open ? kNone : group});
}

void Document::expand(Expansion expansion) {
    DiagramRequest next = nextRequest();
    next.expansion = expansion;
    next.savedFolds.clear();
    if (next.base != nullptr) next.folds = foldsFor(*next.base->hierarchy, expansion);
    next.refold = true;
    startLayout(std::move(next), {.showsWhole = !expansion});
}

void Document::reveal(ElementId element) {
    DiagramRequest next = nextRequest();
    if (diagram() == nullptr || next.base != diagram()) return;
    const std::vector<Element>& elements = diagram()->hierarchy->elements;
    for (ElementId group = elements[element].parent; group != kNone; group = elements[group].parent)
        next.folds[group] = true;
    next.refold = false;
    if (next.folds == diagram()->folds && !m_layout.running()) return Q_EMIT revealRequested(element);
    startLayout(std::move(next), {.pinned = diagram()->visible(element), .revealed = element});
}

ElementId Document::selectedElement() const {
    if (m_selection.element != kNone || m_selection.value == kNone) return m_selection.element;
    return hierarchy()->elementOfValue(m_selection.value);
}

void Document::select(Selection selection) {
    if (diagram() == nullptr || selection == m_selection) return;
    m_selection = selection;
    // A selection of the user's own overrides a step through the history that is still being laid out.
    if (m_layout.running() && m_afterPendingLayout.toHistoryEntry) m_layout.cancel();
    m_history.record(*hierarchy(), selection);
    Q_EMIT selectionChanged();
}

void Document::goTo(Selection selection) {
    select(selection);
    revealSelection();
}

void Document::revealSelection() {
    if (const ElementId element = selectedElement(); element != kNone) reveal(element);
}

void Document::stepHistory(int step) {
    if (!canStepHistory(step)) return;
    m_history.go(step);
    // A graph that an earlier step asked for is no longer wanted.
    if (m_afterPendingLayout.toHistoryEntry) m_layout.cancel();
    const GraphId graph = m_history.current().graph;
    if (graph == hierarchy()->graph || graph == kNone) return goToHistoryEntry();
    startLayout(requestForGraph(nextRequest(), graph), {.toHistoryEntry = true});
}

/// Like `goTo`, but records nothing.
void Document::goToHistoryEntry() {
    if (m_history.current().graph != hierarchy()->graph) return;
    const Selection selection = m_history.current().selectionIn(*hierarchy());
    if (selection != m_selection) {
        m_selection = selection;
        Q_EMIT selectionChanged();
    }
    revealSelection();
}

} // namespace netlens::ui
