#include "ui/panels/outline_model.h"

#include "core/analysis/deployment/operators.h"
#include "core/layout/card.h"
#include "core/report/cost_report.h"
#include "ui/common/plain_text.h"
#include "ui/panels/properties/model_rows.h"

namespace netlens::ui {

void OutlineModel::setHierarchy(const Hierarchy* hierarchy) {
    beginResetModel();
    m_hierarchy = hierarchy;
    const std::size_t count = hierarchy == nullptr ? 0 : hierarchy->elements.size();
    m_rows.assign(count, 0);
    m_delegates = hierarchy == nullptr ? DelegateNumbers() : DelegateNumbers(*hierarchy->model);
    m_delegateNames.clear();
    std::vector<int> rowsIn(count);
    IndexLists::Pairs pairs;
    for (ElementId id = Hierarchy::kRoot + 1; id < count; ++id) {
        const Element& element = hierarchy->elements[id];
        const bool listed = isListed(id);
        m_rows[id] = listed ? rowsIn[element.parent]++ : -1;
        if (listed) pairs.emplace_back(element.parent, id);
    }
    m_children = IndexLists(count, pairs);
    endResetModel();
}

bool OutlineModel::isListed(ElementId id) const {
    if (m_hierarchy->unitAround(id) != id) return false;
    const Element& element = m_hierarchy->elements[id];
    if (element.unfoldsWithOthers() || element.scope != kNone) return true;
    if (isDelegate(element) && m_hierarchy->elementOfNode[element.node] == id) return true;
    return element.node != kNone && m_hierarchy->model->nodes[element.node].kind == Node::Kind::Module;
}

QModelIndex OutlineModel::indexOf(ElementId element) const {
    if (element == kNone) return {};
    while (m_rows[element] < 0) element = m_hierarchy->elements[element].parent;
    return createIndex(m_rows[element], 0, element);
}

QModelIndex OutlineModel::index(int row, int column, const QModelIndex& parent) const {
    if (row < 0 || column < 0 || column >= ColumnCount || row >= rowCount(parent)) return {};
    return createIndex(row, column, parent.isValid() ? m_children[elementAt(parent)][row] : Hierarchy::kRoot);
}

QModelIndex OutlineModel::parent(const QModelIndex& index) const {
    return index.isValid() ? indexOf(m_hierarchy->elements[elementAt(index)].parent) : QModelIndex();
}

int OutlineModel::rowCount(const QModelIndex& parent) const {
    if (m_hierarchy == nullptr || parent.column() > 0) return 0;
    return parent.isValid() ? static_cast<int>(m_children[elementAt(parent)].size()) : 1;
}

bool OutlineModel::isDelegate(const Element& element) const {
    const Model& model = *m_hierarchy->model;
    return element.node != kNone && model.operatorOf(model.nodes[element.node]).info.category == Category::Delegate;
}

const QString& OutlineModel::nameOfDelegate(NodeId node) const {
    QString& name = m_delegateNames[node];
    if (!name.isEmpty()) return name;
    const Model& model = *m_hierarchy->model;
    const std::vector<GraphId>& inner = model.nodes[node].subgraphs;
    name = inner.empty() ? tr("(closed)") : toQString(describeOperators(model, operatorsIn(model, inner.front())));
    if (const std::uint32_t number = m_delegates.numberOf(node); number != kNone)
        name.prepend(QStringLiteral("#%1 ").arg(number));
    return name;
}

QString OutlineModel::cell(ElementId id, int column) const {
    const Element& element = m_hierarchy->elements[id];
    const Model& model = *m_hierarchy->model;
    if (column != ParametersColumn && element.scope == kNone && isDelegate(element))
        return column == NameColumn ? nameOfDelegate(element.node)
                                    : nameText(model.operatorOf(model.nodes[element.node]).name);
    if (column == NameColumn) {
        const std::string title = elementTitle(*m_hierarchy, id);
        return title.empty() ? tr("Model") : toQString(title);
    }
    if (column == ParametersColumn) {
        if (element.weights.parameters == 0) return {};
        const auto bound = m_hierarchy->isPartial(id) ? CostFigure::Bound::Lower : CostFigure::Bound::Exact;
        return toQString(describeFigure({element.weights.parameters, bound}, formatCount));
    }
    std::string_view name = element.className;
    if (name.empty() && element.scope != kNone) name = model.scopes[element.scope].className;
    if (name.empty() && element.kind == Element::Kind::Node) name = model.operatorOf(model.nodes[element.node]).name;
    return nameText(name.substr(name.find_last_of(".:") + 1));
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    if (role == Qt::DisplayRole) return cell(elementAt(index), index.column());
    if (role == Qt::ToolTipRole)
        return plainToolTip(
            (cell(elementAt(index), NameColumn) + u'\n' + cell(elementAt(index), ClassColumn)).trimmed());
    if (role == Qt::TextAlignmentRole) return headerData(index.column(), Qt::Horizontal, role);
    return {};
}

QVariant OutlineModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::DisplayRole) return QStringList{tr("Name"), tr("Class"), tr("Params")}.value(section);
    if (role != Qt::TextAlignmentRole) return {};
    return ((section == ParametersColumn ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
}

} // namespace netlens::ui
