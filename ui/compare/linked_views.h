#pragma once

#include "core/analysis/compare/comparison.h"
#include "ui/canvas/graph_view.h"

namespace netlens::ui {

/// Keeps two views of compared models together: whichever moves, folds, selects or turns to another graph, the other
/// follows. The other side stays where it is while one shows a graph that has no partner.
class LinkedViews : public QObject {
    Q_OBJECT

public:
    /// The views and their documents, which are not empty, outlive this. The first starts by following the second.
    LinkedViews(std::shared_ptr<const compare::Comparison> comparison, std::array<GraphView*, 2> views);

    /// Whether either side is being laid out.
    [[nodiscard]] bool busy() const;

Q_SIGNALS:
    // These two are not sent for a change that only mirrors the other side.
    void selected(std::size_t side);
    void diagramChanged(std::size_t side);

private:
    [[nodiscard]] Document& document(std::size_t side) const { return m_views[side]->document(); }
    [[nodiscard]] const Hierarchy& hierarchy(std::size_t side) const { return *document(side).hierarchy(); }
    [[nodiscard]] bool showingPairedGraphs() const;
    /// Cancels the other side's layout, which would otherwise make that side the leader when it finishes.
    void letLead(std::size_t side);
    void followDiagram(std::size_t leader);
    void followPlace(std::size_t leader);
    void followSelection(std::size_t leader);

    std::shared_ptr<const compare::Comparison> m_comparison;
    std::array<GraphView*, 2> m_views;
    std::array<QSize, 2> m_sizes;
    std::size_t m_leader = compare::kB;
    BackgroundTask m_task;
    bool m_following = false;
};

} // namespace netlens::ui
