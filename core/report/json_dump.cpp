#include "core/analysis/shapes/losses.h"
#include "core/report/cost_report.h"
#include "core/report/deployment_report.h"
#include "core/report/profile_report.h"
#include "core/report/report.h"
#include "core/report/weights_report.h"

#include <array>

namespace netlens {
namespace {

class JsonDump {
public:
    JsonDump(const Report& report, const TextSink& sink)
        : m_report(report), m_model(report.model), m_json(sink), m_listedIn(m_model.values.size(), kNone) {}

    void write() {
        m_json.object([&] { modelMembers(); }, kLinePerItem);
    }

private:
    void modelMembers() {
        m_json.key("format").string(m_model.format);
        m_json.optionalString("description", m_model.description);
        m_json.optionalString("notice", m_model.notice);
        const auto section = [&](const Section& each) {
            m_json.key("title").string(each.title);
            record("properties", each.properties);
        };
        m_json.key("sections").arrayOfObjects(m_model.sections, section, kLinePerItem);
        const auto choice = [&](const Choice& each) { choiceMembers(each); };
        if (!m_model.choices.empty()) m_json.key("choices").arrayOfObjects(m_model.choices, choice, kLinePerItem);
        graphs(m_model.roots);
        const auto tensor = [&](TensorId id) { tensorMembers(id); };
        m_json.key("tensors").arrayOfObjects(listedTensors(m_model), tensor, kLinePerItem);
        writeWeightsMembers(m_json, m_report);
        if (m_report.costs != nullptr) writeModelCost(m_json, m_model, *m_report.costs);
        if (m_report.profile != nullptr) writeProfile(m_json, *m_report.profile, m_model);
        const auto loss = [&](const ShapeLoss& each) { lossMembers(each); };
        if (!m_model.shapeLosses.empty())
            m_json.key("shape_losses").arrayOfObjects(m_model.shapeLosses, loss, kLinePerItem);
        const auto warning = [&](const std::string& text) { m_json.string(text); };
        m_json.key("warnings").arrayOf(m_report.warnings(), warning, kLinePerItem);
    }

    void lossMembers(const ShapeLoss& loss) {
        const Value& value = m_model.values[loss.value];
        m_json.key("value").string(value.name);
        if (value.producer != kNone) {
            m_json.key("node").string(m_model.nodes[value.producer].name);
            m_json.key("op").string(m_model.operatorOf(m_model.nodes[value.producer]).name);
        }
        m_json.key("cause").string(keyOfCause(loss.cause));
    }

    void choiceMembers(const Choice& choice) {
        m_json.key("label").string(choice.label);
        m_json.key("files").arrayOf(choice.files, [&](Str name) { m_json.string(name); });
        m_json.optionalString("picked", choice.picked);
    }

    void graphs(const std::vector<GraphId>& ids) {
        const auto graph = [&](GraphId id) { m_json.object([&] { graphMembers(id); }, kLinePerItem); };
        m_json.key("graphs").arrayOf(ids, graph, kLinePerItem);
    }

    void graphMembers(GraphId id) {
        const Graph& graph = m_model.graphs[id];
        m_json.key("name").string(graph.name);
        valueNames("inputs", graph.inputs);
        valueNames("outputs", graph.outputs);
        const auto signature = [&] {
            const auto entry = [&](const SignatureEntry& each) { entryMembers(each); };
            m_json.key("inputs").arrayOfObjects(graph.signature.inputs, entry, kLinePerItem);
            m_json.key("outputs").arrayOfObjects(graph.signature.outputs, entry, kLinePerItem);
        };
        m_json.key("signature").object(signature, kLinePerItem);
        optionalRecord("attributes", graph.attributes);
        optionalRecord("properties", graph.properties);
        m_json.key("values").object([&] { valuesOf(id); }, kLinePerItem);
        const auto node = [&](NodeId each) { nodeMembers(each); };
        m_json.key("nodes").arrayOfObjects(graph.nodes, node, kLinePerItem);
        if (!graph.memoryPlan.arenas.empty())
            m_json.key("memory_plan").object([&] { planMembers(graph.memoryPlan); }, kLinePerItem);
        if (m_report.costs != nullptr && isSummarized(m_model, id)) writeDeployment(m_json.key("summary"), m_model, id);
    }

    void entryMembers(const SignatureEntry& entry) {
        m_json.key("kind").string(entry.kind);
        m_json.optionalString("name", entry.name);
        m_json.optionalString("target", entry.target);
        if (entry.persistent) m_json.key("persistent").boolean(*entry.persistent);
        if (entry.constant) datum("value", *entry.constant);
        if (entry.defaultValue) datum("default", *entry.defaultValue);
    }

    void valuesOf(GraphId id) {
        const auto list = [&](ValueId value) {
            if (value == kNone || m_listedIn[value] == id) return;
            m_listedIn[value] = id;
            m_json.key(m_model.values[value].name).object([&] { valueMembers(value); });
        };
        const Graph& graph = m_model.graphs[id];
        for (const SignatureEntry& entry : graph.signature.inputs) list(entry.value);
        for (const ValueId value : graph.inputs) list(value);
        for (const NodeId node : graph.nodes) {
            for (const auto side : {&Node::inputs, &Node::outputs}) {
                for (const Port& port : m_model.nodes[node].*side) {
                    for (const ValueId value : port.values) list(value);
                }
            }
        }
        for (const ValueId value : graph.outputs) list(value);
        for (const SignatureEntry& entry : graph.signature.outputs) list(entry.value);
    }

    void valueMembers(ValueId id) {
        const Value& value = m_model.values[id];
        const Type& type = m_model.typeOf(id);
        m_json.optionalString("dtype", type.dtype.name);
        if (type.shape) m_json.key("shape").arrayOf(*type.shape, [&](const Dim& dim) { dimension(dim); });
        m_json.optionalString("layout", type.layout);
        m_json.optionalString("type", type.other);
        if (type.inferred) m_json.key("inferred").boolean(true);
        if (value.tensor != kNone) m_json.key("tensor").string(m_model.tensors[value.tensor].name);
        if (value.boundTo != kNone) m_json.key("bound_to").string(m_model.values[value.boundTo].name);
        if (value.facts) return optionalRecord("properties", value.shownProperties());
        optionalRecord("properties", value.properties);
    }

    void dimension(const Dim& dim) {
        if (!dim.symbol.empty()) return m_json.string(dim.symbol);
        m_json.number(dim.size);
    }

    void nodeMembers(NodeId self) {
        const Node& node = m_model.nodes[self];
        m_json.key("name").string(node.name);
        m_json.key("op").string(m_model.operatorOf(node).name);
        m_json.optionalString("overload", m_model.operatorOf(node).overload);
        if (const std::int64_t version = m_model.operatorOf(node).version; version != 0)
            m_json.key("version").number(version);
        m_json.key("group").string(node.scope == kNone ? Str() : m_model.scopes[node.scope].path);
        m_json.optionalString("backend", node.backend);
        ports("inputs", node.inputs);
        ports("outputs", node.outputs);
        if (node.edgesGuessed) m_json.key("edges_guessed").boolean(true);
        if (!node.controlInputs.empty()) {
            m_json.key("control_inputs").arrayOf(node.controlInputs, [&](NodeId id) {
                m_json.string(m_model.nodes[id].name);
            });
        }
        record("attributes", node.attributes);
        optionalRecord("properties", node.properties);
        optionalRecord("internals", node.internals);
        if (m_report.costs != nullptr) writeNodeCost(m_json, m_report.costs->ofNode(self));
        graphs(node.subgraphs);
    }

    void ports(std::string_view key, const std::vector<Port>& all) {
        m_json.key(key).arrayOfObjects(all, [&](const Port& port) {
            m_json.key("name").string(port.name);
            valueNames("values", port.values);
        });
    }

    void planMembers(const MemoryPlan& plan) {
        m_json.key("arenas").arrayOfObjects(plan.arenas, [&](const MemoryPlan::Arena& arena) {
            m_json.key("name").string(arena.name);
            m_json.key("size").number(arena.size);
        });
        const auto block = [&](const MemoryPlan::Block& each) {
            if (each.value != kNone) m_json.key("value").string(m_model.values[each.value].name);
            m_json.key("arena").number(each.arena);
            m_json.key("offset").number(each.offset);
            m_json.key("size").number(each.size);
            m_json.key("first_step").number(each.firstStep);
            m_json.key("last_step").number(each.lastStep);
        };
        m_json.key("blocks").arrayOfObjects(plan.blocks, block, kLinePerItem);
    }

    void tensorIdentity(const Tensor& tensor) {
        m_json.key("name").string(tensor.name);
        m_json.key("dtype").string(tensor.dtype.name);
        m_json.key("shape").arrayOf(tensor.shape, [&](std::int64_t size) { m_json.number(size); });
    }

    void tensorMembers(TensorId id) {
        constexpr std::array kRoles{"parameter", "buffer", "part", "example"};
        constexpr std::array kSparseLayouts{"coo", "csr", "csc", "bsr", "bsc"};
        const Tensor& tensor = m_model.tensors[id];
        tensorIdentity(tensor);
        m_json.key("role").string(kRoles[static_cast<std::size_t>(tensor.role)]);
        if (tensor.sparse) {
            m_json.key("sparse").string(kSparseLayouts[static_cast<std::size_t>(tensor.sparse->layout)]);
        } else if (tensor.data.missing()) {
            m_json.key("missing").boolean(true);
        }
        if (tensor.quantization) m_json.key("quantization").object([&] { quantizationMembers(*tensor.quantization); });
        if (!tensor.wrapped.empty())
            m_json.key("wraps").arrayOf(tensor.wrapped,
                                        [&](TensorId each) { m_json.string(m_model.tensors[each].name); });
        optionalRecord("attributes", tensor.attributes);
        optionalRecord("properties", tensor.properties);
        if (id < m_report.findings.size()) figures(tensor.dtype, m_report.findings[id]);
        writeTensorHealth(m_json, m_report, id);
    }

    void quantizationMembers(const Quantization& quantization) {
        datum("scale", quantization.scales == kNone ? Datum(quantization.scale) : TensorRef{quantization.scales});
        datum("zero_point",
              quantization.zeroPoints == kNone ? Datum(quantization.zeroPoint) : TensorRef{quantization.zeroPoints});
        if (quantization.groupSize != 0) {
            m_json.key("group_size").number(quantization.groupSize);
        } else if (quantization.scales != kNone) {
            m_json.key("axis").number(quantization.axis);
        }
    }

    void figures(const DType& dtype, const TensorFindings& findings) {
        if (!findings.statistics) return;
        const Statistics& statistics = *findings.statistics;
        const auto element = [&](Number number) {
            if (!isInteger(dtype)) return m_json.number(static_cast<double>(number));
            if (number < 0) return m_json.number(static_cast<std::int64_t>(number));
            m_json.number(static_cast<std::uint64_t>(number));
        };
        if (statistics.finite() == 0) {
            for (const char* key : {"min", "max", "mean", "std"}) m_json.key(key).null();
        } else {
            m_json.key("min");
            element(statistics.min);
            m_json.key("max");
            element(statistics.max);
            m_json.key("mean").number(statistics.mean());
            m_json.key("std").number(statistics.deviation());
        }
        m_json.key("zeros").number(statistics.zeros.count);
        m_json.key("nan").number(statistics.nan.count);
        m_json.key("inf").number(statistics.inf.count);
        if (dtype.encoding != Encoding::Complex) m_json.key("head").arrayOf(findings.head, element);
    }

    void valueNames(std::string_view key, std::span<const ValueId> values) {
        m_json.key(key).arrayOf(values, [&](ValueId value) { m_json.string(m_model.values[value].name); });
    }

    void optionalRecord(std::string_view key, const Attributes& attributes) {
        if (!attributes.empty()) record(key, attributes);
    }

    void record(std::string_view key, const Attributes& attributes) {
        m_json.key(key);
        content(attributes);
    }

    void datum(std::string_view key, const Datum& value) {
        m_json.key(key);
        anyContent(value);
    }

    void anyContent(const Datum& value) {
        std::visit([this](const auto& held) { this->content(held); }, static_cast<const Datum::variant&>(value));
    }

    void content(std::monostate) { m_json.null(); }
    void content(bool flag) { m_json.boolean(flag); }
    void content(std::int64_t number) { m_json.number(number); }
    void content(float number) { m_json.number(number); }
    void content(double number) { m_json.number(number); }
    void content(Str text) { m_json.string(text); }
    void content(ByteCount size) { m_json.number(size.bytes); }
    void content(const OpaqueBytes& bytes) { m_json.number(bytes.content->size()); }
    void content(Omitted) { m_json.string("…"); }
    void content(TensorRef tensor) {
        m_json.object([&] { tensorIdentity(m_model.tensors[tensor.id]); });
    }
    void content(const DatumList& list) {
        m_json.arrayOf(list, [&](const Datum& item) { anyContent(item); });
    }
    void content(const Attributes& attributes) {
        m_json.object([&] {
            for (const Attribute& attribute : attributes) datum(attribute.name, attribute.value);
        });
    }

    const Report& m_report;
    const Model& m_model;
    JsonWriter m_json;
    std::vector<GraphId> m_listedIn; ///< for each value, the last graph that listed it
};

} // namespace

void writeJson(const Report& report, const TextSink& sink) {
    JsonDump(report, sink).write();
}

} // namespace netlens
