#include "formats/executorch/delegates/delegates.h"

#include "core/model/describe.h"
#include "formats/executorch/delegates/closed_backends.h"
#include "formats/executorch/delegates/xnnpack_rules.h"

namespace netlens::executorch {
namespace {

/// Gives the values of one copy of an inner graph their ids in the model. Every write makes a new value.
class InnerValues {
public:
    InnerValues(const InnerGraph& inner, std::string prefix, bool isDynamic, Reading& reading)
        : m_inner(inner), m_prefix(std::move(prefix)), m_isDynamic(isDynamic), m_reading(reading),
          m_builder(reading.builder), m_latest(inner.values.size(), kNone), m_writes(inner.values.size()) {}

    ValueId read(std::uint32_t index) { return m_latest[index] != kNone ? m_latest[index] : add(index); }

    ValueId write(std::uint32_t index) {
        const ValueId id = add(index);
        m_builder.value(id).tensor = kNone;
        return id;
    }

private:
    ValueId add(std::uint32_t index) {
        const Value& original = m_inner.values[index];
        std::string name = original.name.empty() ? fmt::format("{}%{}", m_prefix, index) : std::string(original.name);
        const std::uint32_t earlier = m_writes[index]++;
        if (earlier > 0) name += fmt::format(".{}", earlier);
        const ValueId id = m_builder.addValue(name, typeOf(original));
        m_builder.value(id).tensor = original.tensor;
        m_builder.value(id).facts = original.facts;
        m_builder.value(id).properties = original.properties;
        return m_latest[index] = id;
    }

    /// A delegate's graph stores the same sizes as the program, so they are upper bounds if the call's arguments vary.
    TypeId typeOf(const Value& original) {
        if (!m_isDynamic || original.tensor != kNone || original.type == kNone) return original.type;
        Type type = m_builder.model().types[original.type];
        if (type.shape) type.shape = m_reading.boundedShape(std::move(*type.shape));
        return m_builder.addType(std::move(type));
    }

    const InnerGraph& m_inner;
    std::string m_prefix;
    bool m_isDynamic;
    Reading& m_reading;
    ModelBuilder& m_builder;
    std::vector<ValueId> m_latest;
    std::vector<std::uint32_t> m_writes;
};

} // namespace

const Blob& Delegates::open(Str backend, const pte::Delegate& table) {
    ModelBuilder& builder = m_reading.builder;
    const auto warnOfDamage = [&](const Error& error) {
        builder.warn(Text::tr("A {0} delegate cannot be read: {1}", elided(backend, 200), error.what()));
    };
    Bytes bytes;
    try {
        bytes = m_reading.file.blobOf(table);
    } catch (const Error& error) {
        warnOfDamage(error);
        return m_absent;
    }
    const auto [entry, added] = m_blobs.try_emplace({bytes.offsetInStore(), bytes.size(), backend});
    Blob& blob = entry->second;
    if (!added) return blob;

    blob.bytes = bytes;
    blob.properties = {{Label::of("Compiled size"), ByteCount{bytes.size()}},
                       {Label::of("Offset in the file"), static_cast<std::int64_t>(bytes.offsetInStore())}};
    const std::uint64_t spentBefore = LoadBudget::workSpent();
    const std::string prefix = fmt::format("delegate_{}.", m_blobs.size() - 1);
    try {
        if (backend == kXnnpack) {
            blob.graph = readXnnpackGraph(bytes, prefix, m_reading);
        } else if (backend == "VulkanBackend") {
            blob.graph = readVulkanGraph(bytes, prefix, m_reading);
        } else {
            if (backend == "CoreMLBackend") blob.coreMl = CoreMlFunction::open(bytes, m_reading);
            if (!blob.coreMl)
                builder.remark(Text::tr("What is inside the {} delegate is not shown.", elided(backend, 200)));
            describeClosedBlob(bytes, blob.properties, m_reading);
        }
    } catch (const Error& error) {
        warnOfDamage(error);
    }
    blob.cost = LoadBudget::workSpent() - spentBefore;
    return blob;
}

bool Delegates::hasOpaqueBlob() const {
    return std::ranges::any_of(m_blobs, [](const auto& entry) { return !entry.second.outputCount(); });
}

GraphId Delegates::instantiate(const InnerGraph& inner, Str backend, const std::vector<ValueId>& inputs,
                               const std::vector<ValueId>& outputs) {
    ModelBuilder& builder = m_reading.builder;
    const std::string prefix = fmt::format("d{}", m_instances++);
    const GraphId graph = builder.addGraph(backend);
    const auto varies = [&](ValueId value) {
        const std::optional<Shape>& shape = builder.model().typeOf(value).shape;
        return shape && !std::ranges::all_of(*shape, &Dim::isStatic);
    };
    InnerValues values(inner, prefix, std::ranges::any_of(inputs, varies) || std::ranges::any_of(outputs, varies),
                       m_reading);
    for (const InnerGraph::Input& input : inner.inputs) {
        const ValueId id = values.write(input.value);
        if (input.argument < inputs.size()) builder.value(id).boundTo = inputs[input.argument];
        builder.graph(graph).inputs.push_back(id);
    }
    for (std::size_t index = 0; index < inner.nodes.size(); ++index) {
        m_reading.progress.checkCancelled();
        Node node = inner.nodes[index];
        node.name = builder.intern(
            fmt::format("{}.{}_{}", prefix, shortOperatorName(builder.model().operatorOf(node).name), index));
        node.backend = backend;
        for (Port& port : node.inputs) {
            for (ValueId& value : port.values) value = values.read(value);
        }
        for (Port& port : node.outputs) {
            for (ValueId& value : port.values) value = values.write(value);
        }
        builder.addNode(graph, std::move(node));
    }
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        const ValueId result = values.read(inner.outputs[index]);
        builder.graph(graph).outputs.push_back(result);
        builder.value(outputs[index]).boundTo = result;
    }
    return graph;
}

} // namespace netlens::executorch
