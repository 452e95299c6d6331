#include "ui/tensor/chart.h"

#include "ui/common/palette.h"

#include <QKeyEvent>
#include <QPainter>

namespace netlens::ui {
namespace {

constexpr int kChartMargin = 8;

} // namespace

Chart::Chart(const QString& accessibleName, int captionLines, QWidget* parent)
    : QWidget(parent), m_captionLines(captionLines) {
    setAccessibleName(accessibleName);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void Chart::setCurrent(int item) {
    m_current = item;
    m_hovered = kNoItem;
    setAccessibleDescription(caption());
    update();
}

QString Chart::caption() const {
    return itemCount() == 0 ? QString() : describe(pointedItem());
}

QSize Chart::minimumSizeHint() const {
    return QSize(12, 5 + m_captionLines) * fontMetrics().height();
}

QRectF Chart::pictureArea() const {
    return rect().adjusted(kChartMargin, kChartMargin, -kChartMargin,
                           -kChartMargin - m_captionLines * fontMetrics().height());
}

void Chart::resetItems() {
    setCurrent(kNoItem);
}

QColor Chart::tint(const QColor& towards, double amount) const {
    const QColor base = palette().color(QPalette::Base);
    const auto mix = [&](int from, int to) { return qRound(from + (to - from) * amount); };
    return {mix(base.red(), towards.red()), mix(base.green(), towards.green()), mix(base.blue(), towards.blue())};
}

// Blue and orange stay apart under the common kinds of colour blindness.
QColor Chart::cool() const {
    return isDark(palette()) ? QColor(0x6cb2ff) : QColor(0x1f62b8);
}

QColor Chart::warm() const {
    return isDark(palette()) ? QColor(0xffa04d) : QColor(0xc84e00);
}

void Chart::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (hasFocus()) {
        painter.setPen(palette().color(QPalette::Highlight));
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }
    if (itemCount() == 0) return;
    painter.save();
    paintPicture(painter);
    painter.restore();

    painter.setPen(palette().color(QPalette::Text));
    QRectF line(pictureArea().bottomLeft() + QPointF(0, kChartMargin / 2.0),
                QSizeF(pictureArea().width(), fontMetrics().height()));
    for (const QString& text : caption().split(u'\n')) {
        painter.drawText(line, fontMetrics().elidedText(text, Qt::ElideMiddle, qRound(line.width())));
        line.translate(0, line.height());
    }
}

void Chart::mouseMoveEvent(QMouseEvent* event) {
    const int item = itemCount() == 0 ? kNoItem : itemAt(event->position());
    if (item != m_hovered) update();
    m_hovered = item;
}

void Chart::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || itemCount() == 0) return;
    setCurrent(itemAt(event->position()));
    if (m_current != kNoItem) Q_EMIT activated(m_current);
}

void Chart::leaveEvent(QEvent*) {
    m_hovered = kNoItem;
    update();
}

void Chart::keyPressEvent(QKeyEvent* event) {
    if (itemCount() == 0) return QWidget::keyPressEvent(event);
    const auto moveBy = [&](int step) {
        const int next = m_current == kNoItem ? 0 : m_current + step;
        if (next >= 0 && next < itemCount()) setCurrent(next);
    };
    switch (event->key()) {
    case Qt::Key_Left: return moveBy(-1);
    case Qt::Key_Right: return moveBy(1);
    case Qt::Key_Up: return moveBy(-itemsInRow());
    case Qt::Key_Down: return moveBy(itemsInRow());
    case Qt::Key_Home: return setCurrent(0);
    case Qt::Key_End: return setCurrent(itemCount() - 1);
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Space:
        if (m_current != kNoItem) Q_EMIT activated(m_current);
        return;
    default: QWidget::keyPressEvent(event);
    }
}

} // namespace netlens::ui
