#include "ui/panels/cost/legend_view.h"

#include "core/report/csv.h"
#include "ui/common/palette.h"
#include "ui/panels/item_views.h"

#include <QCoreApplication>
#include <QLocale>
#include <QPainter>

#include <array>

namespace netlens::ui {

LegendView::LegendView(QWidget* parent) : QWidget(parent) {
    setAccessibleName(QCoreApplication::translate("Panels", "Legend"));
    offerCopy(this, [this] { return accessibleDescription(); });
}

void LegendView::setLegend(Legend legend) {
    m_legend = std::move(legend);
    QStringList lines = m_legend.scale;
    for (const Legend::Entry& entry : m_legend.entries) {
        const std::array cells{entry.label.toStdString(), std::to_string(entry.nodes)};
        lines << QString::fromStdString(csvLine(cells, '\t')).chopped(1);
    }
    setAccessibleDescription(lines.join(u'\n'));
    setFixedHeight(lineHeight() * (m_legend.scale.isEmpty() ? (m_legend.entries.size() + 1) / 2 : 2));
    update();
}

void LegendView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const int line = lineHeight();
    const QColor ink = palette().windowText().color();
    const auto swatch = [&](const QRectF& rect, const QBrush& brush) {
        painter.setPen(QColor(Theme::get(isDark(palette())).cardBorder));
        painter.setBrush(brush);
        painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
        painter.setPen(ink);
    };
    if (!m_legend.scale.isEmpty()) {
        QLinearGradient heat(0, 0, width(), 0);
        for (int step = 0; step <= 8; ++step) heat.setColorAt(step / 8.0, heatColour(step / 8.0));
        swatch(QRectF(0, 2, width(), line - 4), heat);
        int mark = 0;
        for (const Qt::AlignmentFlag side : {Qt::AlignLeft, Qt::AlignHCenter, Qt::AlignRight})
            painter.drawText(rect(), side | Qt::AlignBottom, m_legend.scale[mark++]);
    }
    constexpr int kColumnGap = 14;
    constexpr int kSwatch = 12;
    const int rows = height() / line;
    const int column = (width() - kColumnGap) / 2;
    for (int index = 0; index < std::ssize(m_legend.entries); ++index) {
        const Legend::Entry& entry = m_legend.entries[index];
        QRect cell(index / rows * (column + kColumnGap), index % rows * line, column, line);
        swatch(QRectF(cell.x(), cell.y() + (line - kSwatch) / 2.0, kSwatch, kSwatch), QColor(entry.colour));
        cell.setLeft(cell.left() + kSwatch + 6);
        const QString nodes = locale().toString(entry.nodes);
        const int room = cell.width() - fontMetrics().horizontalAdvance(nodes) - 4;
        painter.drawText(cell, Qt::AlignVCenter, fontMetrics().elidedText(entry.label, Qt::ElideMiddle, room));
        painter.setPen(faintColour(palette()));
        painter.drawText(cell, Qt::AlignVCenter | Qt::AlignRight, nodes);
    }
}

} // namespace netlens::ui
