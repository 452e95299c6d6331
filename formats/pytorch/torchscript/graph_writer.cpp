#include "formats/pytorch/torchscript/graph_writer.h"

#include "core/model/describe.h"
#include "formats/pytorch/operators/catalog.h"
#include "formats/pytorch/operators/names.h"
#include "formats/pytorch/torchscript/datum.h"
#include "formats/pytorch/torchscript/syntax/types.h"
#include "formats/pytorch/torchscript/write_order.h"

#include <algorithm>

namespace netlens::torchscript {
namespace {

/// The catalog for overloads that work on plain numbers, and for branches that only check or compute such.
OperatorInfo bookkeepingInfo(std::string_view name, std::int64_t version) {
    OperatorInfo info = torch::operatorInfo(name, version);
    info.category = Category::Bookkeeping;
    return info;
}

/// The name of its variable, or else one after where it comes from.
std::string_view nameOf(const ProxyFacts& facts, ProxyId proxy) {
    const Step* producer = facts.producer;
    if (!facts.name.empty() || producer == nullptr) return facts.name;
    if (proxy == producer->counter) return "iteration";
    if (facts.merge == kNone) return torch::operatorStem(producer->op);
    return proxy == producer->merges[facts.merge].input ? "carried" : "result";
}

class GraphWriter {
public:
    GraphWriter(Recorder& recorder, Scopes& scopes, StackTraces& stackTraces)
        : m_recorder(recorder), m_builder(recorder.builder()), m_scopes(scopes), m_stackTraces(stackTraces) {}

    GraphId write(const MethodDraft& draft) {
        const GraphId graph = m_builder.addGraph(draft.name);
        for (const ProxyId input : draft.inputs) m_builder.graph(graph).inputs.push_back(valueOfProxy(input));
        writeSteps(draft.block, graph);
        for (const Term& output : draft.outputs) m_builder.graph(graph).outputs.push_back(valueOf(output));
        return graph;
    }

private:
    void writeSteps(const Block& block, GraphId graph) {
        WriteOrder order;
        for (const Step* step : block.steps) {
            if (!step->live) continue;
            Node node = nodeOf(*step);
            node.controlInputs = order.writersBefore(*step);
            order.note(*step, m_builder.addNode(graph, std::move(node)));
        }
    }

    Node nodeOf(const Step& step) {
        Node node{.scope = m_scopes.scopeOf(step)};
        for (const Operand& operand : step.operands) addOperand(operand, node);
        for (const ProxyId result : step.results) addResult(result, node);
        if (!step.blocks.empty()) addBlocks(step, node);

        const bool plain = step.effect != Step::Effect::Computes && !givesTensors(step);
        const std::string_view overload = plain && !step.blocks.empty() ? "plain" : step.overload;
        node.op = m_builder.addOperator(plain ? bookkeepingInfo : torch::operatorInfo, step.op, overload,
                                        plain ? 0 : torch::operatorVersion(step.op, m_recorder.formatVersion()));
        node.name = node.outputs.empty() ? uniqueName(shortOperatorName(step.op))
                                         : m_builder.value(node.outputs.front().values.front()).name;
        if (step.statement != nullptr && step.statement->line != 0) node.properties = sourceOf(*step.statement);
        if (const Str trace = m_stackTraces.stackTraceAt(step.position); !trace.empty())
            node.properties.emplace_back(kStackTrace, trace);
        if (step.statement != nullptr && step.statement->debugHandle >= 0)
            node.internals.push_back({"debug_handle", step.statement->debugHandle});
        if (step.standsForCode) {
            m_builder.warn(step.warning);
        } else if (!step.warning.empty()) {
            m_builder.remark(step.warning);
        }
        return node;
    }

    bool givesTensors(const Step& step) {
        const auto isTensor = [&](ProxyId proxy) { return mayHoldTensor(m_recorder.facts(proxy).type); };
        return std::ranges::any_of(step.results, isTensor) || std::ranges::any_of(step.merges, [&](const Merge& merge) {
                   return merge.live && isTensor(merge.output);
               });
    }

    /// Values make a port and constants an attribute. A mixed or nested list makes both, the attribute naming its
    /// values.
    void addOperand(const Operand& operand, Node& node) {
        if (operand.term.isNone() && operand.defaultsToNone) return;
        Port port{m_builder.intern(operand.name)};
        bool hasConstants = false;
        forEachLeaf(operand.term, [&](const Term& leaf) {
            if (isLiteral(leaf))
                hasConstants = true;
            else
                port.values.push_back(valueOf(leaf));
        });
        const bool nested = operand.term.sequence() != nullptr && operand.term.sequence()->depth > 1;
        if (hasConstants || nested || port.values.empty()) {
            const auto* number = operand.term.as<std::int64_t>();
            const Str enumerator = number != nullptr ? torch::enumeratorName(operand.type, *number) : Str();
            const auto nameOfValue = [&](const Term& leaf) { return Datum(m_builder.value(valueOf(leaf)).name); };
            node.attributes.push_back(
                {port.name, enumerator.empty() ? datumOf(operand.term, m_builder, nameOfValue) : enumerator});
        }
        if (!port.values.empty()) node.inputs.push_back(std::move(port));
    }

    void addResult(ProxyId proxy, Node& node) {
        const ProxyFacts& facts = m_recorder.facts(proxy);
        const Str port = facts.port.empty() ? "output" : m_builder.intern(facts.port);
        if (node.outputs.empty() || node.outputs.back().name != port) node.outputs.push_back({port});
        if (facts.pieces.empty()) node.outputs.back().values.push_back(valueOfProxy(proxy));
        for (const ProxyId piece : facts.pieces) node.outputs.back().values.push_back(valueOfProxy(piece));
    }

    void addBlocks(const Step& step, Node& node) {
        const bool isLoop = step.counter != kNone;
        for (std::size_t index = 0; index < step.blocks.size(); ++index) {
            const std::string_view armName = index == 0 ? "then" : "else";
            const GraphId graph = m_builder.addGraph(isLoop ? "body" : armName);
            node.subgraphs.push_back(graph);
            if (isLoop) addLoopInputs(step, graph, node);
            writeSteps(step.blocks[index], graph);
            std::vector<ValueId> outputs;
            if (!step.nextCondition.is<Unset>()) outputs.push_back(valueOf(step.nextCondition));
            for (const Merge& merge : step.merges)
                if (merge.live) outputs.push_back(valueOf(merge.results[index]));
            m_builder.graph(graph).outputs = std::move(outputs);
        }
        for (const Merge& merge : step.merges)
            if (merge.live) addResult(merge.output, node);
    }

    void addLoopInputs(const Step& loop, GraphId body, Node& node) {
        std::vector<ValueId> inputs{valueOfProxy(loop.counter)};
        Port initial{"initial"};
        for (const Merge& merge : loop.merges) {
            if (!merge.live) continue;
            initial.values.push_back(valueOf(merge.initial));
            inputs.push_back(valueOfProxy(merge.input));
            m_builder.value(inputs.back()).boundTo = initial.values.back();
        }
        m_builder.graph(body).inputs = std::move(inputs);
        if (!initial.values.empty()) node.inputs.push_back(std::move(initial));
    }

    Attributes sourceOf(const Statement& statement) {
        constexpr std::size_t kLongestLine = 400;
        return {{Label::of("Code"), m_builder.intern(statement.text.substr(0, kLongestLine))},
                {Label::of("Source"),
                 m_builder.intern(std::string(statement.file) + ":" + std::to_string(statement.line))}};
    }

    ValueId valueOf(const Term& term) {
        if (const auto* proxy = term.as<Proxy>()) return valueOfProxy(proxy->id);
        if (const auto* weight = term.as<Weight>()) {
            const auto [entry, added] = m_weights.try_emplace(weight->id);
            if (added) entry->second = m_builder.addWeight(uniqueName(m_builder.tensor(weight->id).name), weight->id);
            return entry->second;
        }
        // A constant that a block gives, or a loop starts from.
        constexpr std::size_t kLongestName = 24;
        Datum datum = datumOf(term, m_builder);
        const ValueId value = m_builder.addValue(uniqueName(describeDatum(m_builder.model(), datum, kLongestName)),
                                                 typeIdOf(m_recorder.typeOf(term)));
        m_builder.value(value).setFacts({.literal = std::move(datum)});
        return value;
    }

    ValueId valueOfProxy(ProxyId proxy) {
        ProxyFacts& facts = m_recorder.facts(proxy);
        if (facts.value == kNone)
            facts.value = m_builder.addValue(uniqueName(nameOf(facts, proxy)), typeIdOf(facts.type));
        return facts.value;
    }

    TypeId typeIdOf(std::string_view type) {
        if (type.empty() || type == "Tensor") return kNone;
        return m_builder.addType({.other = m_builder.intern(type)});
    }

    Str uniqueName(std::string_view wanted) {
        const Str base = wanted.empty() ? "value" : m_builder.intern(wanted);
        Str name = base;
        while (!m_nameCounts.try_emplace(name, 0).second)
            name = m_builder.intern(std::string(base) + "." + std::to_string(++m_nameCounts[base]));
        return name;
    }

    Recorder& m_recorder;
    ModelBuilder& m_builder;
    Scopes& m_scopes;
    StackTraces& m_stackTraces;
    std::unordered_map<TensorId, ValueId> m_weights;
    std::unordered_map<std::string_view, std::uint32_t> m_nameCounts;
};

} // namespace

GraphId writeGraph(const MethodDraft& draft, Recorder& recorder, Scopes& scopes, StackTraces& stackTraces) {
    return GraphWriter(recorder, scopes, stackTraces).write(draft);
}

} // namespace netlens::torchscript
