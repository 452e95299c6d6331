#include "formats/onnx/parts/writer.h"

#include "formats/onnx/dtypes.h"
#include "formats/onnx/parts/copier.h"

#include <filesystem>

namespace netlens::onnx {
namespace {

/// Protobuf's libraries read no larger message.
constexpr std::uint64_t kLargestMessage = INT32_MAX;
// Fields that our schema leaves out.
constexpr std::uint32_t kTrainingInfoField = 20;
constexpr std::uint32_t kQuantizationAnnotationField = 14;

void writeType(const Type& type, pb::Type& out) {
    if (type.container == Type::Container::Sequence)
        return writeType(type.content.front(), *out.mutable_sequence_type()->mutable_elem_type());
    if (type.container == Type::Container::Optional)
        return writeType(type.content.front(), *out.mutable_optional_type()->mutable_elem_type());
    pb::Type::Array& array = *out.mutable_tensor_type();
    array.set_elem_type(numberOfDtype(type.dtype));
    if (!type.shape) return;
    pb::Type::Shape& shape = *array.mutable_shape();
    for (const Dim& dim : *type.shape) {
        pb::Type::Dimension& added = *shape.add_dim();
        if (dim.isStatic()) added.set_dim_value(dim.size);
        if (!dim.symbol.empty()) added.set_dim_param(std::string(dim.symbol));
    }
}

pb::ValueInfo valueInfoOf(std::string_view name, const Type& type) {
    pb::ValueInfo info;
    info.set_name(std::string(name));
    if (!type.dtype.name.empty() || type.container != Type::Container::None) writeType(type, *info.mutable_type());
    return info;
}

/// Puts one part together as a model.
class PartAssembly {
public:
    PartAssembly(BinaryReader& file, const Origins& origins, const Model& model, const Part& part, std::string dataName)
        : m_file(file), m_origins(origins), m_model(model), m_part(part), m_functions(file),
          m_bodies(findBodies(file, m_functions, model, origins, part.graph)), m_body(*m_bodies.back()),
          m_copier(file, m_functions, origins, std::move(dataName)) {
        for (const auto& body : m_bodies) indexDescriptions(*body);
    }

    /// The IR version comes first, as in the file, since that is how a model is recognised.
    BinaryWriter assemble() {
        BinaryWriter out;
        std::map<std::string, Range> imports;
        const auto import = [&](Range set) {
            const std::string domain = textOf(m_file, set, pb::OperatorSet::kDomainFieldNumber);
            imports[domain == "ai.onnx" ? "" : domain] = set;
        };
        for (const auto& [header, whole, payload] : m_file.fieldsOf({0, m_file.bytes().size()})) {
            switch (header.number) {
            case pb::Model::kGraphFieldNumber:
            case pb::Model::kFunctionsFieldNumber:
            case kTrainingInfoField: break;
            case pb::Model::kOpsetImportFieldNumber: import(payload); break;
            default: out.addStored(m_file, whole);
            }
        }
        if (const StoredBody* call = m_body.call()) {
            for (const BinaryReader::Field& field : call->fields) {
                if (field.header.number == pb::Function::kOpsetImportFieldNumber) import(field.payload);
            }
        }
        out.addMessage(pb::Model::kGraphFieldNumber, assembleGraph());
        for (const auto& [domain, set] : imports) out.addBytes(pb::Model::kOpsetImportFieldNumber, m_file.slice(set));
        for (const BinaryWriter& function : m_copier.calledFunctions())
            out.addMessage(pb::Model::kFunctionsFieldNumber, function);
        return out;
    }

    [[nodiscard]] const BinaryWriter& data() const { return m_copier.data(); }

private:
    /// Call from the outermost body inwards. A function sees no values of its caller.
    void indexDescriptions(const StoredBody& body) {
        if (body.isFunction) m_descriptions.clear();
        for (const auto& [header, whole, payload] : body.fields) {
            const bool describes = body.isFunction ? header.number == pb::Function::kValueInfoFieldNumber
                                                   : header.number == pb::Graph::kInputFieldNumber ||
                                                         header.number == pb::Graph::kOutputFieldNumber ||
                                                         header.number == pb::Graph::kValueInfoFieldNumber;
            if (describes) m_descriptions[nameIn(payload)] = payload;
        }
    }

    /// The name in a `ValueInfo` or a quantization annotation, which both have it as field 1.
    std::string nameIn(Range message) { return textOf(m_file, message, pb::ValueInfo::kNameFieldNumber); }
    [[nodiscard]] std::string nameOf(ValueId value) const { return std::string(m_model.values[value].name); }

    BinaryWriter assembleGraph() {
        BinaryWriter graph;
        // The names of the part's weights and intermediate values.
        std::set<std::string> inner;
        for (const ValueId value : m_part.weights) {
            // A weight that is not found here is a subgraph's own, and is copied with that.
            const StoredBody::Weight* weight = m_body.weightNamed(nameOf(value));
            if (weight == nullptr || !inner.insert(nameOf(value)).second) continue;
            graph.addMessage(weight->field, m_copier.weight(*weight, nameOf(value)));
        }
        for (const ValueId input : m_part.inputs) addTyped(pb::Graph::kInputFieldNumber, input, graph);
        addWeightsAsInputs(inner, graph);
        for (const NodeId id : m_part.nodes) {
            m_file.progress().checkCancelled();
            graph.addMessage(pb::Graph::kNodeFieldNumber,
                             m_copier.node(m_body.nodes.at(m_origins.nodePositions[id]), m_body));
            for (const Port& port : m_model.nodes[id].outputs) {
                for (const ValueId result : port.values) inner.insert(nameOf(result));
            }
        }
        for (const ValueId output : m_part.outputs) {
            addTyped(pb::Graph::kOutputFieldNumber, output, graph);
            inner.erase(nameOf(output));
        }
        addOtherFields(std::move(inner), graph);
        return graph;
    }

    /// Adds the `ValueInfo` of an input or output. The file's own is preferred, since it holds more than a `Type` does,
    /// unless it lacks a shape or inference has improved on it.
    void addTyped(std::uint32_t field, ValueId value, BinaryWriter& graph) {
        const Type& type = m_model.typeOf(value);
        const auto stored = m_descriptions.find(nameOf(value));
        if (stored != m_descriptions.end() && !type.inferred && (!type.other.empty() || storesShape(stored->second)))
            return graph.addBytes(field, m_file.slice(stored->second));
        graph.addText(field, valueInfoOf(nameOf(value), type).SerializeAsString());
    }

    bool storesShape(Range description) {
        pb::ValueInfo info;
        return info.ParseFromString(m_file.content(description)) &&
               (info.type().tensor_type().has_shape() || info.type().has_sparse_tensor_type());
    }

    /// Before IR version 4, every initializer had to be listed as an input too.
    void addWeightsAsInputs(const std::set<std::string>& weights, BinaryWriter& graph) {
        if (m_body.call() != nullptr) return;
        for (const auto& body : m_bodies) {
            for (const auto& [header, whole, payload] : body->fields) {
                if (header.number == pb::Graph::kInputFieldNumber && weights.contains(nameIn(payload)))
                    graph.addStored(m_file, whole);
            }
        }
    }

    /// Adds the graph's name, its notes and unknown fields, and the types and quantization annotations of `values`.
    void addOtherFields(std::set<std::string> values, BinaryWriter& graph) {
        const Str name = m_model.graphs[m_part.graph].name;
        graph.addText(pb::Graph::kNameFieldNumber, name.empty() ? Str("part") : name);
        for (const std::string& value : values) {
            if (const auto stored = m_descriptions.find(value); stored != m_descriptions.end())
                graph.addBytes(pb::Graph::kValueInfoFieldNumber, m_file.slice(stored->second));
        }
        if (m_body.isFunction) return;
        for (const std::vector<ValueId>* border : {&m_part.inputs, &m_part.outputs}) {
            for (const ValueId value : *border) values.insert(nameOf(value));
        }
        for (const auto& [header, whole, payload] : m_body.fields) {
            const auto* known = pb::Graph::descriptor()->FindFieldByNumber(static_cast<int>(header.number));
            const bool copied = header.number == kQuantizationAnnotationField
                                    ? values.contains(nameIn(payload))
                                    : known == nullptr || header.number == pb::Graph::kDocStringFieldNumber ||
                                          header.number == pb::Graph::kMetadataPropsFieldNumber;
            if (copied) graph.addStored(m_file, whole);
        }
    }

    BinaryReader& m_file;
    const Origins& m_origins;
    const Model& m_model;
    const Part& m_part;
    StoredFunctions m_functions;
    std::vector<std::unique_ptr<StoredBody>> m_bodies;
    const StoredBody& m_body; ///< the last of them, which holds the part
    Copier m_copier;
    std::map<std::string, Range> m_descriptions; ///< the `ValueInfo`s that the part can see, by name
};

Bytes binaryOfText(const Bytes& text, Progress& progress) {
    const protobuf::Parsed<pb::Model> model;
    if (!protobuf::parseText(text, *model, progress))
        throw Error(Text::tr("The text has fields that netlens does not know, so it cannot copy them."));
    return Bytes::owning(model->SerializeAsString());
}

class OnnxPartWriter : public PartWriter {
public:
    OnnxPartWriter(Bytes file, bool isText, Origins origins)
        : m_file(std::move(file)), m_isText(isText), m_origins(std::move(origins)) {}

    [[nodiscard]] std::string suffix() const override { return "onnx"; }

    void write(const Model& model, const Part& part, const std::string& path, Progress& progress) const override {
        OutputFile out(path);
        BinaryReader file(m_isText ? binaryOfText(m_file, progress) : m_file, progress);
        BinaryWriter message = PartAssembly(file, m_origins, model, part, {}).assemble();
        std::optional<OutputFile> data;
        if (message.size() > kLargestMessage) {
            const std::string dataPath = path + ".data";
            PartAssembly assembly(file, m_origins, model, part, std::filesystem::path(dataPath).filename().string());
            message = assembly.assemble();
            assembly.data().writeTo(data.emplace(dataPath), progress);
        }
        message.writeTo(out, progress);
        if (data) data->commit();
        out.commit();
    }

private:
    Bytes m_file;
    bool m_isText;
    Origins m_origins;
};

} // namespace

std::shared_ptr<const PartWriter> makePartWriter(Bytes file, bool isText, Origins origins) {
    return std::make_shared<OnnxPartWriter>(std::move(file), isText, std::move(origins));
}

} // namespace netlens::onnx
