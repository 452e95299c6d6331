#pragma once

#include "core/base/words.h"
#include "core/operations/rules.h"

namespace netlens::ops {

/// The values of `Operator::version` that a row is for.
struct Versions {
    std::int64_t first = INT64_MIN;
    std::int64_t last = INT64_MAX;
};

/// Operators of one format that are alike.
struct OperatorRow {
    /// Operators with rules.
    OperatorRow(std::string_view rowNames, const OperatorRules& rowRules, Versions rowVersions = {})
        : names(rowNames), rules(rowRules), category(rowRules.category), versions(rowVersions) {}
    /// Operators of which only the category is known, and perhaps a translated line of help.
    OperatorRow(std::string_view rowNames, Category rowCategory, std::string (*rowDescribe)() = nullptr)
        : names(rowNames), category(rowCategory), describe(rowDescribe) {}

    [[nodiscard]] OperatorRow withHelp(std::string (*help)()) const;

    std::string_view names; ///< for `matchesAnyWord`
    std::optional<OperatorRules> rules;
    std::optional<Category> category;
    Versions versions;
    std::string (*describe)() = nullptr;
};
using OperatorRows = std::vector<OperatorRow>;

/// What a format knows of its operators. The first row that matches counts.
class OperatorTable {
public:
    /// `harmless` becomes the `OperatorRules::harmless` of every row.
    explicit OperatorTable(std::initializer_list<OperatorRows> parts, Spelling spelling = Spelling::Exact,
                           std::string_view harmless = {});

    /// Null if there is none.
    [[nodiscard]] const OperatorRow* find(std::string_view name, std::int64_t version = 0) const;
    /// `fallback`, with whatever the operator's row has in its place. The rules last as long as the table.
    [[nodiscard]] OperatorInfo lookUp(std::string_view name, std::int64_t version = 0,
                                      OperatorInfo fallback = {}) const;
    [[nodiscard]] const OperatorRows& rows() const { return m_rows; }

private:
    OperatorRows m_rows;
    Spelling m_spelling;
};

} // namespace netlens::ops
