#include "formats/tflite/graphs.h"

#include "core/base/limits.h"
#include "formats/common/glossary/ports.h"
#include "formats/common/layers/attributes.h"
#include "formats/common/rules/catalog.h"
#include "formats/common/rules/messages.h"
#include "formats/common/rules/signature.h"
#include "formats/common/rules/unique_names.h"
#include "formats/tflite/catalog.h"
#include "formats/tflite/options.h"
#include "formats/tflite/tensors.h"

#include <algorithm>

namespace netlens::tflite {
namespace {

struct Callee {
    std::int64_t index = 0;
    std::string_view role; ///< "then", "body"
};

/// The subgraphs that builtin options name.
std::vector<Callee> calleesIn(const fb::Operator& op, const Attributes& options) {
    std::vector<Callee> callees;
    if (op.options() == nullptr && op.later_options() == nullptr) return callees;
    for (const Attribute& option : options) {
        if (!matchesAnyWord("subgraph *_subgraph_index *_subgraph_indices called_computations", option.name)) continue;
        for (const Datum& index : layers::itemsOf(option.value)) {
            if (const auto* number = index.as<std::int64_t>())
                callees.push_back({*number, option.name.substr(0, option.name.find("_subgraph"))});
        }
    }
    return callees;
}

/// The converter names a result after the operations that it comes from, joined by semicolons.
std::string_view firstName(std::string_view names) {
    return names.substr(0, names.find(';'));
}

/// The values of one copy of a subgraph. Each write makes a new one.
class GraphValues {
public:
    GraphValues(const fb::Subgraph& graph, TensorReader& tensors, ModelBuilder& builder)
        : m_graph(graph), m_tensors(tensors), m_builder(builder),
          m_latest(budgetedItems(graph.tensors()).size(), kNone) {}

    ValueId write(std::int64_t index, bool isModelInput = false) {
        const fb::Tensor& stored = *flat::Items(m_graph.tensors()).at(index);
        m_latest[index] = m_tensors.addValue(stored, takeName(index), isModelInput);
        return m_latest[index];
    }

    ValueId read(std::int64_t index) {
        ValueId& latest = m_latest[flat::checkedIndex(index, m_latest.size())];
        if (latest != kNone) return latest;
        const TensorId tensor = m_tensors.constant(m_graph, index);
        if (tensor == kNone) {
            const ValueId value = write(index);
            if (m_graph.tensors()->Get(index)->is_variable()) m_state.push_back(value);
            return value;
        }
        LoadBudget::spendOnObjects(sizeof(Value));
        latest = m_builder.addWeight(takeName(index), tensor);
        return latest;
    }

    /// An index of -1 is an omitted operand.
    std::vector<ValueId> readAll(const flatbuffers::Vector<std::int32_t>* indices) {
        std::vector<ValueId> values;
        for (const std::int32_t index : budgetedItems(indices)) values.push_back(index == -1 ? kNone : read(index));
        return values;
    }

    /// Warns of an output that nothing wrote. For an operator's input that is no fault, since it may be scratch space.
    std::vector<ValueId> readOutputs() {
        std::vector<ValueId> values;
        for (const std::int32_t index : budgetedItems(m_graph.outputs())) {
            if (index == -1) continue;
            const bool isWritten = latest(index) != kNone;
            const Value& value = m_builder.value(values.emplace_back(read(index)));
            if (!isWritten && value.tensor == kNone && !m_graph.tensors()->Get(index)->is_variable())
                rules::remarkNoProducer(value.name, m_builder);
        }
        return values;
    }

    /// Lists the constants that no operator reads.
    void addUnread() {
        for (std::size_t index = 0; index < m_latest.size(); ++index) {
            if (m_latest[index] == kNone) m_tensors.constant(m_graph, index);
        }
    }

    /// The variables that were read, such as the state of an LSTM.
    [[nodiscard]] const std::vector<ValueId>& state() const { return m_state; }
    [[nodiscard]] ValueId latest(std::size_t index) const { return index < m_latest.size() ? m_latest[index] : kNone; }

private:
    Str takeName(std::int64_t index) {
        return m_names.take(nameOfTensor(*m_graph.tensors()->Get(index), index), m_builder);
    }

    const fb::Subgraph& m_graph;
    TensorReader& m_tensors;
    ModelBuilder& m_builder;
    std::vector<ValueId> m_latest;
    std::vector<ValueId> m_state;
    rules::UniqueNames m_names;
};

class GraphReader {
public:
    GraphReader(const File& file, LoadContext& context, ModelBuilder& builder)
        : m_file(file), m_progress(context.progress()), m_builder(builder), m_tensors(file, context, builder),
          m_ports(manual(), builder), m_subgraphs(file.root().subgraphs()), m_isOpen(m_subgraphs.size()),
          m_isShown(m_subgraphs.size()), m_operators(flat::Items(file.root().operator_codes()).size(), kNone) {}

    Graphs run() {
        std::map<std::size_t, const fb::Signature*> signatures;
        for (const fb::Signature* each : flat::Items(m_file.root().signatures()))
            signatures.emplace(each->subgraph(), each);
        std::map<std::size_t, GraphId> roots;
        const auto addRoot = [&](std::size_t index) {
            const auto signature = signatures.find(index);
            roots[index] = add(index, "", nullptr, signature != signatures.end() ? signature->second : nullptr);
        };
        const std::vector<bool> called = calledSubgraphs();
        for (std::size_t index = 0; index < m_subgraphs.size(); ++index) {
            if (!called[index] || signatures.contains(index)) addRoot(index);
        }
        // Subgraphs that are still not shown only call each other.
        for (std::size_t index = 0; index < m_subgraphs.size(); ++index) {
            if (!m_isShown[index]) addRoot(index);
        }
        return {std::move(roots), m_hasUnknownOptions};
    }

private:
    std::vector<bool> calledSubgraphs() {
        std::vector<bool> called(m_subgraphs.size());
        if (called.size() == 1) return called;
        for (const fb::Subgraph* graph : m_subgraphs) {
            for (const fb::Operator* op : budgetedItems(graph->operators())) {
                if (m_builder.model().operators[operatorOf(*op)].info.category != Category::Control) continue;
                for (const Callee& callee : calleesIn(*op, optionsOf(*op, m_file, m_builder).attributes)) {
                    if (callee.index >= 0 && callee.index < std::ssize(called)) called[callee.index] = true;
                }
            }
        }
        return called;
    }

    OperatorId operatorOf(const fb::Operator& op) {
        const fb::OperatorCode& code = *flat::Items(m_file.root().operator_codes()).at(op.code());
        OperatorId& id = m_operators[op.code()];
        if (id != kNone) return id;
        const std::string name = operatorName(code);
        if (!isDefined(code)) rules::remarkUndefined(name, m_builder);
        id = m_builder.addOperator(operatorInfo, name);
        return id;
    }

    /// Adds a copy of a subgraph. `operands` are the calling node's inputs, of which the last are bound to the
    /// subgraph's; null for a top-level graph.
    GraphId add(std::size_t index, std::string_view role, const std::vector<ValueId>* operands,
                const fb::Signature* signature = nullptr) {
        const fb::Subgraph& stored = *m_subgraphs[index];
        limits::checkNesting(++m_depth);
        m_isOpen[index] = m_isShown[index] = true;
        LoadBudget::spendOnObjects(sizeof(Graph));
        const std::string_view own = flat::text(stored.name());
        std::string name(signature != nullptr ? flat::text(signature->key()) : role);
        if (name.empty()) name = !own.empty() ? own : index == 0 ? "main" : fmt::format("subgraph_{}", index);
        const GraphId graph = m_builder.addGraph(name);
        if (!own.empty() && own != name)
            m_builder.graph(graph).properties.emplace_back(Label::of("Name"), m_builder.intern(own));

        GraphValues values(stored, m_tensors, m_builder);
        const flat::Items inputs = budgetedItems(stored.inputs());
        for (std::size_t place = 0; place < inputs.size(); ++place) {
            const ValueId input = values.write(inputs[place], operands == nullptr);
            m_builder.graph(graph).inputs.push_back(input);
            if (operands != nullptr && operands->size() >= inputs.size())
                m_builder.value(input).boundTo = (*operands)[operands->size() - inputs.size() + place];
        }
        m_builder.reserve(flat::Items(stored.operators()).size(), flat::Items(stored.tensors()).size());
        for (const fb::Operator* op : flat::Items(stored.operators())) addNode(graph, *op, values);
        std::vector<ValueId> outputs = values.readOutputs();
        m_builder.graph(graph).outputs = std::move(outputs);
        values.addUnread();
        if (operands == nullptr || !values.state().empty()) rules::setSignature(graph, values.state(), m_builder);
        if (signature != nullptr) {
            addAliases(m_builder.graph(graph).signature.inputs, signature->inputs(), values);
            addAliases(m_builder.graph(graph).signature.outputs, signature->outputs(), values);
        }
        m_isOpen[index] = false;
        --m_depth;
        return graph;
    }

    /// Gives each entry, as its target, the name by which users pass that input or fetch that output.
    void addAliases(std::vector<SignatureEntry>& entries,
                    const flatbuffers::Vector<flatbuffers::Offset<fb::NamedIndex>>* aliases,
                    const GraphValues& values) {
        std::unordered_map<ValueId, Str> targets;
        for (const fb::NamedIndex* alias : budgetedItems(aliases))
            targets.emplace(values.latest(alias->index()), m_builder.intern(flat::text(alias->name())));
        for (SignatureEntry& entry : entries) {
            entry.target = targets[entry.value];
            if (!entry.target.empty())
                m_builder.value(entry.value).properties.emplace_back(Label::of("Name in the signature"), entry.target);
        }
    }

    void addNode(GraphId graph, const fb::Operator& op, GraphValues& values) {
        m_progress.checkCancelled();
        LoadBudget::spendOnObjects(sizeof(Node));
        Options options = optionsOf(op, m_file, m_builder);
        m_hasUnknownOptions = m_hasUnknownOptions || options.hasUnknown;
        Node node{.op = operatorOf(op), .attributes = std::move(options.attributes)};
        const std::vector<ValueId> inputs = values.readAll(op.inputs());
        // Adding subgraphs may add operators, which would invalidate a reference to this one.
        const Str opName = m_builder.op(node.op).name;
        if (m_builder.op(node.op).info.category == Category::Control)
            addSubgraphs(node, calleesIn(op, node.attributes), inputs);

        std::vector<ValueId> outputs;
        for (const std::int32_t index : budgetedItems(op.outputs()))
            outputs.push_back(index == -1 ? kNone : values.write(index));
        if (matchesAnyWord("STABLEHLO_COMPOSITE CALL", opName)) wireThrough(node, outputs);
        m_ports.connect(node, inputs, outputs);
        // Intermediates hold no data, only the scales of what the operator computes on the way.
        DatumList scales;
        for (const std::int32_t index : budgetedItems(op.intermediates())) {
            const ValueId value = index == -1 ? kNone : values.read(index);
            if (value != kNone && m_builder.value(value).facts)
                scales.emplace_back(m_builder.value(value).facts->asProperties());
        }
        if (!scales.empty()) node.attributes.push_back({"intermediates", std::move(scales)});

        const bool isNamed = !outputs.empty() && outputs[0] != kNone;
        const std::string_view name = isNamed ? firstName(m_builder.value(outputs[0]).name) : std::string_view();
        node.name = m_builder.intern(
            name.empty() ? fmt::format("{}_{}", opName.substr(), m_builder.graph(graph).nodes.size()) : name);
        node.scope = m_builder.scopeOfName(name);
        if (const std::int64_t version = m_file.root().operator_codes()->Get(op.code())->version(); version != 1)
            node.properties.emplace_back(Label::of("Version"), version);
        m_builder.addNode(graph, std::move(node));
    }

    void addSubgraphs(Node& node, const std::vector<Callee>& callees, const std::vector<ValueId>& inputs) {
        for (const auto& [index, role] : callees) {
            if (index < 0 || index >= std::ssize(m_isOpen) || m_isOpen[index]) {
                m_builder.warn(Text::tr("The subgraph {} is not in the file, or is shown elsewhere.", index));
            } else {
                const Str* composite = attributeAs<Str>(node.attributes, "name");
                node.subgraphs.push_back(add(index, composite != nullptr ? *composite : role, &inputs));
            }
        }
    }

    /// Makes a composite or a call a mere frame around its subgraph, whose results become its own.
    void wireThrough(Node& node, const std::vector<ValueId>& outputs) {
        if (node.subgraphs.size() != 1 || std::ranges::count(outputs, kNone) > 0) return;
        const std::vector<ValueId>& results = m_builder.graph(node.subgraphs[0]).outputs;
        if (results.size() != outputs.size()) return;
        node.kind = Node::Kind::Wrapper;
        for (std::size_t index = 0; index < outputs.size(); ++index)
            m_builder.value(outputs[index]).boundTo = results[index];
    }

    const File& m_file;
    Progress& m_progress;
    ModelBuilder& m_builder;
    TensorReader m_tensors;
    glossary::PortNamer m_ports;
    flat::Items<flatbuffers::Offset<fb::Subgraph>> m_subgraphs;
    std::vector<bool> m_isOpen; ///< by subgraph: whether a copy of it is being added
    std::vector<bool> m_isShown;
    std::vector<OperatorId> m_operators; ///< by code
    int m_depth = 0;
    bool m_hasUnknownOptions = false;
};

} // namespace

Graphs readGraphs(const File& file, LoadContext& context, ModelBuilder& builder) {
    return GraphReader(file, context, builder).run();
}

} // namespace netlens::tflite
