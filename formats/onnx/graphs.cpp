#include "formats/onnx/graphs.h"

#include "core/base/flat_map.h"
#include "core/base/limits.h"
#include "core/model/describe.h"
#include "formats/common/glossary/ports.h"
#include "formats/common/protobuf/fields.h"
#include "formats/onnx/attributes.h"
#include "formats/onnx/catalog.h"
#include "formats/onnx/functions.h"
#include "formats/onnx/manual.h"
#include "formats/onnx/node_notes.h"
#include "formats/onnx/types.h"
#include "formats/onnx/versions.h"

namespace netlens::onnx {
namespace {

template <typename T>
using Repeated = google::protobuf::RepeatedPtrField<T>;

/// A graph or a function's body while it is being read. The names in `values` point into the parsed model.
struct Body {
    GraphId graph = kNone;
    int depth = 0;
    const Body* outer = nullptr; ///< the enclosing graph, whose values it sees too; null for a function
    const FunctionCall* call = nullptr;
    const OperatorSets* sets = nullptr;
    FlatMap<std::string_view, ValueId> values;
};

class GraphReader {
public:
    GraphReader(const pb::Model& model, const protobuf::BinaryReader& source, LoadContext& context,
                ModelBuilder& builder, Origins& origins)
        : m_builder(builder), m_origins(origins), m_progress(context.progress()),
          m_tensors(source, context, builder, origins), m_functions(model, builder), m_notes(builder),
          m_ports(manual(), builder), m_sets(model.opset_import()) {}

    GraphId readGraph(const pb::Graph& stored, std::string_view name, const Body* outer) {
        Body body{.graph = m_builder.addGraph(name), .outer = outer, .sets = &m_sets};
        if (outer != nullptr) {
            body.depth = outer->depth + 1;
            body.call = outer->call;
            body.sets = outer->sets;
        }
        body.values.reserve(stored.node_size() + stored.initializer_size() + stored.input_size());
        for (const pb::Tensor& tensor : stored.initializer())
            body.values[tensor.name()] = m_builder.addWeight(tensor.name(), m_tensors.read(tensor, tensor.name()));
        for (const pb::SparseTensor& tensor : stored.sparse_initializer()) {
            const std::string& weight = tensor.values().name();
            body.values[weight] = m_builder.addWeight(weight, m_tensors.read(tensor, weight));
        }
        for (const pb::ValueInfo& input : stored.input()) {
            const auto [value, added] = body.values.tryEmplace(input.name());
            if (!added) continue;
            value = m_builder.addValue(input.name());
            m_builder.graph(body.graph).inputs.push_back(value);
        }
        readNodes(stored.node(), body);
        for (const pb::ValueInfo& output : stored.output()) addOutput(output.name(), body);
        for (const auto* infos : {&stored.input(), &stored.output(), &stored.value_info()})
            describeValues(*infos, body);
        addNotes(m_builder.graph(body.graph).properties, stored.doc_string(), stored.metadata_props(), m_builder);
        return body.graph;
    }

private:
    GraphId readCall(const FunctionCall& call, std::span<const ValueId> operands, std::span<const ValueId> results,
                     int depth) {
        const pb::Function& function = *call.function;
        const OperatorSets& own = m_functionSets.try_emplace(&function, function.opset_import()).first->second;
        Body body{.graph = m_builder.addGraph(function.name()),
                  .depth = depth,
                  .call = &call,
                  .sets = function.opset_import().empty() ? &m_sets : &own};
        for (int index = 0; index < function.input_size(); ++index) {
            ValueId& input = body.values[function.input(index)];
            input = kNone; // stays so if the caller leaves the operand out
            if (index >= std::ssize(operands) || operands[index] == kNone) continue;
            input = m_builder.addValue(function.input(index));
            m_builder.value(input).boundTo = operands[index];
            m_builder.graph(body.graph).inputs.push_back(input);
        }
        readNodes(function.node(), body);
        for (int index = 0; index < function.output_size(); ++index) {
            const ValueId output = addOutput(function.output(index), body);
            if (index < std::ssize(results) && results[index] != kNone)
                m_builder.value(results[index]).boundTo = output;
        }
        describeValues(function.value_info(), body);
        return body.graph;
    }

    /// All results are named first, since not every writer sorts its nodes.
    void readNodes(const Repeated<pb::Node>& nodes, Body& body) {
        limits::checkNesting(body.depth);
        m_builder.graph(body.graph).operatorSet = body.sets->standardVersion();
        m_builder.reserve(nodes.size(), nodes.size());
        std::vector<ValueId> results;
        for (const pb::Node& node : nodes) {
            for (const std::string& name : node.output()) results.push_back(addResult(name, body));
        }
        std::size_t first = 0;
        for (int index = 0; index < nodes.size(); ++index) {
            if (body.depth == 0) m_progress.report(index, nodes.size());
            m_progress.checkCancelled();
            const auto own = std::span(results).subspan(first, nodes[index].output_size());
            first += own.size();
            if (foldConstant(nodes[index], own, body)) continue;
            readNode(nodes[index], own, body);
            m_origins.nodePositions.push_back(index);
        }
    }

    /// ONNX allows one producer for each name. A second one gets a value of its own, which nothing reads.
    ValueId addResult(const std::string& name, Body& body) {
        if (name.empty()) return kNone;
        const auto [value, added] = body.values.tryEmplace(name);
        if (!added) return m_builder.addValue(fmt::format("{}#{}", name, m_builder.model().values.size()));
        return value = m_builder.addValue(name);
    }

    /// Makes the result of a `Constant` a weight. Returns false if the node is to be shown as a node instead.
    bool foldConstant(const pb::Node& stored, std::span<const ValueId> results, const Body& body) {
        if (stored.op_type() != "Constant" || !inDefaultDomain(stored)) return false;
        if (stored.attribute_size() != 1 || results.size() != 1 || results[0] == kNone) return false;
        if (!stored.attribute(0).name().starts_with("value") && stored.attribute(0).name() != "sparse_value")
            return false;
        const pb::Attribute* content = m_functions.resolve(stored.attribute(0), body.call);
        const TensorId id = content != nullptr ? m_tensors.readConstant(*content, stored.output(0)) : kNone;
        if (id == kNone) return false;
        const Tensor& tensor = m_builder.tensor(id);
        m_builder.value(results[0]).tensor = id;
        m_builder.value(results[0]).type = m_builder.addType({tensor.dtype, shapeOf(tensor.shape)});
        return true;
    }

    void readNode(const pb::Node& stored, std::span<const ValueId> results, Body& body) {
        const std::string op = inDefaultDomain(stored) ? stored.op_type() : stored.domain() + "::" + stored.op_type();
        Node node{.name =
                      m_builder.intern(stored.name().empty() && !results.empty() ? stored.output(0) : stored.name()),
                  .op = m_builder.addOperator(operatorInfo, op, stored.overload(), body.sets->versionOf(stored))};
        m_notes.annotate(node, stored);
        std::vector<ValueId> operands;
        operands.reserve(stored.input_size());
        for (const std::string& name : stored.input()) operands.push_back(valueNamed(name, body));
        m_ports.connect(node, operands, results, m_builder.graph(body.graph).operatorSet);
        readAttributes(stored, node, body);
        if (const std::optional<FunctionCall> call = m_functions.callOf(stored, body.call)) {
            if (node.subgraphs.empty()) node.kind = Node::Kind::Wrapper;
            node.subgraphs.push_back(readCall(*call, operands, results, body.depth + 1));
        } else if (node.subgraphs.size() == 1) {
            bindCarriedValues(op, node, operands);
        }
        if (body.call != nullptr) m_functions.chargeFor(node);
        m_builder.addNode(body.graph, std::move(node));
    }

    void readAttributes(const pb::Node& stored, Node& node, const Body& body) {
        for (const pb::Attribute& attribute : stored.attribute()) {
            const pb::Attribute* content = m_functions.resolve(attribute, body.call);
            if (content == nullptr) continue;
            if (content->has_g()) node.subgraphs.push_back(readGraph(content->g(), attribute.name(), &body));
            for (const pb::Graph& graph : content->graphs())
                node.subgraphs.push_back(readGraph(graph, graph.name(), &body));
            if (content->has_g() || !content->graphs().empty()) {
                // Subgraphs are compared by position, which implies the name only for the standard's own attributes.
                if (attribute.name() != "then_branch" && attribute.name() != "else_branch" &&
                    attribute.name() != "body")
                    m_builder.addUnparsed(Text::tr("the names of subgraphs"), m_builder.intern(attribute.name()));
                continue;
            }
            protobuf::addDatum(node.attributes, attribute.name(),
                               readAttribute(*content, node.name, m_tensors, m_builder), m_builder);
        }
        // Writers sort attributes by name, which puts the else branch first.
        if (node.subgraphs.size() == 2 && m_builder.graph(node.subgraphs[1]).name == "then_branch")
            std::swap(node.subgraphs[0], node.subgraphs[1]);
    }

    /// Binds the state inputs of the body of a `Loop` or `Scan` to the node's operands. Its other inputs, the iteration
    /// number and the slices, equal no operand.
    void bindCarriedValues(std::string_view op, const Node& node, std::span<const ValueId> operands) {
        const std::vector<ValueId>& inputs = m_builder.graph(node.subgraphs[0]).inputs;
        if ((op != "Loop" && op != "Scan") || inputs.size() != operands.size()) return;
        const auto* count = attributeAs<std::int64_t>(node.attributes, "num_scan_inputs");
        const std::int64_t sliced = count != nullptr ? *count : 0;
        for (std::int64_t index = op == "Loop" ? 1 : 0; index < std::ssize(inputs); ++index) {
            if (std::ssize(inputs) - index > sliced) m_builder.value(inputs[index]).boundTo = operands[index];
        }
    }

    /// `kNone` for an omitted operand.
    ValueId valueNamed(const std::string& name, Body& body) {
        if (name.empty()) return kNone;
        for (const Body* each = &body; each != nullptr; each = each->outer) {
            if (const ValueId* found = each->values.find(name)) return *found;
        }
        m_builder.remark(Text::tr("Nothing in the file produces the value {}.", name));
        return body.values[name] = m_builder.addValue(name);
    }

    ValueId addOutput(const std::string& name, Body& body) {
        const ValueId value = valueNamed(name, body);
        if (value != kNone) m_builder.graph(body.graph).outputs.push_back(value);
        return value;
    }

    /// Gives values their types and notes. Of several types for one value, the first that has a shape counts.
    void describeValues(const Repeated<pb::ValueInfo>& infos, const Body& body) {
        for (const pb::ValueInfo& info : infos) {
            const ValueId* found = body.values.find(info.name());
            if (found == nullptr || *found == kNone) continue;
            Value& value = m_builder.value(*found);
            if (info.has_type()) {
                const TypeId type = m_builder.addType(typeOf(info.type(), m_builder));
                if (!m_builder.model().typeOf(*found).shape) {
                    value.type = type;
                } else if (type != value.type) {
                    m_builder.addUnparsed(m_secondTypesLabel,
                                          m_builder.intern(describeType(m_builder.model().types[type])));
                }
            }
            if (value.properties.empty())
                addNotes(value.properties, info.doc_string(), info.metadata_props(), m_builder);
        }
    }

    ModelBuilder& m_builder;
    Origins& m_origins;
    Progress& m_progress;
    TensorReader m_tensors;
    Functions m_functions;
    NodeNotes m_notes;
    glossary::PortNamer m_ports;
    std::string m_secondTypesLabel = Text::tr("types that are stated twice");
    OperatorSets m_sets;
    std::unordered_map<const pb::Function*, OperatorSets> m_functionSets;
};

} // namespace

Origins readGraphs(const pb::Model& model, const protobuf::BinaryReader& source, LoadContext& context,
                   ModelBuilder& builder) {
    Origins origins;
    GraphReader(model, source, context, builder, origins).readGraph(model.graph(), model.graph().name(), nullptr);
    return origins;
}

} // namespace netlens::onnx
