#include "ui/window/lazy_dock.h"

#include <QAction>
#include <QVBoxLayout>

#include <utility>

namespace netlens::ui {
namespace {

class PanelHolder : public QWidget {
public:
    explicit PanelHolder(QSize size) : m_size(size) { setMinimumSize(160, 80); }
    [[nodiscard]] QSize sizeHint() const override { return m_size; }

    void setPanel(QWidget* panel) {
        m_panel = panel;
        panel->setParent(this);
        panel->resize(size());
        panel->show();
    }

protected:
    // The panel is sized by hand. In a layout it could widen the dock, and so move the canvas after that has chosen
    // what to show.
    void resizeEvent(QResizeEvent* /*event*/) override {
        if (m_panel != nullptr) m_panel->resize(size());
    }

private:
    QSize m_size;
    QWidget* m_panel = nullptr;
};

} // namespace

LazyDock::LazyDock(const char* id, const QString& title, QSize size, std::function<QWidget*()> make, QWidget* parent)
    : QDockWidget(title, parent), m_make(std::move(make)), m_noTitle(new QWidget(this)) {
    setObjectName(id);
    setAccessibleName(title);
    setWidget(new PanelHolder(size));
    // An empty layout gives it a height of 0; with none, the size is invalid and upsets the dock's.
    (new QVBoxLayout(m_noTitle))->setContentsMargins({});
    m_noTitle->hide();
    // Without this, the menu item would show the dock behind another one's tab.
    connect(toggleViewAction(), &QAction::triggered, this, &QWidget::raise);
    connect(this, &QDockWidget::visibilityChanged, this, [this](bool visible) {
        m_inFront = visible;
        if (visible) build();
    });
}

void LazyDock::build() {
    if (!m_make) return;
    const std::function<QWidget*()> make = std::exchange(m_make, nullptr);
    static_cast<PanelHolder*>(widget())->setPanel(make());
}

void LazyDock::bringToFront() {
    show();
    raise();
    build();
}

void LazyDock::focusPanel() {
    bringToFront();
    if (isFloating()) activateWindow();
    for (QWidget* part : widget()->findChildren<QWidget*>()) {
        if ((part->focusPolicy() & Qt::TabFocus) != 0 && part->isVisible() && part->isEnabled())
            return part->setFocus(Qt::ShortcutFocusReason);
    }
}

void LazyDock::setTitleShown(bool shown) {
    setTitleBarWidget(shown || isFloating() ? nullptr : m_noTitle);
}

} // namespace netlens::ui
