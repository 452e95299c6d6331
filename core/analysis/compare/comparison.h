#pragma once

#include "core/analysis/compare/matching.h"
#include "core/base/progress.h"
#include "core/model/model.h"

namespace netlens::compare {

/// One way in which two paired things differ.
struct Change {
    enum class Aspect : std::uint8_t {
        Operator,
        Attribute,
        Shape,
        DType,
        Type,
        Input,
        Output,
        Backend,
        Name,
        Kind,
        Values
    };

    Aspect aspect = Aspect::Operator;
    std::string name;                 ///< of the attribute or port, if any. Printable, as are the texts
    std::array<std::string, 2> texts; ///< empty on a side that lacks it, and on both if they would read alike
};

/// How far two weights are apart, as real numbers. The norms leave out places where either is not finite.
struct WeightFigures {
    std::uint64_t differing = 0;         ///< elements
    double largest = 0;                  ///< absolute difference; infinite if what is not finite differs
    double relativeNorm = 0;             ///< ‖B − A‖ / ‖A‖
    double cosine = 1;                   ///< NaN if either is all zeros
    std::array<std::uint64_t, 2> nans{}; ///< elements that are NaN on that side only

    /// For sorting, the worst highest: a NaN that came or went, then an infinity, then the rest by `figure`.
    [[nodiscard]] double rank(double figure) const;
};

/// One entry of the report. Connected nodes that were added, were removed or only changed their types are one entry.
struct Difference {
    enum class Subject : std::uint8_t { Graph, Input, Output, Nodes, Weight };
    enum class Kind : std::uint8_t { Added, Removed, Changed };
    struct Item {
        Pair ids{kNone, kNone}; ///< of graphs, values, nodes or tensors, by the subject
        std::vector<Change> changes;
    };

    Subject subject = Subject::Nodes;
    Kind kind = Kind::Changed;
    std::string name;              ///< as the file spells it; of several nodes, the first one's
    std::vector<Item> items;       ///< at least one, and several only of nodes
    Pair graphs{kNone, kNone};     ///< top-level; not set for a weight
    std::vector<TensorId> weights; ///< those that came or went with the nodes or the graph
    std::optional<WeightFigures> figures;

    /// The side on which to show it: the second, unless it was removed.
    [[nodiscard]] std::size_t side() const { return kind == Kind::Removed ? kA : kB; }
};

/// Two models, what corresponds in them, and what differs. Immutable.
struct Comparison {
    std::array<std::shared_ptr<const Model>, 2> models;
    /// False if the files are of kinds that have only weights in common. `nodes` then pairs those that hold the same.
    bool structureCompared = true;
    Matching graphs;
    Matching nodes;
    Matching values;
    Matching tensors;
    std::array<std::string, 2> prefixes; ///< of weights' names, which were taken for each other

    std::vector<Difference> differences; ///< graph by graph in the order of the nodes, then the weights
    std::size_t identicalWeights = 0;
    std::size_t unreadWeights = 0;    ///< pairs of one type whose values could not be compared
    std::size_t unreadAttributes = 0; ///< that agree as far as they are known
    std::vector<Str> unparsedParts;   ///< the names of those of `Model::unparsed` that are not equal in both

    /// Whether a difference would have been found anywhere: nothing is unread, and neither model is partial.
    [[nodiscard]] bool complete() const;
    /// Having no differences is not enough.
    [[nodiscard]] bool same() const { return differences.empty() && complete(); }
};

/// Reads all paired weights, in bounded memory. Throws `Error` if a file fails, or `Cancelled`.
[[nodiscard]] Comparison compareModels(std::shared_ptr<const Model> a, std::shared_ptr<const Model> b,
                                       Progress& progress);

} // namespace netlens::compare
