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
        Values,
        Layout, ///< the order in which an operand's elements are read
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

    /// A key for sorting by `figure`, which is one of the above. A NaN on only one side ranks highest, and then an
    /// infinite difference.
    [[nodiscard]] double rank(double figure) const;
};

/// One entry of the report. Connected nodes that were added, were removed or only changed their types are one entry.
struct Difference {
    enum class Subject : std::uint8_t { Graph, Input, Output, Nodes, Weight };
    enum class Kind : std::uint8_t { Added, Removed, Changed, Undecided };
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
    std::string module; ///< if lifted models are compared: the path of its module in the source model
    std::string reason; ///< translated: why it is undecided

    /// The side on which to show it: the second, unless only the first has it.
    [[nodiscard]] std::size_t side() const {
        if (kind == Kind::Removed) return kA;
        if (kind == Kind::Added) return kB;
        const Pair first = items.front().ids;
        return first[kB] == kNone && first[kA] != kNone ? kA : kB;
    }
};

/// Counts of nodes or of weights.
struct Tally {
    std::size_t added = 0;
    std::size_t removed = 0;
    std::size_t changed = 0;
    std::size_t same = 0;

    /// `kind` must not be `Undecided`.
    void count(Difference::Kind kind, std::size_t amount);
};

/// Something that a conversion did, and that leaves the model what it was.
struct Rewrite {
    enum class Kind : std::uint8_t {
        Decomposed,
        Fused,
        BatchNormFolded,
        Precomputed,
        Transposed,
        Cast,
        Quantized,
        Blocked,
        QuantizedActivations,
        Delegated,
    };

    Kind kind = Kind::Decomposed;
    std::size_t count = 0;
    std::optional<double> error; ///< of weights that were rounded: the largest relative norm
};

struct WeightAlignments;

/// What only a comparison of lifted models finds.
struct LiftedFindings {
    std::size_t source = kA; ///< the side that the other is taken to be made from
    Tally operations;
    std::vector<Rewrite> rewrites; ///< in the order of their kinds
    /// The inputs whose sizes a file leaves open, with the sizes at which the models were compared: "x[2,7]".
    std::vector<std::string> chosenInputs;
    std::shared_ptr<const WeightAlignments> alignments; ///< for `alignedWeights`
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
    std::array<std::string, 2> prefixes; ///< left off the front of each side's weight names to pair them

    std::optional<LiftedFindings> lifted;

    std::vector<Difference> differences; ///< graph by graph in the order of the nodes, then the weights
    std::vector<Difference> undecided;   ///< what could be shown neither equal nor different
    std::size_t identicalWeights = 0;
    std::size_t unreadWeights = 0;    ///< pairs of one type whose values could not be compared
    std::size_t unreadAttributes = 0; ///< that agree as far as they are known
    std::vector<Str> unparsedParts;   ///< the names of those of `Model::unparsed` that are not equal in both

    /// The differences, and after them what is undecided.
    [[nodiscard]] std::size_t entryCount() const { return differences.size() + undecided.size(); }
    [[nodiscard]] const Difference& entry(std::size_t index) const {
        return index < differences.size() ? differences[index] : undecided[index - differences.size()];
    }

    /// Whether a difference would have been found anywhere: nothing is unread, and neither model is partial.
    [[nodiscard]] bool complete() const;
    /// Whether the models are known to be the same, for which the comparison must also be complete.
    [[nodiscard]] bool same() const { return differences.empty() && complete(); }
};

/// What of two graphs is compared.
enum class Level : std::uint8_t {
    Automatic, ///< lifted if the formats or the exporters differ
    Stored,    ///< their nodes
    Lifted,    ///< what they compute
};

/// Reads all paired weights, in bounded memory. Throws `Error` if a file fails, or `Cancelled`. A model of the result
/// may be a copy, with the same ids, that has the other's modules and lines of code.
[[nodiscard]] Comparison compareModels(std::shared_ptr<const Model> a, std::shared_ptr<const Model> b,
                                       Progress& progress, Level level = Level::Automatic);

} // namespace netlens::compare
