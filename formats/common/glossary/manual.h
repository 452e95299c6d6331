#pragma once

#include "core/base/words.h"
#include "core/model/model.h"
#include "core/model/operator_help.h"

#include <span>

namespace netlens::glossary {

/// Operators of one format that take the same arguments. Each field is a list of words separated by spaces.
///
/// A port or an attribute is written `NAME[*][:SENTENCE][=DEFAULT][@FIRST-LAST]`:
/// - With `*`, a last port takes all remaining values as a list.
/// - `SENTENCE` names its line in sentences.h, where its own name does not. A first output is "the result".
/// - `FIRST` and `LAST` bound the `Graph::operatorSet`s that have it. Either may be left out.
struct ManualRow {
    std::string_view operators; ///< for `matchesAnyWord`
    std::string_view inputs;
    std::string_view outputs;
    std::string_view attributes;
    std::string_view operation; ///< for `describeOperation`, where the operator's own name does not fit
    std::string_view page;      ///< for a format whose pages are not named after its operators
};

/// One word of a row, taken apart.
struct ManualWord {
    std::string_view name;
    bool isList = false;
    std::string_view sentence;
    std::string_view defaultValue;
};

/// Those of `words` that this operator set has; for set 0, those of the newest.
[[nodiscard]] std::vector<ManualWord> parseWords(std::string_view words, std::int64_t operatorSet);

/// One format's table of port names and help. The first row that matches counts.
struct Manual {
    struct Entry {
        const ManualRow* row = nullptr; ///< null if the operator has none
        std::string_view name;          ///< the word of the row that matched, which is safe in an address
    };

    std::span<const ManualRow> rows;
    Spelling spelling = Spelling::Exact;
    /// Whether a row lists exactly what its operators take, so that help may name what a node leaves out.
    bool complete = false;

    [[nodiscard]] Entry find(std::string_view name) const;
    /// One translated line; empty if the operator has no row.
    [[nodiscard]] std::string describe(std::string_view name) const;
    /// All but the page. Unless the manual is complete, attributes with the same sentence are ways to say the same
    /// thing, so one of them has no default if the node gives another.
    [[nodiscard]] OperatorHelp help(const ManualRow& row, const Node& node, std::int64_t operatorSet = 0) const;
};

/// The translated line for a port or an attribute that `words` may list; empty if nothing is known of it.
[[nodiscard]] std::string describeArgument(std::span<const ManualWord> words, std::string_view name);

} // namespace netlens::glossary
