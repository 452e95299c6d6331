#include "ui/panels/search/hit_list.h"

#include "core/layout/unit_text.h"
#include "core/model/describe.h"
#include "ui/common/palette.h"
#include "ui/common/plain_text.h"
#include "ui/panels/item_views.h"
#include "ui/panels/properties/model_rows.h"
#include "ui/picture/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace netlens::ui {

/// The view shows the first column only, and paints the others into it.
class HitModel : public QAbstractTableModel {
public:
    enum Column : std::uint8_t { NameColumn, KindColumn, PlaceColumn, ColumnCount };
    using QAbstractTableModel::QAbstractTableModel;

    void setHits(const Hierarchy* hierarchy, std::vector<search::Hit> hits) {
        beginResetModel();
        m_hierarchy = hierarchy;
        m_hits = std::move(hits);
        endResetModel();
    }
    [[nodiscard]] const std::vector<search::Hit>& hits() const { return m_hits; }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_hits.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : ColumnCount;
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) return {};
        if (role == Qt::DisplayRole) return texts(index.row())[index.column()];
        if (role == Qt::AccessibleTextRole) return texts(index.row()).join(QStringLiteral(", "));
        if (role == Qt::ToolTipRole) return plainToolTip(texts(index.row()).join(u'\n'));
        return {};
    }

    [[nodiscard]] QStringList texts(int row) const {
        const auto [id, weight] = m_hits[row];
        const Model& model = *m_hierarchy->model;
        const Element& element = m_hierarchy->elements[id];
        const auto pathOf = [&](ScopeId scope) {
            return scope == kNone ? QString() : nameText(model.scopes[scope].path);
        };
        const auto typeOf = [&](ValueId value) { return nameText(describeType(model.typeOf(value))); };
        const QString title = toQString(elementTitle(*m_hierarchy, id));
        if (weight != kNone) {
            const Str stored = model.tensors[model.values[weight].tensor].name;
            return {nameText(stored.empty() ? model.values[weight].name : stored), {}, typeOf(weight)};
        }
        if (element.value != kNone) return {title, {}, typeOf(element.value)};
        if (element.node == kNone)
            return {title, nameText(element.className.substr(element.className.rfind('.') + 1)), pathOf(element.scope)};
        const Node& node = model.nodes[element.node];
        const bool hasOutput = !node.outputs.empty() && !node.outputs.front().values.empty();
        return {node.name.empty() ? title : nameText(node.name),
                nameText(shortOperatorName(model.operatorOf(node).name)),
                node.scope == kNone && hasOutput ? typeOf(node.outputs.front().values.front()) : pathOf(node.scope)};
    }

    [[nodiscard]] QRgb colour(int row, const Theme& theme) const {
        const Element& element = m_hierarchy->elements[m_hits[row].element];
        const Model& model = *m_hierarchy->model;
        if (m_hits[row].weight != kNone) return theme.tag;
        if (const auto category = categoryOf(*m_hierarchy, m_hits[row].element)) return theme.colourOf(*category);
        if (element.node != kNone) return theme.colourOf(model.operatorOf(model.nodes[element.node]).info.category);
        return element.isGroup() ? theme.cardBorder : theme.port;
    }

private:
    const Hierarchy* m_hierarchy = nullptr;
    std::vector<search::Hit> m_hits;
};

namespace {

class HitDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const auto& model = static_cast<const HitModel&>(*index.model());
        const QStringList texts = model.texts(index.row());
        const QFontMetrics& metrics = option.fontMetrics;
        painter->save();
        painter->fillRect(option.rect, option.state.testFlag(QStyle::State_Selected) ? selectionTint(option.palette)
                                                                                     : option.palette.base().color());
        painter->fillRect(QRect(option.rect.x() + 7, option.rect.y() + 5, 4, option.rect.height() - 10),
                          QColor(model.colour(index.row(), Theme::get(isDark(option.palette)))));

        const QRect area = option.rect.adjusted(18, 3, -8, -3);
        const QString kind = metrics.elidedText(texts[HitModel::KindColumn], Qt::ElideRight, area.width() * 2 / 5);
        const int nameWidth = area.width() - metrics.horizontalAdvance(kind) - 8;
        painter->setPen(option.palette.text().color());
        painter->drawText(area, Qt::AlignTop,
                          metrics.elidedText(texts[HitModel::NameColumn], Qt::ElideLeft, nameWidth));
        painter->setPen(faintColour(option.palette));
        painter->drawText(area, Qt::AlignTop | Qt::AlignRight, kind);
        painter->drawText(area, Qt::AlignBottom,
                          metrics.elidedText(texts[HitModel::PlaceColumn], Qt::ElideLeft, area.width()));
        painter->restore();
    }
};

} // namespace

HitList::HitList(QWidget* parent) : DataTable(parent), m_model(new HitModel(this)) {
    setModel(m_model);
    setItemDelegate(new HitDelegate(this));
    setFrameShape(NoFrame);
    setSelectionBehavior(SelectRows);
    horizontalHeader()->hide();
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(2 * fontMetrics().height() + 8);
    hideColumn(HitModel::KindColumn);
    hideColumn(HitModel::PlaceColumn);
    offerCopyOfRows(this);
}

void HitList::setHits(const Hierarchy* hierarchy, std::vector<search::Hit> hits) {
    m_model->setHits(hierarchy, std::move(hits));
    scrollToTop();
}

const std::vector<search::Hit>& HitList::hits() const {
    return m_model->hits();
}

} // namespace netlens::ui
