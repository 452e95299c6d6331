#pragma once

#include <QDockWidget>

#include <functional>

namespace netlens::ui {

/// A dock whose panel is made when it is first seen: a closed dock, or one behind another's tab, costs nothing.
class LazyDock : public QDockWidget {
    Q_OBJECT

public:
    /// `id` is its object name, which the stored layout goes by. `size` holds before and after the panel is made.
    LazyDock(const char* id, const QString& title, QSize size, std::function<QWidget*()> make, QWidget* parent);

    [[nodiscard]] bool inFront() const { return m_inFront; }
    /// Shows it, makes its panel, and turns to its tab.
    void bringToFront();
    /// The same, and gives the panel the keyboard.
    void focusPanel();
    /// A dock in the window needs no title bar until the user wants to move it.
    void setTitleShown(bool shown);
    /// Makes its panel, if that has not been done, without showing it.
    void build();

private:
    std::function<QWidget*()> m_make; ///< empty once called
    QWidget* m_noTitle;
    bool m_inFront = false;
};

} // namespace netlens::ui
