#pragma once

#include "core/analysis/terms/constant.h"
#include "core/base/progress.h"

#include <algorithm>
#include <cmath>

// What a graph computes, in one form for all the ways in which exporters spell it. A picture may leave out a transpose
// or a factor; this form leaves out nothing. docs/architecture.md has its rules.
namespace netlens::terms {

using TermId = std::uint32_t;

/// `factor * view + offset` of a term's result, or a view of a constant.
struct Operand {
    TermId term = kNone;
    std::shared_ptr<const Elements> elements; ///< instead of a term
    View view;
    Approximate factor{1};
    Approximate offset{0};
    std::uint32_t step = kNone; ///< the last of the `Computation::steps` that made the view
    Str name;                   ///< among its reader's operands

    [[nodiscard]] bool isConstant() const { return elements != nullptr; }
    [[nodiscard]] bool isScaled() const { return !factor.is(1) || !offset.is(0); }
    [[nodiscard]] Constant constant() const { return {elements, view}; }
    [[nodiscard]] const Extents& shape() const { return view.shape; }
};

/// The numbers from `least` to `most`.
struct Interval {
    double least = -HUGE_VAL;
    double most = HUGE_VAL;

    [[nodiscard]] double width() const { return most - least; }
    [[nodiscard]] bool holds(Interval other) const { return least <= other.least && other.most <= most; }
    [[nodiscard]] Interval within(Interval other) const {
        return {std::max(least, other.least), std::min(most, other.most)};
    }
    bool operator==(const Interval&) const = default;
};

/// The terms of a node are right only while the values of an operand lie in a range.
struct Assumption {
    enum class Kind : std::uint8_t {
        Quantized,   ///< the node rounds them to steps in it
        Narrowed,    ///< it casts them to integers that have no more
        NotNegative, ///< they are indices, which the terms add to those of other axes
    };

    Kind kind = Kind::Quantized;
    Operand operand; ///< no constant
    Interval range;
    double step = 0;
    NodeId node = kNone;
};

struct Argument {
    Str name;
    Numbers numbers;
    Str word;                  ///< instead of numbers
    bool followsSizes = false; ///< whether other sizes of the input change it too
};

/// Why the operands and arguments of a term do not say all that it computes.
struct Doubt {
    enum class Cause : std::uint8_t {
        None,
        // With these, two nodes that have the same operator and attributes still compute the same.
        Operator,
        Attribute,
        Sizes,
        // With these they may not.
        Setting, ///< of a known operator, which no argument of the term holds
        Untold,  ///< the file does not hold an argument
        Effect,  ///< control flow, a write or chance
    };

    Cause cause = Cause::None;
    Str name; ///< of the attribute
    NodeId node = kNone;

    explicit operator bool() const { return cause != Cause::None; }
};

/// One operation. Most work on rows, the first axis of their operands and their result, in an order that follows from
/// where the operands' elements lie. That makes a term the same whether its channels come first or last.
struct Term {
    enum class Kind : std::uint8_t {
        Input,
        Opaque,
        Copy, ///< of a view that the next change of layout cannot be composed with
        // These four take in what scales and shifts their result. Their operands are the input, a weight and a bias.
        Linear,
        Convolution,
        Normalization,
        Scaling,
        Product,
        Elementwise,
        Softmax,
        Reduction,
        RunningSum,
        Pooling,
        // These may only move elements.
        Resize,
        Concatenation,
        Lookup,
        Padding,
    };

    Kind kind = Kind::Opaque;
    Function function = Function::Other;
    std::vector<Operand> operands;
    std::vector<Argument> arguments;
    Extents shape;
    Doubt doubt;
    NodeId node = kNone;                   ///< the stored node that is most of it
    NodeId batchNorm = kNone;              ///< the node of one that is folded into its weight and bias
    std::vector<Argument> foldedArguments; ///< of that batch norm
    std::optional<Interval> limits;        ///< of the integers that its result is quantized to, as real numbers
    bool needed = false; ///< by a result. The others are the insides of patterns, and layers before a fold

    [[nodiscard]] bool takesScaling() const { return kind >= Kind::Linear && kind <= Kind::Scaling; }
    [[nodiscard]] bool commutes() const;
};

/// One top-level graph, at one size of its inputs. Immutable.
struct Computation {
    /// A stored change of layout that is more than a reshape.
    struct Step {
        NodeId node = kNone;
        Str name;
        Extents numbers;
        std::uint32_t previous = kNone;
    };

    std::vector<Term> terms; ///< each after its operands
    std::vector<Step> steps;
    /// By value: for the graph's inputs and outputs, and for all in between but sizes.
    std::vector<std::optional<Operand>> values;
    /// By node: the needed term of which it is a part, or `kNone`.
    std::vector<TermId> termOfNode;
    std::vector<Assumption> assumptions;
    std::size_t quantizedValues = 0;
};

/// `inputs` has a fact for each of the graph's inputs, which may be unknown. Reads small constants only. Takes linear
/// time. Throws `Error` if a file fails, or `Cancelled`.
[[nodiscard]] Computation computationOf(const Model& model, GraphId graph, const shapes::Facts& inputs,
                                        Progress& progress);

/// Whether an attribute is None, false, zero or empty, as most are when they are left out.
[[nodiscard]] bool saysNothing(const Datum& datum);

/// The weight and the bias that a term would have if it also scaled and shifted its result, by constants of its shape.
/// Nothing if it cannot take those in.
[[nodiscard]] std::optional<std::array<Constant, 2>> weightsWith(const Term& term, const Constant& scale,
                                                                 const Constant& shift);

} // namespace netlens::terms
