// The part of ArenaChart that paints.

#include "ui/base/qt_strings.h"
#include "ui/tensor/arena_chart.h"

#include <QPainter>

#include <array>
#include <cmath>

namespace netlens::ui {
namespace {

constexpr std::uint32_t kColouredShares = 6;

/// The fills of the blocks of one kind.
struct Shades {
    QColor outline;
    QColor stripe;
    QColor atPeak;
    QColor inside;
};

/// The smallest of 1, 2, 5, 10, 20... that is at least `least`.
double roundStep(double least) {
    const double power = std::pow(10, std::floor(std::log10(std::max(least, 1.0))));
    for (const double factor : {1, 2, 5}) {
        if (power * factor >= least) return power * factor;
    }
    return power * 10;
}

/// Fits "operator · module" into a box. The operator is never cut; if it does not fit, there is no text. As much of
/// the end of the module's path as fits goes beside or below it.
QString fittedName(const QString& name, QSize room, const QFontMetrics& metrics) {
    constexpr qsizetype kShortestCut = 7;
    const QString separator = QStringLiteral(" · ");
    const int width = room.width() - 6;
    if (metrics.horizontalAdvance(name) <= width) return name;
    QString kind = name.section(separator, 0, 0);
    if (metrics.horizontalAdvance(kind) > width) return {};
    const bool stacks = room.height() >= 2 * metrics.height();
    const QString place = metrics.elidedText(name.section(separator, 1), Qt::ElideLeft,
                                             stacks ? width : width - metrics.horizontalAdvance(kind + separator));
    if (place.isEmpty() || (place.startsWith(u'…') && place.size() < kShortestCut)) return kind;
    return kind + (stacks ? QStringLiteral("\n") : separator) + place;
}

} // namespace

void ArenaChart::paintPicture(QPainter& painter) const {
    paintAxes(painter);
    painter.setClipRect(plotArea().adjusted(0, 0, 1, 1));
    paintBlocks(painter);
    painter.setClipping(false);
    paintPeak(painter);
}

void ArenaChart::paintAxes(QPainter& painter) const {
    const QRectF area = plotArea();
    const QTransform pixels = toPixels();
    const double line = fontMetrics().height();
    const auto bytes = static_cast<double>(use().extent);
    const double byteStep =
        std::exp2(std::ceil(std::log2(std::max(1.0, bytes * m_visible.height() * 2.5 * line / area.height()))));
    for (auto tick = static_cast<qint64>(std::ceil(m_visible.top() * bytes / byteStep));
         tick * byteStep <= std::min(m_visible.bottom() * bytes, 0x1p63); ++tick) {
        const double y = pixels.map(QPointF(0, tick * byteStep / bytes)).y();
        painter.setPen(ink(0.1));
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
        painter.setPen(ink(0.7));
        painter.drawText(QRectF(0, y - line / 2, area.left() - 4, line), Qt::AlignRight,
                         toQString(formatBytes(static_cast<std::uint64_t>(tick * byteStep))));
    }
    const auto steps = static_cast<double>(plan().steps.size());
    const auto step = static_cast<qint64>(roundStep(steps * m_visible.width() * 3.5 * line / area.width()));
    painter.setPen(ink(0.7));
    for (qint64 tick = static_cast<qint64>(m_visible.left() * steps) / step * step; tick < steps; tick += step) {
        const double x = pixels.map(QPointF((tick + 0.5) / steps, 0)).x();
        if (x > area.right()) break;
        if (x < area.left()) continue;
        painter.drawText(QRectF(x - 2 * line, area.bottom() + 2, 4 * line, line), Qt::AlignHCenter,
                         QString::number(tick));
    }
    painter.drawLine(area.bottomLeft(), area.bottomRight());
}

void ArenaChart::paintPeak(QPainter& painter) const {
    const QRectF area = plotArea();
    const double x = toPixels().map(QPointF((use().peakStep + 0.5) / plan().steps.size(), 0)).x();
    if (x < area.left() || x > area.right()) return;
    const QString text = tr("Peak");
    const double width = fontMetrics().horizontalAdvance(text) + 2;
    const double left = std::max(area.left(), std::min(x - width / 2, area.right() - width));
    painter.setPen(QPen(ink(1), 1, Qt::DashLine));
    painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    painter.drawText(QRectF(left, pictureArea().top() - 2, width, fontMetrics().height()), Qt::AlignHCenter, text);
}

/// The kinds that take the most at the peak have colours of their own, and the rest are grey.
QColor ArenaChart::colourOfShare(std::uint32_t share) const {
    const std::array<QColor, kColouredShares> hues{warm(),           cool(),           QColor(0x1b9e77),
                                                   QColor(0xb05fb8), QColor(0xb8960c), QColor(0x35a5c4)};
    return share < hues.size() ? hues[share] : ink(0.5);
}

std::vector<ArenaChart::Caption> ArenaChart::captions() const {
    const QRectF area = plotArea();
    const QTransform pixels = toPixels();
    const int line = fontMetrics().height();
    std::vector<Caption> all;
    for (int item = 0; item < itemCount(); ++item) {
        const QRectF box = boxOf(item, pixels) & area;
        const bool upright = box.height() > box.width() && box.width() < 5 * line;
        const QSizeF room = upright ? box.size().transposed() : box.size();
        if (room.width() < 2.5 * line || room.height() < line - 1) continue;
        const QString text = fittedName(m_arena->nameOf(block(item)), room.toSize(), fontMetrics());
        if (!text.isEmpty()) all.push_back({box, text, upright});
    }
    for (const ArenaPicture::Band& band : m_arena->bands) {
        MemoryPlan::Block span = plan().blocks[band.middleBlock];
        const double thickness = pixels.mapRect(placeOf(span)).height();
        span.offset = band.offset;
        span.size = band.end - band.offset;
        const QRectF box = pixels.mapRect(placeOf(span)) & area;
        const PeakShare& share = m_arena->shares[band.share];
        const QString text = toQString(fmt::format("{} ×{}", share.kind, band.count));
        if (thickness < line - 1 && box.height() >= line + 4 &&
            box.width() >= fontMetrics().horizontalAdvance(text) + 12)
            all.push_back({box, text, false, true});
    }
    return all;
}

QStringList ArenaChart::shownNames() const {
    QStringList names;
    for (const Caption& caption : itemCount() > 0 ? captions() : std::vector<Caption>()) names << caption.text;
    return names;
}

/// Blocks that are alive at the peak have a stronger fill. Boxes too thin for an outline alternate between two shades.
void ArenaChart::paintBlocks(QPainter& painter) const {
    const QRectF area = plotArea().adjusted(-2, -2, 2, 2);
    const QTransform pixels = toPixels();
    std::array<Shades, kColouredShares + 1> shadesOfShare;
    for (std::uint32_t share = 0; share < shadesOfShare.size(); ++share) {
        const QColor hue = colourOfShare(share);
        shadesOfShare[share] = {tint(hue, 0.75), tint(hue, 0.45), tint(hue, 0.42), tint(hue, 0.16)};
    }
    for (int item = 0; item < itemCount(); ++item) {
        const QRectF whole = boxOf(item, pixels);
        const QRectF box = whole & area;
        if (box.isEmpty()) continue;
        const bool atPeak = block(item).firstStep <= use().peakStep && use().peakStep <= block(item).lastStep;
        const Shades& shades = shadesOfShare[std::min(m_arena->shareOfItem[item], kColouredShares)];
        const bool isThin = whole.width() < 4 || whole.height() < 4;
        const bool striped = isThin && whole.width() >= 4 && qRound(whole.top()) / 2 % 2 == 0;
        painter.fillRect(box, striped ? shades.stripe : shades.outline);
        if (!isThin) painter.fillRect(whole.adjusted(1, 1, -1, -1) & area, atPeak ? shades.atPeak : shades.inside);
    }
    painter.setPen(ink(1));
    for (const auto& [box, text, upright, onBand] : captions()) {
        painter.save();
        painter.translate(box.center());
        if (upright) painter.rotate(-90);
        QRectF room(QPointF(), fontMetrics().size(0, text) + QSizeF(8, 2));
        room.moveCenter({});
        if (onBand) painter.fillRect(room, palette().base());
        painter.drawText(room, Qt::AlignCenter, text);
        painter.restore();
    }
    for (const int item : {current(), pointedItem()}) {
        if (item == kNoItem) continue;
        painter.setPen(QPen(ink(1), item == current() ? 2 : 1));
        painter.drawRect(boxOf(item, pixels).adjusted(-1, -1, 1, 1) & area);
    }
}

} // namespace netlens::ui
