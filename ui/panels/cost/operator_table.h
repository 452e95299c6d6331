#pragma once

#include "core/analysis/cost/cost.h"
#include "ui/common/data_table.h"

namespace netlens::ui {

class OperatorModel;

/// A graph's operators with their counts and costs. Bars show the column that it is sorted by.
class OperatorTable : public DataTable {
public:
    explicit OperatorTable(QWidget* parent = nullptr);

    /// The names must live until the next call.
    void setOperators(std::vector<OperatorCost> operators);
    [[nodiscard]] Str operatorAt(const QModelIndex& row) const;

private:
    OperatorModel* m_model;
};

} // namespace netlens::ui
