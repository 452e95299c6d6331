#pragma once

#include "formats/tensorflow/nodes.h"

namespace netlens::tensorflow {

/// What all graphs that are read from one GraphDef share.
struct GraphFile {
    const pb::Graph& graph;
    const protobuf::BinaryReader& source;
    ModelBuilder& builder;
    std::unordered_map<std::string_view, const pb::Declaration*> operators; ///< only a MetaGraph declares them

    std::unordered_map<const pb::Node*, TensorId> tensors; ///< of the constants and variables so far
    std::uint64_t hashOfDroppedControlInputs = 0;
};

/// Finds the values that the nodes of one graph or function read and write.
///
/// Constants, variables and placeholders become values, and so do the nodes that only read a constant or a variable.
/// A `NoOp` that orders nothing but those, or that marks the end of a function, is left out.
class Wiring {
public:
    struct Entry {
        enum class Kind : std::uint8_t { Operator, Value, Dropped };

        const pb::Node* stored = nullptr;
        Kind kind = Kind::Operator;
        bool isUsed = false; ///< by a node, as an input or a control input
        std::vector<ValueId> inputs;
        std::vector<ValueId> outputs;
        std::vector<const Entry*> controlInputs;
        /// The index of each output port's first value, for an operator that the file does not declare.
        std::vector<std::pair<std::string_view, std::size_t>> portOffsets;
        NodeId id = kNone; ///< for the caller to fill
    };
    /// A function's arguments, or the tensors that a signature feeds, by name.
    using Given = std::unordered_map<std::string_view, ValueId>;

    /// Adds the placeholders that are not given to the inputs of `graph`.
    Wiring(GraphFile& file, GraphId graph, std::span<const pb::Node* const> nodes, Given given, bool isFunction);

    /// May add a result to a node, so call it before making the nodes.
    [[nodiscard]] ValueId valueOf(std::string_view reference);
    /// The same for a function's result. TensorFlow passes each through an `Identity` of its own, which is left out.
    [[nodiscard]] ValueId valueOfResult(std::string_view reference);
    [[nodiscard]] std::span<Entry> entries() { return m_entries; }

private:
    [[nodiscard]] Entry* find(std::string_view node);
    [[nodiscard]] ValueId findGiven(std::string_view reference) const;
    /// Makes a value of a placeholder, a constant or a variable; does nothing for other nodes.
    void addSource(Entry& entry);
    [[nodiscard]] TensorId tensorOf(const pb::Node& stored);
    /// Whether a `NoOp` waits only for values and for reads of them.
    [[nodiscard]] bool ordersNothing(const pb::Node& noOp);
    /// The constant or variable that a chain of `Identity` and `ReadVariableOp` nodes reads; else `kNone`.
    [[nodiscard]] ValueId weightReadBy(const pb::Node& stored, int depth);
    void connect(Entry& entry);
    [[nodiscard]] std::size_t offsetOfPort(Entry& entry, std::string_view port) const;
    void addOutputs(Entry& entry, std::size_t count);

    GraphFile& m_file;
    ModelBuilder& m_builder;
    GraphId m_graph;
    Given m_given;
    bool m_isFunction;
    std::vector<Entry> m_entries;
    std::unordered_map<std::string_view, Entry*> m_byName;
};

[[nodiscard]] bool isVariable(const pb::Node& node);

} // namespace netlens::tensorflow
