#include "ui/panels/properties/property_delegate.h"

#include "ui/common/palette.h"
#include "ui/panels/item_views.h"
#include "ui/panels/properties/property_model.h"
#include "ui/picture/theme.h"

#include <QFontDatabase>
#include <QPainter>
#include <QTextLayout>
#include <QTreeView>

#include <cmath>

namespace netlens::ui {
namespace {

using RowStyle = Property::Style;

constexpr int kRowGutter = 18; ///< left of the text, for a triangle
constexpr int kRowIndent = 12;
constexpr int kRowMargin = 8;
constexpr int kHeadingGap = 6;
constexpr int kLineGap = 2;
constexpr double kNameShare = 0.4;
constexpr double kMostNameWidth = 200;
constexpr double kWidestNameShare = 0.6; ///< how far long names may move the column

/// The text with an invisible place to break after each dot, slash or opening bracket of a name.
QString withBreaks(const QString& text) {
    constexpr QChar kZeroWidthSpace(0x200B);
    QString broken;
    for (qsizetype at = 0; at < text.size(); ++at) {
        broken += text[at];
        const bool startsWord = at + 1 < text.size() && (text[at + 1].isLetter() || text[at + 1] == u'_');
        if (startsWord && QStringView(u"./\\(").contains(text[at])) broken += kZeroWidthSpace;
    }
    return broken;
}

/// Lines of text that break at spaces or between the parts of a name if they can, and else anywhere.
class Paragraph {
public:
    /// The rest of a line that wraps is indented by `hang`.
    void set(QString text, const QFont& font, QPointF corner, double width, double hang = 0) {
        m_rect = {corner, QSizeF()};
        if (text.isEmpty()) return;
        if (QFontMetricsF(font).horizontalAdvance(text) > width) text = withBreaks(text);
        QTextOption option;
        option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        m_layout.setText(text.replace(u'\n', QChar::LineSeparator));
        m_layout.setFont(font);
        m_layout.setTextOption(option);
        m_layout.beginLayout();
        for (QTextLine line = m_layout.createLine(); line.isValid(); line = m_layout.createLine()) {
            const double x = line.textStart() == 0 || text[line.textStart() - 1] == QChar::LineSeparator ? 0 : hang;
            line.setLineWidth(std::max(width - x, 20.0));
            // The gap leaves room for an underscore, which some fonts draw below the line's own height.
            const double y = line.lineNumber() == 0 ? 0 : m_rect.height() + kLineGap;
            line.setPosition({x, y});
            m_rect.setSize({std::max(m_rect.width(), x + line.naturalTextWidth()), y + line.height()});
        }
        m_layout.endLayout();
    }

    [[nodiscard]] const QRectF& rect() const { return m_rect; }

    void paint(QPainter& painter, const QColor& colour) const {
        painter.setPen(colour);
        m_layout.draw(&painter, m_rect.topLeft());
    }

private:
    QTextLayout m_layout;
    QRectF m_rect;
};

QFont scaledFont(QFont font, double scale, bool bold) {
    font.setPointSizeF(QFontInfo(font).pointSizeF() * scale);
    font.setBold(bold);
    return font;
}

QFont codeFont(const QFont& beside) {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(QFontInfo(beside).pointSizeF() * 0.9);
    return font;
}

bool hasValueColumn(const Property& property) {
    return property.style == RowStyle::Plain || property.style == RowStyle::Summary;
}

double indentOf(const QModelIndex& index) {
    double left = kRowGutter;
    for (QModelIndex above = index.parent(); above.isValid(); above = above.parent()) {
        if (PropertyModel::at(above).style != RowStyle::Heading) left += kRowIndent;
    }
    return left;
}

/// Where the texts of one row go, from its top-left corner.
struct RowLayout {
    RowLayout(const QTreeView& tree, const QModelIndex& index, double column)
        : property(PropertyModel::at(index)), width(tree.viewport()->width()), left(indentOf(index)) {
        const QFont& font = tree.font();
        const bool large = property.style == RowStyle::Title;
        const bool banded = property.style == RowStyle::Heading;
        const double padding = large ? 8 : hasValueColumn(property) ? 2.5 : 4;
        if (property.style == RowStyle::Code) left = kRowGutter;
        if (property.style == RowStyle::LinkRow) {
            placeLinkRow(font);
            return;
        }
        name.set(property.name, large || banded ? scaledFont(font, large ? 1.25 : 1, true) : font,
                 {left, padding + (banded ? kHeadingGap : 0)}, width - kRowMargin - left);
        placeValue(font, column);
        detail.set(property.detail, scaledFont(font, 0.92, false),
                   value.rect().bottomLeft() + QPointF(0, property.detail.isEmpty() ? 0 : kLineGap),
                   width - kRowMargin - value.rect().left());
        height = std::ceil(std::max(name.rect().bottom(), detail.rect().bottom()) + (large ? 4 : padding));
    }

    void placeLinkRow(const QFont& font) {
        constexpr double kPadding = 3;
        const double right = width - kRowMargin;
        const double figure = QFontMetricsF(font).horizontalAdvance(property.name) + 1;
        name.set(property.name, font, {right - figure, kPadding}, figure);
        value.set(property.value, font, {left, kPadding}, right - left - figure - kRowMargin);
        detail.set(property.detail, scaledFont(font, 0.92, false), value.rect().bottomLeft() + QPointF(0, 1),
                   right - left);
        height = std::ceil(detail.rect().bottom() + kPadding);
    }

    void placeValue(const QFont& font, double column) {
        const QFontMetricsF metrics(font);
        const double right = width - kRowMargin;
        const bool besideName = name.rect().right() + kRowMargin <= column + 1;
        QPointF corner(column, name.rect().top());
        if (property.style == RowStyle::Summary) {
            // A summary stays on the name's line, so that hiding it leaves no gap.
            if (!besideName) corner.setX(name.rect().right() + kRowMargin);
            const QString line = metrics.elidedText(property.value, Qt::ElideRight, right - corner.x() - 1);
            return value.set(line, font, corner, right - corner.x());
        }
        const double needed = metrics.horizontalAdvance(property.value);
        const double gap = property.name.isEmpty() || property.value.isEmpty() ? 0 : kLineGap;
        const QPointF below = name.rect().bottomLeft() + QPointF(0, gap);
        if (property.name.isEmpty() || property.style == RowStyle::Title) {
            corner = below;
        } else if (needed > right - column) {
            corner = below + QPointF(kRowIndent, 0);
        } else if (!besideName) {
            corner.setY(below.y());
        }
        if (property.style != RowStyle::Code) return value.set(property.value, font, corner, right - corner.x());
        const double hang = property.value.contains(u'\n') ? 6 * metrics.averageCharWidth() : 0;
        value.set(property.value, codeFont(font), corner, right - corner.x(), hang);
    }

    const Property& property;
    double width;
    double left;
    double height = 0;
    Paragraph name;
    Paragraph value;
    Paragraph detail;
};

void paintRowBackground(QPainter& painter, const RowLayout& row, const QStyleOptionViewItem& option) {
    const auto tint = [&](float share) {
        return QColor(blend(option.palette.base().color().rgb(), option.palette.text().color().rgb(), share));
    };
    const RowStyle style = row.property.style;
    const QRectF all(QPointF(0, style == RowStyle::Heading ? kHeadingGap : 0), QPointF(row.width, row.height));
    if (style == RowStyle::Heading) painter.fillRect(all, tint(0.07F));
    if (style == RowStyle::Code) painter.fillRect(all.adjusted(row.left - 5, 1, -4, -1), tint(0.04F));
    if (option.state.testFlag(QStyle::State_Selected)) painter.fillRect(all, selectionTint(option.palette));
    if (option.state.testFlag(QStyle::State_HasFocus))
        painter.fillRect(QRectF(0, all.top(), 2, all.height()), option.palette.highlight());

    const QRgb mark = style == RowStyle::Warning ? Theme::get(isDark(option.palette)).accent : row.property.mark;
    if (mark == 0) return;
    const QRectF text = row.name.rect().united(row.value.rect());
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(mark));
    painter.drawRoundedRect(QRectF(row.left - 11, text.top() + 1, 4, text.height() - 2), 2, 2);
}

void paintRowTriangle(QPainter& painter, QPointF middle, bool open, const QColor& colour) {
    const auto turned = [&](double x, double y) { return middle + (open ? QPointF(y, x) : QPointF(x, y)); };
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({turned(-2, -3.5), turned(3, 0), turned(-2, 3.5)}));
}

} // namespace

PropertyDelegate::PropertyDelegate(QTreeView* tree) : QStyledItemDelegate(tree), m_tree(tree) {}

void PropertyDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const RowLayout row(*m_tree, index, columnOf(index));
    const Property& property = row.property;
    const QColor ink = option.palette.text().color();
    const QColor faint = faintColour(option.palette);
    const QColor link = option.palette.link().color();
    const bool open = m_tree->isExpanded(index);
    const bool emphasised = property.style == RowStyle::Title || property.style == RowStyle::Heading;

    painter->save();
    painter->translate(option.rect.topLeft());
    painter->setRenderHint(QPainter::Antialiasing);
    paintRowBackground(*painter, row, option);
    if (property.childCount > 0)
        paintRowTriangle(*painter, {row.left - 9, row.name.rect().top() + option.fontMetrics.height() / 2.0}, open,
                         faint);
    row.name.paint(*painter, emphasised ? ink : faint);
    const bool valueIsFaint = emphasised || property.greyed || property.style == RowStyle::Note;
    const QColor& plain = valueIsFaint ? faint : ink;
    if (!open || property.style != RowStyle::Summary) row.value.paint(*painter, property.follow ? link : plain);
    row.detail.paint(*painter, faint);
    painter->restore();
}

QSize PropertyDelegate::sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const {
    return {0, static_cast<int>(RowLayout(*m_tree, index, columnOf(index)).height)};
}

QRect PropertyDelegate::valueRect(const QModelIndex& index) const {
    const QPoint corner = m_tree->visualRect(index).topLeft();
    return RowLayout(*m_tree, index, columnOf(index)).value.rect().toAlignedRect().translated(corner);
}

double PropertyDelegate::columnOf(const QModelIndex& index) const {
    double& column = m_columns[index.parent()];
    if (column > 0) return column;
    const double width = m_tree->viewport()->width();
    const double left = indentOf(index);
    const QFontMetricsF metrics(m_tree->font());
    column = std::min(width * kNameShare, kMostNameWidth);
    for (int row = 0; row < m_tree->model()->rowCount(index.parent()); ++row) {
        const Property& sibling = PropertyModel::at(index.siblingAtRow(row));
        const double needed = left + metrics.horizontalAdvance(sibling.name) + kRowMargin;
        if (hasValueColumn(sibling) && needed <= width * kWidestNameShare) column = std::max(column, needed);
    }
    return column;
}

} // namespace netlens::ui
