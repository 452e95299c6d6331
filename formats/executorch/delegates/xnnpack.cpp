#include "et_xnnpack_generated.h"
#include "formats/executorch/delegates/inner_graph.h"
#include "formats/executorch/delegates/xnnpack_operators.h"
#include "formats/executorch/delegates/xnnpack_unknown.h"
#include "formats/executorch/tensors.h"

#include <cmath>

namespace netlens::executorch {
namespace {

constexpr flat::BulkField kXnnInlineConstants{.list = 6};
constexpr std::uint32_t kNoXnnValue = UINT32_MAX;
/// Four-bit weights are stored with this added.
constexpr std::int64_t kFourBitBias = 8;

DType xnnDtype(std::int16_t number) {
    static constexpr auto kNames =
        std::to_array<Str>({"", "float32", "float16", "qint8", "quint8", "qint32", "qint8", "qint32", "quint4x2",
                            "qdint8", "quint4x2", "qpint8", "int32", "pfp32", "bfloat16"});
    return number > 0 && static_cast<std::size_t>(number) < kNames.size() ? dtypeNamed(kNames[number]) : DType();
}

/// Two values share a byte, and a row of odd length is padded to a whole one.
void padFourBitRows(Tensor& tensor) {
    if (tensor.shape.size() == 2 && tensor.shape[1] % 2 != 0) tensor.strides = {tensor.shape[1] + 1, 1};
}

Str activationOfClamp(float low, float high) {
    if (low == 0 && std::isinf(high)) return "ReLU";
    if (low == 0 && high == 6) return "ReLU6";
    return "Clamp";
}

class XnnpackReader {
public:
    XnnpackReader(const Bytes& bytes, std::string_view prefix, Reading& reading)
        : m_reading(reading), m_builder(reading.builder), m_prefix(prefix),
          m_blob(bytes, "XH00", {kXnnInlineConstants}, reading), m_root(m_blob.buffer().root<xnn::Graph>()) {}

    InnerGraph read() && {
        for (const xnn::Value* value : flat::Items(m_root.values())) readValue(*value);
        for (const xnn::Node* node : flat::Items(m_root.nodes())) m_graph.nodes.push_back(readNode(*node));
        for (const std::uint32_t id : flat::Items(m_root.input_ids())) {
            m_graph.inputs.push_back({indexOf(id), m_externalIds[indexOf(id)]});
        }
        for (const std::uint32_t id : flat::Items(m_root.output_ids())) m_graph.outputs.push_back(indexOf(id));
        std::ranges::stable_sort(m_graph.outputs, {}, [this](std::uint32_t index) { return m_externalIds[index]; });
        wireUnknownXnnNodes(m_graph, m_unknown);
        return std::move(m_graph);
    }

private:
    std::uint32_t indexOf(std::uint32_t id) {
        chargeItems(kObjectItems);
        const auto found = m_indices.find(id);
        if (found == m_indices.end())
            throw Error(Text::tr("The file is damaged: value {} is used but not defined.", id));
        return found->second;
    }

    void readValue(const xnn::Value& stored) {
        const xnn::QuantizedTensor* quantized = stored.content_as_QuantizedTensor();
        const xnn::Tensor* table = quantized != nullptr ? quantized->tensor() : stored.content_as_Tensor();
        if (table == nullptr) return;
        Tensor tensor{.dtype = xnnDtype(table->datatype()), .shape = sizesOf(table->dims())};
        chargeItems(kObjectItems + tensor.shape.size());
        m_indices[table->id()] = static_cast<std::uint32_t>(m_graph.values.size());
        m_externalIds.push_back(table->external_id());

        if (table->constant() == 0) {
            m_graph.values.push_back({.type = m_builder.addType({tensor.dtype, shapeOf(tensor.shape)})});
            if (quantized != nullptr) describeActivation(*quantized, m_graph.values.back());
            return;
        }
        tensor.name = m_builder.intern(fmt::format("{}constant_{}", m_prefix, table->id()));
        locate(tensor, table->constant());
        if (quantized != nullptr) tensor.quantization = readQuantization(*quantized, tensor);
        if (tensor.dtype.bits == 4) padFourBitRows(tensor);
        m_graph.values.push_back(weightValue(std::move(tensor), m_builder));
    }

    void locate(Tensor& tensor, std::uint32_t constant) const {
        if (const flat::Items entries(m_root.constants()); !entries.empty()) {
            m_blob.locate(tensor, *entries.at(constant));
        } else {
            tensor.data = m_blob.buffer().bytesOf(flat::Items(m_root.constant_buffers()).at(constant)->bytes());
        }
    }

    void describeActivation(const xnn::QuantizedTensor& quantized, Value& value) {
        if (const xnn::PerTensor* fixed = quantized.quantization_as_PerTensor())
            value.setFacts({.scaling = ValueFacts::Scaling{fixed->scale(), fixed->zero_point()}});
        if (quantized.quantization_as_PerToken() != nullptr)
            value.properties.emplace_back(Label::of("Quantization"),
                                          m_builder.intern(Text::tr("dynamic, for each token")));
    }

    std::optional<Quantization> readQuantization(const xnn::QuantizedTensor& quantized, const Tensor& owner) {
        const std::int64_t bias = owner.dtype.bits == 4 ? kFourBitBias : 0;
        if (const xnn::PerTensor* fixed = quantized.quantization_as_PerTensor()) {
            return Quantization{.scale = fixed->scale(), .zeroPoint = fixed->zero_point()};
        }
        if (const xnn::PerChannel* channels = quantized.quantization_as_PerChannel()) {
            return Quantization{
                .zeroPoint = bias, .scales = addScales(owner, *channels, "float32", nullptr), .axis = channels->axis()};
        }
        if (const xnn::PerGroup* groups = quantized.quantization_as_PerGroup()) {
            return Quantization{.zeroPoint = bias,
                                .scales = addScales(owner, *groups, "bfloat16", groups->scales_bfloat16()),
                                .axis = groups->axis(),
                                .groupSize = groups->group_size()};
        }
        return std::nullopt;
    }

    /// Newer graphs keep scales among the constants, as `constantType`; older ones in the table itself.
    template <typename Table>
    TensorId addScales(const Tensor& owner, const Table& table, Str constantType,
                       const flatbuffers::Vector<std::uint16_t>* bfloats) {
        Tensor scales{.name = m_builder.intern(std::string(owner.name) + ".scales"), .role = Tensor::Role::Part};
        std::size_t count = table.scale_count();
        if (table.scales_constant() != 0) {
            scales.dtype = dtypeNamed(constantType);
            locate(scales, table.scales_constant());
        } else if (const flat::Items reals(table.scales()); !reals.empty()) {
            scales.dtype = dtypeNamed("float32");
            scales.data = m_blob.buffer().bytesOf(table.scales());
            count = reals.size();
        } else {
            scales.dtype = dtypeNamed("bfloat16");
            scales.data = m_blob.buffer().bytesOf(bfloats);
            count = flat::Items(bfloats).size();
        }
        scales.shape = {static_cast<std::int64_t>(count)};
        return m_builder.addTensor(std::move(scales));
    }

    Node readNode(const xnn::Node& stored) {
        chargeItems(kObjectItems * 2);
        const XnnOperator* op = findXnnOperator(stored.tag());
        const std::string name =
            op != nullptr ? fmt::format("XNN{}", op->name) : fmt::format("XNNOperator{}", stored.tag());
        Node node{.op = m_builder.addOperator(xnnOperatorInfo, name),
                  .internals = {{"debug_handle", std::int64_t{stored.debug_handle()}}}};
        if (op == nullptr) {
            node.edgesGuessed = true;
            m_builder.warn(Text::tr(
                "The operator {} is not known, so its edges are a guess and its attributes are not shown.", name));
            if (stored.fields() != nullptr) m_unknown[m_graph.nodes.size()] = fieldsAsValues(*stored.fields());
            return node;
        }
        flat::Buffer::require(stored.fields() != nullptr);
        const auto& table = *reinterpret_cast<const flatbuffers::Table*>(stored.fields());
        for (std::size_t id = 0; id < op->fields.size(); ++id) {
            readField(node, op->fields[id], table,
                      flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(id)));
        }
        if (stored.clamp() != nullptr) addClamp(node, *stored.clamp(), op->name != "Clamp");
        return node;
    }

    /// For `UnknownXnnFields`. Leaves out the fields that hold `kNoXnnValue`, as that of an absent bias does.
    std::vector<std::uint32_t> fieldsAsValues(const xnn::Fields& fields) {
        const auto& table = reinterpret_cast<const flatbuffers::Table&>(fields);
        const flatbuffers::Verifier verifier = m_blob.buffer().verifier();
        std::vector<std::uint32_t> values;
        for (int id = 0; id < flat::fieldCount(&fields); ++id) {
            chargeItems(1);
            const auto offset = flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(id));
            if (!table.VerifyField<std::uint32_t>(verifier, offset, sizeof(std::uint32_t))) {
                values.push_back(kNone);
            } else if (const auto number = table.GetField<std::uint32_t>(offset, 0); number != kNoXnnValue) {
                const auto found = m_indices.find(number);
                values.push_back(found != m_indices.end() ? found->second : kNone);
            }
        }
        return values;
    }

    void readField(Node& node, const XnnField& field, const flatbuffers::Table& table, flatbuffers::voffset_t offset) {
        using enum XnnField::Kind;
        if (field.kind == Unused) return;
        const flatbuffers::Verifier verifier = m_blob.buffer().verifier();
        if (field.kind == IntegerList) {
            flat::Buffer::require(table.VerifyOffset(verifier, offset));
            const auto* list = table.GetPointer<const flatbuffers::Vector<std::uint32_t>*>(offset);
            flat::Buffer::require(verifier.VerifyVector(list));
            node.attributes.push_back({field.name, m_reading.listOf<std::int64_t>(list)});
            return;
        }
        flat::Buffer::require(table.VerifyField<std::uint32_t>(verifier, offset, sizeof(std::uint32_t)));
        const auto number = table.GetField<std::uint32_t>(offset, 0);
        if (field.kind == Input || field.kind == Output) {
            std::vector<Port>& ports = field.kind == Input ? node.inputs : node.outputs;
            if (number != kNoXnnValue) ports.push_back({field.name, {indexOf(number)}});
        } else if (field.kind == Real) {
            node.attributes.push_back({field.name, table.GetField<float>(offset, 0)});
        } else if (field.kind == Integer || number != 0) {
            node.attributes.push_back({field.name, std::int64_t{number}});
        }
    }

    void addClamp(Node& node, const xnn::Clamp& clamp, bool fused) const {
        const float low = clamp.low();
        const float high = clamp.high();
        if (std::isinf(low) && std::isinf(high)) return;
        node.attributes.push_back({"output_min", low});
        node.attributes.push_back({"output_max", high});
        if (fused) node.properties.push_back({Label::of("Fused activation"), activationOfClamp(low, high)});
    }

    Reading& m_reading;
    ModelBuilder& m_builder;
    std::string_view m_prefix;
    GraphBlob m_blob;
    const xnn::Graph& m_root;
    InnerGraph m_graph;
    UnknownXnnFields m_unknown;
    std::unordered_map<std::uint32_t, std::uint32_t> m_indices; ///< from the file's id of a value to its index
    std::vector<std::uint32_t> m_externalIds;                   ///< by a value's index
};

} // namespace

InnerGraph readXnnpackGraph(const Bytes& blob, std::string_view prefix, Reading& reading) {
    return XnnpackReader(blob, prefix, reading).read();
}

} // namespace netlens::executorch
