#include "ui/tensor/weights_model.h"

#include "core/base/natural_order.h"
#include "core/model/describe.h"
#include "core/report/csv.h"
#include "core/report/tensor_text.h"
#include "ui/common/plain_text.h"

#include <QColor>

#include <array>
#include <cmath>

namespace netlens::ui {

void WeightsModel::setModel(std::shared_ptr<const Model> model) {
    beginResetModel();
    m_model = std::move(model);
    m_findings = std::make_shared<std::vector<TensorFindings>>();
    m_hasEncodedWeights = m_model && hasEncodedWeights(*m_model);
    m_searchText.clear();
    sortTensors();
    endResetModel();
}

void WeightsModel::setFindings(std::vector<TensorFindings> findings) {
    beginResetModel();
    m_diagnoses.clear();
    for (TensorId id = 0; id < findings.size(); ++id)
        m_diagnoses.push_back(diagnose(m_model->tensors[id], findings[id]));
    m_findings = std::make_shared<const std::vector<TensorFindings>>(std::move(findings));
    sortTensors();
    endResetModel();
}

void WeightsModel::setFilter(const QString& text, bool problemsOnly) {
    beginResetModel();
    m_words = text.toLower().split(u' ', Qt::SkipEmptyParts);
    m_problemsOnly = problemsOnly;
    filterRows();
    endResetModel();
}

void WeightsModel::sort(int column, Qt::SortOrder order) {
    beginResetModel();
    m_sortColumn = column;
    m_sortOrder = order;
    sortTensors();
    endResetModel();
}

void WeightsModel::sortTensors() {
    m_sorted = m_model ? listedTensors(*m_model) : std::vector<TensorId>{};
    const auto sortBy = [&](auto keyOf) {
        std::vector<decltype(keyOf(0))> keys(m_model->tensors.size());
        for (const TensorId id : m_sorted) keys[id] = keyOf(id);
        std::ranges::stable_sort(m_sorted, [&](TensorId a, TensorId b) {
            return m_sortOrder == Qt::AscendingOrder ? keys[a] < keys[b] : keys[b] < keys[a];
        });
    };
    if (m_model && m_sortColumn >= 0) {
        if (m_sortColumn == Finding || m_sortColumn >= Elements) {
            // Rows with no figure come last either way.
            const Number last = m_sortOrder == Qt::AscendingOrder ? INFINITY : -INFINITY;
            sortBy([&](TensorId id) { return numberOf(id, m_sortColumn).value_or(last); });
        } else {
            sortBy([&](TensorId id) { return naturalKey(textOf(id, m_sortColumn)); });
        }
    }
    filterRows();
}

void WeightsModel::filterRows() {
    if (m_model && !m_words.isEmpty() && m_searchText.empty()) {
        for (const Tensor& tensor : m_model->tensors) {
            m_searchText.push_back(toQString(fmt::format("{} {} {}", std::string_view(tensor.name),
                                                         describeType(tensor), describeShape(shapeOf(tensor.shape))))
                                       .toLower());
        }
    }
    m_rows.clear();
    for (const TensorId id : m_sorted) {
        if (m_problemsOnly && checked() && problemOf(id) == Problem::None) continue;
        if (std::ranges::all_of(m_words, [&](const QString& word) { return m_searchText[id].contains(word); }))
            m_rows.push_back(id);
    }
}

int WeightsModel::rowOf(TensorId tensor) const {
    const auto found = std::ranges::find(m_rows, tensor);
    return found == m_rows.end() ? -1 : static_cast<int>(found - m_rows.begin());
}

std::optional<WeightMeasure> WeightsModel::measureOfColumn(int column) {
    if (column == Bits) return WeightMeasure::BitsPerWeight;
    return column >= FirstHealth ? std::optional(healthMeasures()[column - FirstHealth].measure) : std::nullopt;
}

std::optional<Measurement> WeightsModel::measurementAt(TensorId id, int column) const {
    static const TensorFindings none;
    const std::optional<WeightMeasure> measure = measureOfColumn(column);
    return measure ? measurementOf(*measure, m_model->tensors[id], checked() ? (*m_findings)[id] : none) : std::nullopt;
}

std::optional<std::uint64_t> WeightsModel::positionAt(int row, int column) const {
    if (!checked()) return std::nullopt;
    const std::optional<Measurement> own = measurementAt(m_rows[row], column);
    return own && own->position ? own->position : m_diagnoses[m_rows[row]].position;
}

int WeightsModel::problemCount() const {
    return static_cast<int>(
        std::ranges::count_if(m_sorted, [&](TensorId id) { return problemOf(id) != Problem::None; }));
}

std::optional<Number> WeightsModel::numberOf(TensorId id, int column) const {
    if (column == Finding) return checked() ? -m_diagnoses[id].severity : 0;
    if (column == Elements) return m_model->tensors[id].elementCount();
    if (column == Size) return m_model->tensors[id].storedByteCount();
    if (const std::optional<Measurement> measured = measurementAt(id, column)) return measured->value;
    if (!checked() || measureOfColumn(column)) return std::nullopt;
    const std::optional<Statistics>& found = (*m_findings)[id].statistics;
    if (!found || (column < Zeros && found->finite() == 0)) return std::nullopt;
    switch (column) {
    case Minimum: return found->min;
    case Maximum: return found->max;
    case Mean: return found->mean();
    case Deviation: return found->deviation();
    case Zeros: return found->zeros.count;
    case Nan: return found->nan.count;
    default: return found->inf.count;
    }
}

std::string WeightsModel::textOf(TensorId id, int column) const {
    const Tensor& tensor = m_model->tensors[id];
    switch (column) {
    case Name: return std::string(tensor.name);
    case Finding: return std::string(labelOfProblem(problemOf(id)).key);
    case ElementType: return std::string(tensor.dtype.name);
    case Dimensions: return describeShape(shapeOf(tensor.shape));
    default: break;
    }
    const std::optional<Number> number = numberOf(id, column);
    if (!number) return {};
    if (column == Minimum || column == Maximum) return formatNumber(tensor.dtype, *number);
    const std::optional<WeightMeasure> measure = measureOfColumn(column);
    if (column == Mean || column == Deviation || (measure && measureInfo(*measure).unit != MeasureInfo::Unit::Count))
        return formatEstimate(static_cast<double>(*number));
    return std::to_string(static_cast<std::uint64_t>(*number));
}

std::string WeightsModel::shownTextOf(TensorId id, int column) const {
    if (column == Finding) return labelOfProblem(problemOf(id)).translated();
    if (column == Size) return formatBytes(m_model->tensors[id].storedByteCount());
    const std::optional<WeightMeasure> measure = measureOfColumn(column);
    const std::optional<Measurement> measured = measurementAt(id, column);
    return measure && measured ? formatMeasurement(*measure, measured->value) : elided(textOf(id, column), 1000);
}

const char* WeightsModel::columnTitle(int column) {
    if (const std::optional<WeightMeasure> measure = measureOfColumn(column))
        return measureInfo(*measure).label.key.data();
    constexpr std::array<const char*, FirstHealth> kTitles{QT_TR_NOOP("Name"),
                                                           QT_TR_NOOP("Problem"),
                                                           QT_TR_NOOP("Type"),
                                                           QT_TR_NOOP("Shape"),
                                                           QT_TR_NOOP("Elements"),
                                                           QT_TR_NOOP("Bytes"),
                                                           "",
                                                           QT_TR_NOOP("Minimum"),
                                                           QT_TR_NOOP("Maximum"),
                                                           QT_TR_NOOP("Mean"),
                                                           QT_TR_NOOP("Std. deviation"),
                                                           QT_TR_NOOP("Zeros"),
                                                           "NaN",
                                                           "Inf"};
    return kTitles[column];
}

std::string WeightsModel::tabulate(const std::vector<int>& rows, char separator) const {
    const auto line = [&](auto cellOf) {
        std::vector<std::string> cells;
        for (int column = 0; column < ColumnCount; ++column) {
            if (!isEmptyColumn(column)) cells.push_back(cellOf(column));
        }
        return csvLine(cells, separator);
    };
    std::string text = line(columnTitle);
    for (const int row : rows) text += line([&](int column) { return textOf(m_rows[row], column); });
    return text;
}

int WeightsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int WeightsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant WeightsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const TensorId id = m_rows[index.row()];
    const int column = index.column();
    switch (role) {
    case Qt::DisplayRole: return toQString(shownTextOf(id, column));
    case Qt::ToolTipRole:
        return plainToolTip(toQString(column == Finding && checked() ? explainProblem(problemOf(id), (*m_findings)[id])
                                                                     : textOf(id, column)));
    case Qt::TextAlignmentRole: return headerData(column, Qt::Horizontal, role);
    case Qt::BackgroundRole:
        if (column != Finding || problemOf(id) == Problem::None) return {};
        return problemOf(id) >= Problem::BeyondFloat16 ? QColor(230, 40, 40, 90) : QColor(240, 170, 0, 70);
    default: return {};
    }
}

QVariant WeightsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical) return {};
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>((section >= Elements ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    if (role != Qt::DisplayRole) return {};
    if (section < 0 || section >= ColumnCount) return QString();
    return measureOfColumn(section) ? toQString(Text::translated(columnTitle(section))) : tr(columnTitle(section));
}

} // namespace netlens::ui
