#pragma once

#include "ui/canvas/graph_view.h"

#include <QFrame>

class QLabel;

namespace netlens::ui {

/// A bar on a view that marks a set of nodes, and steps the selection through them. It follows them through a reload,
/// and closes when another graph is shown.
class NodeStepper : public QFrame {
    Q_OBJECT

public:
    /// Goes to the first of `nodes`, or to the next if the view's bar already has these. Does nothing if there are
    /// none.
    static void choose(GraphView& view, const QString& title, const std::vector<NodeId>& nodes);
    /// The view's bar if it is open, or null. `view` may be null.
    [[nodiscard]] static NodeStepper* of(const GraphView* view);

    /// To the next node, or for -1 the previous, going round at the ends.
    void step(int direction);
    void dismiss();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    /// Keeps a click on the bar from reaching the view.
    void mousePressEvent(QMouseEvent* /*event*/) override {}

private:
    explicit NodeStepper(GraphView& view);

    void followDocument(const DocumentChange& change);
    void goToCurrent();
    void updateBar();

    GraphView& m_view;
    QLabel* m_label;
    QString m_title;
    std::vector<NodeId> m_nodes;
    std::size_t m_current = 0;
    bool m_awaitsWholeGraph = false; ///< the current node lies outside the neighbourhood, which is being left
};

} // namespace netlens::ui
