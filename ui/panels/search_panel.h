#pragma once

#include "ui/panels/document_panel.h"

class QLabel;
class QLineEdit;

namespace netlens::search {
struct Hit;
struct Index;
} // namespace netlens::search

namespace netlens::ui {

class HitList;

/// Searches the shown graph as the user types: see docs/search.md.
class SearchPanel : public DocumentPanel {
    Q_OBJECT

public:
    explicit SearchPanel(QWidget* parent = nullptr);

public Q_SLOTS:
    void focusSearch();
    void setQuery(const QString& query);
    /// Go to the next or previous hit. Both wrap round at the ends, wait for a search that is under way, and work while
    /// the panel is hidden.
    void next();
    void previous();

Q_SIGNALS:
    /// The list and the status line now show the result of the query that is typed.
    void answered();
    /// What is typed has changed.
    void edited();
    /// The user has pressed Escape, to give the keyboard back to the canvas.
    void escaped();

private:
    void showHierarchy() override;
    bool eventFilter(QObject* watched, QEvent* event) override;

    void startSearch();
    void answer(std::vector<search::Hit> hits, const QString& status);
    void step(int direction);
    void goToRow(const QModelIndex& index);

    QLineEdit* m_edit;
    QLabel* m_status;
    HitList* m_list;
    std::shared_ptr<const search::Index> m_index;
    BackgroundTask m_indexing;
    BackgroundTask m_searching;
    int m_awaitedStep = 0; ///< 1 or -1 if the user asked for a step while a search was running
};

} // namespace netlens::ui
