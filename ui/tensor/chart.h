#pragma once

#include <QWidget>

namespace netlens::ui {

/// A picture of numbered items that the pointer and the keyboard can both reach. The item under the pointer, or else
/// the current one, is described below the picture and to screen readers.
class Chart : public QWidget {
    Q_OBJECT

public:
    static constexpr int kNoItem = -1;

    [[nodiscard]] int current() const { return m_current; }
    void setCurrent(int item);
    /// What the lines below the picture say.
    [[nodiscard]] QString caption() const;

    [[nodiscard]] QSize minimumSizeHint() const override;

Q_SIGNALS:
    /// Sent for a click, Enter or Space.
    void activated(int item);

protected:
    Chart(const QString& accessibleName, int captionLines, QWidget* parent);

    [[nodiscard]] virtual int itemCount() const = 0;
    /// How far the Up and Down keys move.
    [[nodiscard]] virtual int itemsInRow() const { return 1; }
    [[nodiscard]] virtual int itemAt(QPointF point) const = 0;
    /// Also gets `kNoItem`, for the chart as a whole.
    [[nodiscard]] virtual QString describe(int item) const = 0;
    /// Called only if there are items.
    virtual void paintPicture(QPainter& painter) const = 0;

    /// The room above the caption.
    [[nodiscard]] QRectF pictureArea() const;
    /// The item that the caption is about.
    [[nodiscard]] int pointedItem() const { return m_hovered != kNoItem ? m_hovered : m_current; }
    /// Call when the items have changed.
    void resetItems();

    /// A colour this far from the background towards `towards`, so that it suits light and dark palettes.
    [[nodiscard]] QColor tint(const QColor& towards, double amount) const;
    [[nodiscard]] QColor ink(double amount) const { return tint(palette().color(QPalette::Text), amount); }
    [[nodiscard]] QColor cool() const;
    [[nodiscard]] QColor warm() const;

    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int m_captionLines;
    int m_current = kNoItem;
    int m_hovered = kNoItem;
};

} // namespace netlens::ui
