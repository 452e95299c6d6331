#pragma once

#include "ui/compare/difference_map.h"
#include "ui/compare/linked_views.h"

class QComboBox;

namespace netlens::ui {

class DifferenceList;

/// Two models side by side with their differences coloured, above a list of those. F8 and Shift+F8 step through it.
class CompareView : public QWidget {
    Q_OBJECT

public:
    struct Side {
        QString title;                          ///< plain text
        std::shared_ptr<const Diagram> diagram; ///< of the compared model's main graph
    };

    CompareView(std::shared_ptr<const compare::Comparison> comparison, const std::array<Side, 2>& sides);

    [[nodiscard]] GraphView* view(std::size_t side) const { return m_views[side]; }
    /// The one that the user last worked in, for panels and menus to act on.
    [[nodiscard]] GraphView* activeView() const { return m_views[m_active]; }
    /// Whether either side is being laid out.
    [[nodiscard]] bool busy() const { return m_link->busy(); }

Q_SIGNALS:
    void activeViewChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] const Hierarchy& hierarchy(std::size_t side) const { return *m_documents[side].hierarchy(); }
    [[nodiscard]] QWidget* makePane(std::size_t side, const Side& content);
    [[nodiscard]] QWidget* makeFooter();
    void listGraphs();
    void activate(std::size_t side);
    /// Colours the side's differences, unless its document has another overlay.
    void colourDifferences(std::size_t side);
    void showDifference(std::uint32_t difference);
    void followGraph(std::size_t side);
    void followSelection(std::size_t side);

    std::shared_ptr<const compare::Comparison> m_comparison;
    std::array<DifferenceMap, 2> m_maps;
    std::array<Document, 2> m_documents;
    std::array<GraphView*, 2> m_views{};
    std::array<QWidget*, 2> m_panes{};
    std::unique_ptr<LinkedViews> m_link;
    DifferenceList* m_list;
    QComboBox* m_graphChooser;
    std::vector<compare::Pair> m_graphs; ///< what the chooser lists
    std::size_t m_active = compare::kB;
    std::uint32_t m_awaitedDifference = kNone; ///< a difference to show once its graph is laid out
    bool m_selectingFromList = false;          ///< the list is setting the selection
};

} // namespace netlens::ui
