#pragma once

#include "core/base/progress.h"
#include "formats/pytorch/export/arguments.h"
#include "formats/pytorch/export/module_stacks.h"
#include "formats/pytorch/export/targets.h"
#include "formats/pytorch/operators/write_order.h"

namespace netlens::pytorch {

/// What the graphs of one program share.
struct ProgramState {
    ModelBuilder& builder;
    const Progress& progress;
    Targets targets{builder};
    ModuleStacks modules{builder};
};

/// Reads one graph, and the subgraphs of its nodes.
class GraphReader {
public:
    GraphReader(ProgramState& program, std::string_view name);

    /// Whether that member of a graph grows with the model, and so is best read in batches.
    [[nodiscard]] static bool isLong(std::string_view key);
    /// Reads a member of the graph, or the next batch of one.
    void readPart(std::string_view key, Json content);

    [[nodiscard]] GraphId id() const { return m_id; }
    [[nodiscard]] ValueTable& values() { return m_values; }
    [[nodiscard]] ArgumentReader& arguments() { return m_arguments; }
    /// All inputs or outputs in order, weights too, with `kNone` for a literal.
    [[nodiscard]] const std::vector<ValueId>& inputs() const { return m_inputs; }
    [[nodiscard]] const std::vector<ValueId>& outputs() const { return m_outputs; }

private:
    struct SubgraphInterface {
        std::vector<ValueId> inputs;
        std::vector<ValueId> outputs;
        std::vector<ValueId> writtenInputs;
    };
    void readInputsOrOutputs(Json arguments, ArgumentReader::Mention mention, std::vector<ValueId>& slots);
    void readNode(Json stored);
    std::vector<SubgraphInterface> readInputs(Json inputs, const Target& target, Node& node);
    SubgraphInterface readSubgraph(Json argument, Node& node);
    void readOutputs(Json outputs, const Target& target, Node& node);
    void readMetadata(Json metadata, Node& node);
    void orderAfterWrites(NodeId id, const Target& target, std::span<const SubgraphInterface> subgraphs);
    bool bind(std::span<const ValueId> values, std::span<const ValueId> sources);

    ProgramState& m_program;
    ModelBuilder& m_builder;
    GraphId m_id;
    ValueTable m_values;
    ArgumentReader m_arguments;
    torch::WriteOrder m_writes;
    std::vector<ValueId> m_inputs;
    std::vector<ValueId> m_outputs;
    std::vector<ValueId> m_slots; ///< of the arguments or results being read
};

} // namespace netlens::pytorch
