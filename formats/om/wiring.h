#pragma once

#include "core/base/text.h"
#include "core/model/builder.h"

namespace netlens::om {

/// A property of a node: the types as which it reads inputs that were produced with another shape.
constexpr Label kReadsInputsAs = Label::of("Reads its inputs as");

/// A graph that has been read.
struct WiredGraph {
    GraphId id = kNone;
    /// For each of its inputs, the operand of the owner that feeds it, if the file says.
    std::vector<std::optional<std::int64_t>> operands;
};

/// Joins the operators of one graph once all are known, since they need not come in order.
class Wiring {
public:
    /// An operator whose `input` entries are still names. `Data`, constants and `NetOutput` have no node.
    struct Consumer {
        Str name;
        NodeId node = kNone;
        ValueId value = kNone; ///< what an input or a constant became
        bool isNetOutput = false;
        std::vector<Str> operands;   ///< "producer:index", or empty for an unconnected slot
        std::vector<TypeId> readsAs; ///< the types that the operator states for its first operands
        std::vector<Str> runsAfter;
        std::vector<WiredGraph> subgraphs;
        TensorId filterScales = kNone;
    };

    Wiring(GraphId graph, ModelBuilder& builder) : m_graph(graph), m_builder(builder) {}

    /// Sorts an operator's entries into operands and control edges.
    void addEdge(std::string_view entry, Consumer& consumer);
    /// Adds the value "producer:index".
    ValueId addOutput(std::string_view producer, int index, TypeId type);
    void addInput(ValueId value, std::optional<std::int64_t> position, std::optional<std::int64_t> operand);
    /// Adds an output that the graph lists by name. These count only if it has no `NetOutput`.
    void declareOutput(std::string_view entry) { addEdge(entry, m_declaredOutputs); }
    void add(Consumer consumer);

    [[nodiscard]] WiredGraph finish() &&;

private:
    struct Input {
        ValueId value = kNone;
        std::int64_t position = 0;
        std::optional<std::int64_t> operand;
    };

    ValueId valueNamed(Str name);
    void connectOperands(const Consumer& consumer);
    void connectControls(const Consumer& consumer);
    void bindSubgraphs(const Consumer& consumer);
    void addOutputsWithoutNetOutput();
    void outputWhatIsUnread();

    GraphId m_graph;
    ModelBuilder& m_builder;
    std::vector<Consumer> m_consumers;
    Consumer m_declaredOutputs;
    std::vector<Input> m_inputs;
    /// Memory for the two maps, which keeps their entries close together and not scattered among the nodes' attributes.
    std::pmr::monotonic_buffer_resource m_entries;
    std::pmr::unordered_map<std::string_view, ValueId> m_values{&m_entries};
    std::pmr::unordered_map<std::string_view, NodeId> m_nodes{&m_entries};
};

} // namespace netlens::om
