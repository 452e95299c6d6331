#pragma once

#include "ui/canvas/graph_view.h"
#include "ui/window/actions.h"

#include <QPointer>

class QToolBar;
class QToolButton;

namespace netlens::ui {

class Preferences;

/// The commands that act on the canvas and its document, and their state. They follow one view at a time, and give it
/// the user's options.
class ViewCommands : public QObject {
    Q_OBJECT

public:
    ViewCommands(Preferences& preferences, QObject* parent);

    void fillEditMenu(QMenu* menu);
    void fillViewMenu(QMenu* menu);
    void fillGraphMenu(QMenu* menu);
    /// Call it after the menus have been filled.
    void fillToolBar(QToolBar* bar);
    /// Adds an item that is enabled only while there is a diagram.
    QAction* add(QMenu* menu, const ActionSpec& spec, std::function<void()> run);

    /// May be null.
    void setView(GraphView* view);
    /// What the canvas's context menu offers, with nulls for separators.
    [[nodiscard]] QList<QAction*> contextActions() const;

Q_SIGNALS:
    void failed(const QString& message);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QAction* addOption(QMenu* menu, const ActionSpec& spec, bool& option);
    void addSchemeMenu(QMenu* menu);
    void addFolding(QMenu* menu);
    [[nodiscard]] bool hasDiagram() const { return m_document != nullptr && m_document->diagram() != nullptr; }
    [[nodiscard]] ElementId groupAtSelection() const;
    [[nodiscard]] bool zoomByKey(QKeyCombination keys);
    void applyOptions();
    void showNeighbourhood(bool on);
    void stepHistory(int step);
    void copyName();
    void copyImage();
    void updateActions();
    void updateZoom();

    Preferences& m_preferences;
    QPointer<GraphView> m_view;
    QPointer<Document> m_document;
    BackgroundTask m_copying;
    QList<QAction*> m_needDiagram;
    QAction* m_zoomIn = nullptr;
    QAction* m_zoomOut = nullptr;
    QAction* m_actualSize = nullptr;
    QAction* m_fit = nullptr;
    QAction* m_copyName = nullptr;
    QAction* m_copyImage = nullptr;
    QAction* m_back = nullptr;
    QAction* m_forward = nullptr;
    QAction* m_simpleView = nullptr;
    QAction* m_toggle = nullptr;
    QAction* m_unfoldAll = nullptr;
    QAction* m_foldAll = nullptr;
    QAction* m_trace = nullptr;
    QAction* m_neighbourhood = nullptr;
    QToolButton* m_zoom = nullptr;
};

} // namespace netlens::ui
