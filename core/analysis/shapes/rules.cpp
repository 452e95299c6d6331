#include "core/analysis/shapes/rules.h"

#include <algorithm>

namespace netlens::shapes {

RuleTable::RuleTable(std::initializer_list<RuleRows> parts) {
    for (const RuleRows& part : parts) {
        for (const RuleRow& row : part) {
            for (std::size_t start = 0, end = 0; start < row.names.size(); start = end + 1) {
                end = std::min(row.names.find(' ', start), row.names.size());
                m_rules.emplace(row.names.substr(start, end - start), row.rules);
            }
        }
    }
}

const OperatorRules* RuleTable::find(std::string_view name) const {
    const auto found = m_rules.find(name);
    return found != m_rules.end() ? &found->second : nullptr;
}

} // namespace netlens::shapes
