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
/// - `SENTENCE` is the key of its help text (sentences.h). The default is `NAME`, and "result" for the first output.
/// - `FIRST` and `LAST` bound the `Graph::operatorSet`s that have it. Either may be left out.
struct ManualRow {
    std::string_view operators; ///< for `matchesAnyWord`
    std::string_view inputs;
    std::string_view outputs;
    std::string_view attributes;
    std::string_view operation; ///< for `describeOperation`, where the operator's own name does not fit
    std::string_view page;      ///< for a format whose pages are not named after its operators
};

/// One port or attribute of a `ManualRow`, parsed.
struct ManualWord {
    std::string_view name;
    bool isList = false;
    std::string_view sentence;
    std::string_view defaultValue;
};

/// Parses a field of a `ManualRow`, and keeps the words that `operatorSet` has. 0 stands for the newest set.
[[nodiscard]] std::vector<ManualWord> parseWords(std::string_view words, std::int64_t operatorSet);

/// One format's table of port names and help. The first row that matches counts.
struct Manual {
    struct Entry {
        const ManualRow* row = nullptr; ///< null if the operator has none
        std::string_view name;          ///< the row's word that matched: our text, so it is safe in a URL
    };

    std::span<const ManualRow> rows;
    Spelling spelling = Spelling::Exact;
    /// Whether a row lists exactly what its operators take, so that help may name what a node leaves out.
    bool complete = false;

    [[nodiscard]] Entry find(std::string_view name) const;
    /// One translated line; empty if the operator has no row.
    [[nodiscard]] std::string describe(std::string_view name) const;
    /// The help for a node, without `OperatorHelp::page`. Unless the manual is complete, attributes with the same
    /// sentence are alternative spellings of one setting: if the node gives one, the others show no default.
    [[nodiscard]] OperatorHelp help(const ManualRow& row, const Node& node, std::int64_t operatorSet = 0) const;
};

/// The translated help for a port or an attribute, by its entry in `words` or else by its name; empty if there is none.
[[nodiscard]] std::string describeArgument(std::span<const ManualWord> words, std::string_view name);

} // namespace netlens::glossary
