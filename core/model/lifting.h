#pragma once

#include "core/model/model.h"

#include <algorithm>
#include <unordered_map>

namespace netlens {

/// What a stored node contributes to its model's meaning.
enum class NodeRole : std::uint8_t {
    Outside,   ///< it lies in another top-level graph
    Frame,     ///< a wrapper that is wired straight through
    Operation, ///< it is a unit's operation, or a part of one
    // These three pass a value on, and are facts about an edge.
    NoOp,
    Layout,
    Quantization, ///< one of a quantize and dequantize pair
    // These three give no edge.
    Constant, ///< it reads only stored tensors and sizes, and so its result is a weight
    Size,
    Unused, ///< dead code, or a check
};

[[nodiscard]] constexpr bool passesValueOn(NodeRole role) {
    return role >= NodeRole::NoOp && role <= NodeRole::Quantization;
}

/// What an operation is called, whatever the format. Neither name is translated.
struct OperationName {
    Str kind;  ///< for programs: "layer_norm"
    Str title; ///< for people: "LayerNorm"; empty if the stored operator's name says more
};

using UnitId = std::uint32_t;

/// What a model's author would draw as one box, with the stored nodes that it stands for.
struct Unit {
    enum class Kind : std::uint8_t {
        Stored,  ///< its first step is one stored node
        Pattern, ///< its first step is spelled out by several
        Part,    ///< one frame's share of a pattern that is split among frames, such as delegates
        // These compute side inputs and checks, not the data that flows through the model.
        Mask,
        Positions,
        MaskAndPositions,
        Bookkeeping, ///< arithmetic on plain numbers, or the hidden nodes of a graph that has no other unit
    };

    struct Operand {
        Str name;
        ValueId value = kNone;
    };

    /// One neutral operation.
    struct Step {
        OperationName name;
        Category category = Category::Other;
        NodeId node = kNone;           ///< the stored node that does its main work
        std::vector<Operand> operands; ///< all operands of a pattern; of other steps only the weights
        Attributes arguments;          ///< a pattern's, such as "epsilon"; a `Part` also has "part" and "parts"
    };

    /// An edge into the unit.
    struct Input {
        ValueId edge = kNone;  ///< the result of another unit, or an input of a graph
        ValueId value = kNone; ///< what the unit reads, after the nodes that pass `edge` on
    };

    Kind kind = Kind::Stored;
    ScopeId scope = kNone;
    /// Never empty. After the operation itself come a normalization and an activation of its result, and what a
    /// compiler fused into it.
    std::vector<Step> steps;
    /// In an order of execution, all in one graph. Besides those of its steps, it holds hidden nodes that are near it.
    IdList nodes;
    SmallVector<Input> inputs; ///< by ascending `edge`

    [[nodiscard]] NodeId mainNode() const { return steps.front().node; }
    /// Whether it computes masks, positions, sizes or checks, and no operation of the model's main flow.
    [[nodiscard]] bool isAuxiliary() const { return kind >= Kind::Mask; }
    /// Null if the edge does not enter the unit.
    [[nodiscard]] const Input* inputOn(ValueId edge) const {
        const Input* found = std::ranges::lower_bound(inputs, edge, {}, &Input::edge);
        return found != inputs.end() && found->edge == edge ? found : nullptr;
    }
};

/// One top-level graph as its author would draw it: a partition of its stored nodes into units. It uses the model's own
/// ids, and so holds for a copy of the model with inferred types too. Made by `lift`, then immutable.
struct Lifting {
    struct ValueUse {
        ValueId edge = kNone;    ///< the value whose edge stands for it; `kNone` for a weight or a size
        ValueId stored = kNone;  ///< of a weight: the largest stored tensor that it is made from
        bool rearranged = false; ///< whether it was reshaped or transposed since the operation that made it
    };

    /// What a quantize and dequantize pair rounds an edge to.
    struct EdgeType {
        DType dtype;                 ///< may be unknown
        std::optional<double> scale; ///< nothing unless it is one known number
        std::optional<double> zeroPoint;
    };

    GraphId graph = kNone;
    std::vector<Unit> units;
    std::vector<NodeRole> roles; ///< by node
    /// By node; `kNone` for a frame that holds units. What lies in a subgraph of one of a unit's hidden nodes has that
    /// unit too.
    std::vector<UnitId> unitOfNode;
    std::vector<ValueUse> values;
    std::unordered_map<ValueId, EdgeType> edgeTypes;
    std::unordered_map<ValueId, Str> edgeNames; ///< "mask", "cos": what the units that read an edge take it for
};

} // namespace netlens
