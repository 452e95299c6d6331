#include "formats/pytorch/export/graph.h"

#include "core/io/json_datum.h"
#include "core/model/stack_trace.h"
#include "formats/pytorch/export/schema.h"

#include <algorithm>

namespace netlens::pytorch {
namespace {

using Mention = ArgumentReader::Mention;

IdList valuesAmong(std::span<const ValueId> slots) {
    IdList values;
    std::ranges::remove_copy(slots, std::back_inserter(values), kNone);
    return values;
}

/// Arguments in a row that share a name make one list.
void addToPort(std::vector<Port>& ports, Str name, IdList values) {
    if (ports.empty() || ports.back().name != name) {
        ports.push_back({name, std::move(values)});
    } else {
        ports.back().values.append(values);
    }
}

} // namespace

GraphReader::GraphReader(ProgramState& program, std::string_view name)
    : m_program(program), m_builder(program.builder), m_id(m_builder.addGraph(name)), m_values(m_builder),
      m_arguments(m_values, m_builder) {}

bool GraphReader::isLong(std::string_view key) {
    return key == "nodes" || key == "inputs" || key == "outputs" || key == "tensor_values";
}

void GraphReader::readPart(std::string_view key, Json content) {
    if (key == "nodes") {
        for (const Json node : content.items()) readNode(node);
    } else if (key == "inputs") {
        readInputsOrOutputs(content, Mention::Definition, m_inputs);
    } else if (key == "outputs") {
        readInputsOrOutputs(content, Mention::Use, m_outputs);
    } else if (key == "tensor_values") {
        m_values.readTensorTypes(content);
    } else if (key == "sym_int_values") {
        m_values.readSymbols(content, "SymInt");
    } else if (key == "sym_bool_values") {
        m_values.readSymbols(content, "SymBool");
    } else if (key == "sym_float_values") {
        m_values.readSymbols(content, "SymFloat");
    } else if (key == "custom_obj_values") {
        m_values.readObjectTypes(content);
    } else if (key != "is_single_tensor_return") {
        noteUnknownMember({key, content}, m_builder);
    }
}

/// A literal among a graph's inputs or outputs has no value in the model, and only the signatures of recent top-level
/// graphs repeat it, so it is kept as an unparsed part for comparisons.
void GraphReader::readInputsOrOutputs(Json arguments, Mention mention, std::vector<ValueId>& slots) {
    for (const Json argument : arguments.items()) {
        const std::size_t first = slots.size();
        Datum literal = m_arguments.read(unionMemberOf(argument), mention, slots);
        if (slots.size() == first || slots.back() == kNone)
            m_builder.addUnparsed(Text::tr("constant inputs and outputs"),
                                  DatumList{static_cast<std::int64_t>(first), std::move(literal)});
    }
}

void GraphReader::readNode(Json stored) {
    m_program.progress.checkCancelled();
    noteUnknownMembers(stored, {"target", "inputs", "outputs", "metadata", "name", "is_hop_single_tensor_return"},
                       m_builder);
    const Target& target = m_program.targets.find(stored["target"].string());
    Node node{.op = target.op};
    readMetadata(stored["metadata"], node);

    const std::vector<SubgraphInterface> subgraphs = readInputs(stored["inputs"], target, node);
    bool isRegion = target.isRegion && subgraphs.size() == 1;
    for (const SubgraphInterface& subgraph : subgraphs) isRegion &= bind(subgraph.inputs, m_slots);
    readOutputs(stored["outputs"], target, node);
    if (isRegion && bind(m_slots, subgraphs.front().outputs)) node.kind = Node::Kind::Wrapper;

    // Only recent files name a node apart from its result.
    node.name = m_builder.intern(stored["name"].string());
    if (node.name.empty() && !node.outputs.empty()) node.name = m_builder.value(node.outputs[0].values[0]).name;
    orderAfterWrites(m_builder.addNode(m_id, std::move(node)), target, subgraphs);
}

void GraphReader::orderAfterWrites(NodeId id, const Target& target, std::span<const SubgraphInterface> subgraphs) {
    Node& node = m_builder.node(id);
    for (const Port& port : node.inputs) {
        for (const ValueId value : port.values) m_writes.addWriterOf(value, node.controlInputs);
    }
    const Port* aliased = target.isView && !node.inputs.empty() ? node.inputs.data() : nullptr;
    for (const Port& port : node.inputs) {
        if (std::ranges::find(target.writtenArguments, port.name) == target.writtenArguments.end()) continue;
        for (const ValueId value : port.values) m_writes.noteWrite(value, id);
        if (target.writtenArguments.size() == 1 && port.values.size() == 1) aliased = &port;
    }
    for (const SubgraphInterface& subgraph : subgraphs) {
        for (const ValueId input : subgraph.writtenInputs) {
            if (const ValueId operand = m_builder.value(input).boundTo; operand != kNone)
                m_writes.noteWrite(operand, id);
        }
    }
    if (aliased == nullptr) return;
    for (const Port& port : node.outputs) {
        for (const ValueId result : port.values) m_writes.noteAlias(result, aliased->values.front(), id);
    }
}

/// Leaves in `m_slots` what follows the last subgraph: the operands.
std::vector<GraphReader::SubgraphInterface> GraphReader::readInputs(Json inputs, const Target& target, Node& node) {
    std::vector<SubgraphInterface> subgraphs;
    m_slots.clear();
    std::size_t position = 0;
    for (const Json input : inputs.items()) {
        const std::size_t index = position++;
        const JsonMember choice = unionMemberOf(input["arg"]);
        if (choice.key == "as_graph") {
            subgraphs.push_back(readSubgraph(choice.value, node));
            m_slots.clear();
            continue;
        }
        const std::string_view given = input["name"].string();
        Str name = given.empty() ? target.argumentName(index) : m_builder.intern(given);
        const std::size_t first = m_slots.size();
        Datum literal = m_arguments.read(choice, Mention::Use, m_slots);
        IdList values = valuesAmong(std::span(m_slots).subspan(first));
        // A list of both values and numbers is also an attribute, which shows where each stands.
        const bool hasLiterals = values.empty() || values.size() < m_slots.size() - first;
        if (!values.empty()) addToPort(node.inputs, name, std::move(values));
        if (!hasLiterals) continue;
        if (given.empty() && index + 1 >= target.argumentNames.size())
            name = m_builder.intern(fmt::format("arg{}", index));
        node.attributes.push_back({name, std::move(literal)});
    }
    return subgraphs;
}

GraphReader::SubgraphInterface GraphReader::readSubgraph(Json argument, Node& node) {
    GraphReader inner(m_program, argument["name"].string());
    for (const auto [key, content] : argument["graph"].members()) inner.readPart(key, content);
    Graph& graph = m_builder.graph(inner.id());
    graph.inputs = valuesAmong(inner.inputs()).toVector();
    graph.outputs = valuesAmong(inner.outputs()).toVector();
    node.subgraphs.push_back(inner.id());
    SubgraphInterface subgraph{inner.inputs(), inner.outputs()};
    for (const ValueId input : graph.inputs) {
        std::vector<NodeId> writers;
        inner.m_writes.addWriterOf(input, writers);
        if (!writers.empty()) subgraph.writtenInputs.push_back(input);
    }
    return subgraph;
}

/// Leaves the results in `m_slots`.
void GraphReader::readOutputs(Json outputs, const Target& target, Node& node) {
    m_slots.clear();
    std::size_t index = 0;
    for (const Json output : outputs.items()) {
        const std::size_t first = m_slots.size();
        m_arguments.read(unionMemberOf(output), Mention::Definition, m_slots);
        IdList values = valuesAmong(std::span(m_slots).subspan(first));
        if (!values.empty()) addToPort(node.outputs, target.resultName(index), std::move(values));
        ++index;
    }
}

void GraphReader::readMetadata(Json metadata, Node& node) {
    for (const auto [key, content] : metadata.members()) {
        if (key == "nn_module_stack") {
            node.scope = m_program.modules.scopeOf(content.string());
        } else if (key != "stack_trace") {
            (key == "custom" ? node.properties : node.internals)
                .push_back({m_builder.intern(key), datumOf(content, m_builder)});
        } else if (const std::string_view trace = content.string(); !trace.empty() && !trace.starts_with("NoneType")) {
            node.properties.push_back({kStackTrace, m_builder.intern(trace)});
        }
    }
}

/// Binds each of `values` to the source at its position. If the counts differ it binds none, and returns whether there
/// was no value to bind.
bool GraphReader::bind(std::span<const ValueId> values, std::span<const ValueId> sources) {
    // A region with no results is written as giving one None.
    if (values.size() != sources.size()) return valuesAmong(values).empty();
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (values[index] != kNone) m_builder.value(values[index]).boundTo = sources[index];
    }
    return true;
}

} // namespace netlens::pytorch
