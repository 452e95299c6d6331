#include "ui/compare/linked_views.h"

#include "core/layout/walk.h"
#include "ui/compare/counterparts.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <cmath>

namespace netlens::ui {
namespace {

/// While one side pans through what the other lacks, the other waits with the last common node this far inside.
constexpr double kWaitingMargin = 60;

double distanceBetween(const QRectF& rect, QPointF point) {
    return std::max({rect.left() - point.x(), point.x() - rect.right(), 0.0}) +
           std::max({rect.top() - point.y(), point.y() - rect.bottom(), 0.0});
}

/// The box in view that is nearest the middle of a view.
class MiddleBox : public DiagramVisitor {
public:
    explicit MiddleBox(const GraphView& view) : m_diagram(*view.diagram()), m_middle(view.visibleArea().center()) {
        constexpr double kGrainInPixels = 4;
        walkDiagram(m_diagram, flowBox(m_diagram, view.visibleArea()), *this,
                    static_cast<int>(kGrainInPixels / view.zoom()));
    }

    void box(ElementId element, const Box& box) final {
        m_nearest = std::min(m_nearest, {distanceBetween(pictureRect(m_diagram, box), m_middle), element});
    }

    [[nodiscard]] ElementId element() const { return m_nearest.second; }

private:
    const Diagram& m_diagram;
    QPointF m_middle;
    std::pair<double, ElementId> m_nearest{HUGE_VAL, kNone};
};

/// The other side's diagram for the same graph, filter, style and folds as `leading`.
std::shared_ptr<const Diagram> arrangeLike(const compare::Comparison& comparison, std::size_t leader,
                                           const Diagram& leading, DiagramRequest request, Progress& progress) {
    const Hierarchy& from = *leading.hierarchy;
    request.graph = comparison.graphs.partner(leader, from.graph);
    request.style = leading.style;
    request.refold = false;
    request.filter = {from.filter.simple};
    for (const NodeId node : from.filter.only) {
        if (comparison.nodes.has(leader, node)) request.filter.only.push_back(comparison.nodes.partner(leader, node));
    }
    if (request.graph != request.base->hierarchy->graph || request.filter != request.base->hierarchy->filter ||
        from.grouping != request.base->hierarchy->grouping) {
        const Expansion expansion = from.grouping == Grouping::Plain ? Expansion(0) : std::nullopt;
        request.base = arrange({request.model, request.graph, request.filter, request.style, expansion}, progress);
    }
    request.folds =
        Counterparts(comparison, leader, from, *request.base->hierarchy).foldsLike(leading.folds, request.base->folds);
    // Unfolding everything includes the groups that only the other side has.
    if (leading.folds == foldsFor(from, kExpandAll)) request.folds = foldsFor(*request.base->hierarchy, kExpandAll);
    return request.folds == request.base->folds && request.style == request.base->style ? request.base
                                                                                        : arrange(request, progress);
}

/// The middle of the box's top edge, or of its left edge in a left-to-right diagram.
QPointF entryOf(const GraphView& view, ElementId element) {
    const QRectF rect = view.rectOf(element);
    return view.diagram()->sideways() ? QPointF(rect.left(), rect.center().y())
                                      : QPointF(rect.center().x(), rect.top());
}

} // namespace

LinkedViews::LinkedViews(std::shared_ptr<const compare::Comparison> comparison, std::array<GraphView*, 2> views)
    : m_comparison(std::move(comparison)), m_views(views) {
    for (const std::size_t side : compare::kSides) {
        GraphView* view = views[side];
        connect(&document(side).layoutTask(), &BackgroundTask::runningChanged, this, [this, side](bool running) {
            if (running) letLead(side);
        });
        connect(&document(side), &Document::changed, this, [this, side](const DocumentChange& change) {
            if (m_following) return;
            if (change.newHierarchy) {
                followSelection(side);
                Q_EMIT selected(side);
            }
            followDiagram(side);
            Q_EMIT diagramChanged(side);
        });
        connect(view, &ZoomView::visibleAreaChanged, this, [this, side] {
            if (m_following) return;
            // Being resized is not the user's choice of a place.
            const QSize size = m_views[side]->viewport()->size();
            if (size == m_sizes[side]) m_leader = side;
            m_sizes[side] = size;
            followPlace(m_leader);
        });
        connect(&document(side), &Document::selectionChanged, this, [this, side] {
            if (m_following) return;
            followSelection(side);
            Q_EMIT selected(side);
        });
    }
    followDiagram(m_leader);
}

void LinkedViews::letLead(std::size_t side) {
    m_leader = side;
    m_task.cancel();
    document(1 - side).layoutTask().cancel();
}

bool LinkedViews::busy() const {
    return m_task.running() || std::ranges::any_of(m_views, [](GraphView* view) { return view->document().busy(); });
}

bool LinkedViews::showingPairedGraphs() const {
    const compare::Pair graphs{hierarchy(compare::kA).graph, hierarchy(compare::kB).graph};
    return std::ranges::count(graphs, kNone) == 0 && m_comparison->graphs.joins(graphs);
}

void LinkedViews::followDiagram(std::size_t leader) {
    m_leader = leader;
    const GraphId graph = hierarchy(leader).graph;
    if (graph == kNone || !m_comparison->graphs.has(leader, graph)) return m_task.cancel();
    Document* follower = &document(1 - leader);
    m_task.start(
        [comparison = m_comparison, leader, leading = document(leader).diagram(), request = follower->currentRequest()](
            Progress& progress) { return arrangeLike(*comparison, leader, *leading, request, progress); },
        [this, leader, follower](std::shared_ptr<const Diagram> diagram) {
            const QScopedValueRollback following(m_following, true);
            if (diagram != follower->diagram()) follower->setDiagram(std::move(diagram));
            followSelection(leader);
            followPlace(leader);
        },
        [follower](const QString& message) { Q_EMIT follower->failed(message); });
}

void LinkedViews::followPlace(std::size_t leader) {
    if (!showingPairedGraphs()) return;
    const QScopedValueRollback following(m_following, true);
    const GraphView& from = *m_views[leader];
    GraphView& to = *m_views[1 - leader];
    const Counterparts counterparts(*m_comparison, leader, hierarchy(leader), hierarchy(1 - leader));
    const QPointF middle = from.visibleArea().center();
    const ElementId inMiddle = MiddleBox(from).element();
    const ElementId anchor =
        inMiddle == kNone ? kNone : std::ranges::min(counterparts.pairedAround(inMiddle), {}, [&](ElementId element) {
            return element == kNone ? HUGE_VAL : distanceBetween(from.rectOf(element), middle);
        });
    if (anchor == kNone) return to.hold(to.visibleArea().center(), to.viewMiddle(), from.zoom());

    QPointF offset = from.toView(entryOf(from, anchor)) - from.viewMiddle();
    if (!from.visibleArea().intersects(from.rectOf(anchor))) {
        const auto within = [](double value, double half) {
            const double limit = std::max(half - kWaitingMargin, 0.0);
            return std::clamp(value, -limit, limit);
        };
        offset = {within(offset.x(), to.viewMiddle().x()), within(offset.y(), to.viewMiddle().y())};
    }
    to.hold(entryOf(to, counterparts.ofNode(anchor)), to.viewMiddle() + offset, from.zoom());
}

void LinkedViews::followSelection(std::size_t leader) {
    const QScopedValueRollback following(m_following, true);
    const Selection chosen = document(leader).selection();
    Selection partner;
    if (showingPairedGraphs() && chosen.element != kNone)
        partner.element =
            Counterparts(*m_comparison, leader, hierarchy(leader), hierarchy(1 - leader)).of(chosen.element);
    if (showingPairedGraphs() && chosen.value != kNone)
        partner.value = m_comparison->values.partner(leader, chosen.value);
    document(1 - leader).select(partner);
}

} // namespace netlens::ui
