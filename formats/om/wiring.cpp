#include "formats/om/wiring.h"

#include "core/base/words.h"
#include "core/model/describe.h"
#include "formats/common/protobuf/fields.h"
#include "formats/om/weights.h"

namespace netlens::om {

void Wiring::addEdge(std::string_view entry, Consumer& consumer) {
    constexpr std::string_view kControl = ":-1";
    if (entry.ends_with(kControl)) {
        consumer.runsAfter.push_back(m_builder.intern(entry.substr(0, entry.size() - kControl.size())));
    } else if (entry.empty() || entry.find(':') != std::string_view::npos) {
        consumer.operands.push_back(m_builder.intern(entry));
    } else {
        consumer.operands.push_back(m_builder.intern(fmt::format("{}:0", entry)));
    }
}

ValueId Wiring::addOutput(std::string_view producer, int index, TypeId type) {
    const ValueId value = m_builder.addValue(fmt::format("{}:{}", producer, index), type);
    m_values.emplace(m_builder.value(value).name, value);
    return value;
}

void Wiring::addInput(ValueId value, std::optional<std::int64_t> position, std::optional<std::int64_t> operand) {
    m_inputs.push_back({value, position.value_or(operand.value_or(std::ssize(m_inputs))), operand});
}

void Wiring::add(Consumer consumer) {
    m_nodes.emplace(consumer.name, consumer.node);
    m_consumers.push_back(std::move(consumer));
}

WiredGraph Wiring::finish() && {
    for (const Consumer& consumer : m_consumers) {
        connectOperands(consumer);
        connectControls(consumer);
    }
    for (const Consumer& consumer : m_consumers) bindSubgraphs(consumer);
    if (std::ranges::none_of(m_consumers, &Consumer::isNetOutput)) addOutputsWithoutNetOutput();
    WiredGraph wired{m_graph};
    std::ranges::stable_sort(m_inputs, {}, &Input::position);
    for (const Input& input : m_inputs) {
        m_builder.graph(m_graph).inputs.push_back(input.value);
        wired.operands.push_back(input.operand);
    }
    return wired;
}

/// An output without a descriptor comes into being when something reads it.
ValueId Wiring::valueNamed(Str name) {
    const auto [entry, added] = m_values.try_emplace(name);
    if (!added) return entry->second;
    entry->second = m_builder.addValue(name);
    const std::size_t colon = name.rfind(':');
    const auto producer = m_nodes.find(name.substr(0, colon));
    if (producer == m_nodes.end() || producer->second == kNone) {
        m_builder.remark(Text::tr("Nothing in the file produces the value {}.", std::string_view(name)));
    } else {
        const Str port = m_builder.intern(fmt::format("output{}", name.substr(colon + 1)));
        m_builder.node(producer->second).outputs.push_back({port, {entry->second}});
    }
    return entry->second;
}

void Wiring::connectOperands(const Consumer& consumer) {
    if (consumer.value != kNone) return;
    Attributes reinterpreted;
    for (std::size_t slot = 0; slot < consumer.operands.size(); ++slot) {
        if (consumer.operands[slot].empty()) continue;
        const ValueId value = valueNamed(consumer.operands[slot]);
        if (consumer.isNetOutput) {
            m_builder.graph(m_graph).outputs.push_back(value);
            continue;
        }
        Port& port = m_builder.node(consumer.node).inputs[slot];
        port.values.push_back(value);
        if (slot == 1) applyFilterScales(consumer.filterScales, m_builder.value(value).tensor, m_builder);
        if (slot >= consumer.readsAs.size() || m_builder.value(value).tensor != kNone) continue;
        // The compiler drops reshapes, which leaves the two ends of an edge with different shapes.
        const Type& view = m_builder.model().types[consumer.readsAs[slot]];
        if (view.shape && !view.shape->empty() && view.shape != m_builder.model().typeOf(value).shape)
            protobuf::addText(reinterpreted, port.name, describeType(view), m_builder);
    }
    if (!reinterpreted.empty())
        m_builder.node(consumer.node).properties.emplace_back(kReadsInputsAs, std::move(reinterpreted));
}

/// A control edge with an end that is not a node cannot be drawn, so it is listed.
void Wiring::connectControls(const Consumer& consumer) {
    std::vector<Str> undrawn;
    for (const Str name : consumer.runsAfter) {
        const auto source = m_nodes.find(name);
        if (consumer.node != kNone && source != m_nodes.end() && source->second != kNone) {
            m_builder.node(consumer.node).controlInputs.push_back(source->second);
        } else {
            undrawn.push_back(name);
        }
    }
    if (undrawn.empty()) return;
    Attributes& properties = consumer.node != kNone    ? m_builder.node(consumer.node).properties
                             : consumer.value != kNone ? m_builder.value(consumer.value).properties
                                                       : m_builder.graph(m_graph).properties;
    properties.emplace_back(Label::of("Runs after"), DatumList(undrawn.begin(), undrawn.end()));
}

void Wiring::bindSubgraphs(const Consumer& consumer) {
    if (consumer.subgraphs.empty()) return;
    const Node& node = m_builder.node(consumer.node);
    // The first operand of an `If` or a `Case` picks the subgraph, and is not passed to it.
    const bool branches =
        matchesAnyWord("If Case StatelessIf StatelessCase", m_builder.model().operatorOf(node).name, Spelling::Loose);
    for (const WiredGraph& subgraph : consumer.subgraphs) {
        const Graph& graph = m_builder.graph(subgraph.id);
        for (std::int64_t index = 0; index < std::ssize(graph.inputs); ++index) {
            const std::int64_t slot = subgraph.operands[index].value_or(index + (branches ? 1 : 0));
            if (slot >= 0 && slot < std::ssize(node.inputs) && !node.inputs[slot].values.empty())
                m_builder.value(graph.inputs[index]).boundTo = node.inputs[slot].values[0];
        }
        if (node.kind != Node::Kind::Wrapper) continue;
        for (std::size_t index = 0; index < std::min(graph.outputs.size(), node.outputs.size()); ++index)
            m_builder.value(node.outputs[index].values[0]).boundTo = graph.outputs[index];
    }
}

void Wiring::addOutputsWithoutNetOutput() {
    // HiAI lists each output twice.
    std::unordered_set<std::string_view> seen;
    for (const Str name : m_declaredOutputs.operands) {
        const bool isInGraph = m_nodes.contains(name.substr(0, name.rfind(':')));
        if (!isInGraph || !seen.insert(name).second) continue;
        const ValueId value = valueNamed(name);
        m_builder.graph(m_graph).outputs.push_back(value);
    }
    if (seen.empty()) outputWhatIsUnread();
}

void Wiring::outputWhatIsUnread() {
    std::unordered_set<std::string_view> read;
    for (const Consumer& consumer : m_consumers) read.insert(consumer.operands.begin(), consumer.operands.end());
    Graph& graph = m_builder.graph(m_graph);
    for (const NodeId node : graph.nodes) {
        for (const Port& port : m_builder.node(node).outputs) {
            if (!read.contains(m_builder.value(port.values[0]).name)) graph.outputs.push_back(port.values[0]);
        }
    }
}

} // namespace netlens::om
