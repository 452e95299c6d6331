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
    std::uint32_t step = kNone; ///< index of the last of the `Computation::steps` that made the view
    Str name;                   ///< its role in the term that reads it, such as "weight"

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
        Quantized,   ///< the node quantizes the values to the range, in steps of `step`
        Narrowed,    ///< the node casts them to an integer type that holds only the range
        NotNegative, ///< they are indices, which the terms combine with those of other axes into one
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
    bool followsSizes = false; ///< whether it depends on the input's sizes, as an output size does
};

/// Why the operands and arguments of a term do not say all that it computes.
struct Doubt {
    enum class Cause : std::uint8_t {
        None,
        // With these causes, two nodes that have the same operator and attributes still compute the same.
        Operator,    ///< no terms express the operator, or this use of it
        Attribute,   ///< the operator's rule did not read an attribute that may matter
        Sizes,       ///< the result's shape is not known
                     // With these they may not.
        Setting,     ///< of a known operator, which no argument of the term holds
        Unspecified, ///< the file does not hold an argument
        Effect,      ///< control flow, a write in place, or random numbers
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
        // A scale and a shift of the result can be folded into these four. Their operands are the input, a weight and a
        // bias.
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
    NodeId node = kNone;                   ///< the stored node that does most of its work
    NodeId batchNorm = kNone;              ///< the batch norm that is folded into its weight and bias
    std::vector<Argument> foldedArguments; ///< of that batch norm
    std::optional<Interval> limits;        ///< the range that its result is quantized to, as real numbers
    double quantizationStep = 0;           ///< with `limits`: the distance between two neighbouring codes
    Approximate inputFactor{1};            ///< of a `Scaling`: its input's factor, which is part of its scale
    Approximate inputOffset{0};            ///< likewise its input's offset, which is part of its bias
    /// Whether an output of the graph depends on it. The others were replaced: they are the insides of patterns, and
    /// layers as they were before something was folded into them.
    bool needed = false;

    [[nodiscard]] bool isLinearOrConvolution() const { return kind == Kind::Linear || kind == Kind::Convolution; }
    /// Whether a scale and a shift of its result can be folded into its weight and bias.
    [[nodiscard]] bool takesScaling() const { return kind >= Kind::Linear && kind <= Kind::Scaling; }
    /// Whether it has two operands whose order does not matter.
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
    /// By value: the operand that it stands for. It may be missing for a value that only holds sizes or is not used.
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

/// The weight and the bias that a term would have if it also scaled and shifted its result, by constants of its shape.
/// Nothing if those cannot be folded into it.
[[nodiscard]] std::optional<std::array<Constant, 2>> weightsWith(const Term& term, const Constant& scale,
                                                                 const Constant& shift);

} // namespace netlens::terms
