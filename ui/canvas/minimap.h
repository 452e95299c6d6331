#pragma once

#include <QPointer>
#include <QWidget>

#include <optional>

namespace netlens::ui {

class DiagramView;

/// The diagram in small, with the visible part marked; a click or a drag moves the view. A diagram too long to show
/// whole slides past in proportion, as in a text editor.
class Minimap : public QWidget {
    Q_OBJECT

public:
    explicit Minimap(QWidget* parent = nullptr);

    /// May be null.
    void setView(DiagramView* view);

    [[nodiscard]] QSize sizeHint() const override { return {200, 200}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] bool hasDiagram() const;
    [[nodiscard]] QTransform fromScene() const;

    QPointer<DiagramView> m_view;
    std::optional<QTransform> m_whileDragging; ///< `fromScene` is frozen during a drag, so that the map stays put
};

} // namespace netlens::ui
