#include "core/operations/table.h"

namespace netlens::ops {

OperatorRow OperatorRow::withHelp(std::string (*help)()) const {
    OperatorRow row = *this;
    row.describe = help;
    return row;
}

OperatorTable::OperatorTable(std::initializer_list<OperatorRows> parts, Spelling spelling, std::string_view harmless)
    : m_spelling(spelling) {
    for (const OperatorRows& part : parts) m_rows.insert(m_rows.end(), part.begin(), part.end());
    for (OperatorRow& row : m_rows) {
        if (row.rules) row.rules->harmless = harmless;
    }
}

const OperatorRow* OperatorTable::find(std::string_view name, std::int64_t version) const {
    for (const OperatorRow& row : m_rows) {
        if (version >= row.versions.first && version <= row.versions.last &&
            matchesAnyWord(row.names, name, m_spelling))
            return &row;
    }
    return nullptr;
}

OperatorInfo OperatorTable::lookUp(std::string_view name, std::int64_t version, OperatorInfo fallback) const {
    const OperatorRow* row = find(name, version);
    if (row == nullptr) return fallback;
    return {row->category.value_or(fallback.category),
            row->describe != nullptr ? row->describe() : std::move(fallback.description),
            row->rules ? &*row->rules : fallback.rules};
}

} // namespace netlens::ops
