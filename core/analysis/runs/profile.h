#pragma once

#include "core/analysis/runs/graph_names.h"
#include "core/base/progress.h"

namespace netlens {

struct Hierarchy;

/// A profile's numbers, laid on one top-level graph.
struct ProfileMatch {
    struct Column {
        std::size_t index = 0;
        std::string title; ///< empty if the table has no headings
    };
    struct Entry {
        std::string name;
        double number = 0;
    };

    /// With no numbers yet.
    ProfileMatch(const Model& model, GraphId root);

    /// Gives the number to the nodes of that name, else to the module, else to the producer of the value. Several
    /// share it, as the calls of one module do. False if the name means nothing.
    bool addByName(const GraphNames& known, const Model& model, const std::string& name, double number);
    /// Counts one name of the profile, and lists it in `unmatched` unless it was matched.
    void count(bool isMatched, std::string_view name, double number);

    GraphId graph;
    // NaN where the profile gives none. That of a scope or of an owner of subgraphs includes what is inside.
    std::vector<double> nodes;
    std::vector<double> scopes;

    std::string tool;            ///< that wrote it; empty for a table of the user's
    std::vector<Column> columns; ///< those that hold numbers
    std::size_t column = 0;      ///< the one that was used
    std::string unit;            ///< "ms" for times
    std::size_t runs = 1;        ///< the numbers are means over this many runs
    std::size_t names = 0;       ///< distinct ones that have a number
    std::size_t matched = 0;
    std::vector<Entry> unmatched; ///< in the profile's order
    std::size_t rowsWithoutNumber = 0;
};

/// A file of times or other numbers for the parts of some model. Immutable.
class Profile {
public:
    virtual ~Profile() = default;
    /// `column` is the column to take the numbers from, if the profile has it. Throws `Error` or `Cancelled`.
    [[nodiscard]] virtual ProfileMatch match(const Model& model, GraphId graph, std::optional<std::size_t> column,
                                             Progress& progress) const = 0;
};

/// Matches the profile with the top-level graph in which the most of its names are found.
[[nodiscard]] ProfileMatch matchLikeliestGraph(const Profile& profile, const Model& model, Progress& progress);

/// Adds `number` to `total`. In either, NaN stands for no number yet.
void addNumber(double& total, double number);

/// By element, NaN where there is none. A group that the profile does not name has the total of what is in it.
[[nodiscard]] std::vector<double> numbersOfElements(const ProfileMatch& match, const Hierarchy& hierarchy);

/// The same by scope, and as a last item for the whole graph.
[[nodiscard]] std::vector<double> totalsOfScopes(const ProfileMatch& match, const Model& model);

} // namespace netlens
