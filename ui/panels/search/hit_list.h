#pragma once

#include "core/analysis/search/index.h"
#include "ui/common/data_table.h"

namespace netlens::ui {

class HitModel;

/// Search hits, each on two lines: what it is, and where.
class HitList : public DataTable {
public:
    explicit HitList(QWidget* parent = nullptr);

    /// The hierarchy must live until the next call; it may be null if there are no hits.
    void setHits(const Hierarchy* hierarchy, std::vector<search::Hit> hits);
    [[nodiscard]] const std::vector<search::Hit>& hits() const;

private:
    HitModel* m_model;
};

} // namespace netlens::ui
