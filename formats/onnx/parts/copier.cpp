#include "formats/onnx/parts/copier.h"

#include "core/base/limits.h"

namespace netlens::onnx {
namespace {

/// Whether a message of this type can hold a tensor or a node.
bool needsRewriting(const google::protobuf::Descriptor* type) {
    return type == pb::Node::descriptor() || type == pb::Attribute::descriptor() || type == pb::Graph::descriptor() ||
           type == pb::Tensor::descriptor() || type == pb::SparseTensor::descriptor();
}

bool isOmittedOperand(const StoredBody* body, const std::string& name) {
    const StoredBody* call = body != nullptr ? body->call() : nullptr;
    if (call == nullptr) return false;
    const auto found = call->operands.find(name);
    return found != call->operands.end() && found->second.empty();
}

void addExternalEntry(std::string_view key, std::string_view value, BinaryWriter& tensor) {
    BinaryWriter entry;
    entry.addText(pb::Pair::kKeyFieldNumber, key);
    entry.addText(pb::Pair::kValueFieldNumber, value);
    tensor.addMessage(pb::Tensor::kExternalDataFieldNumber, entry);
}

} // namespace

BinaryWriter Copier::node(Range stored, const StoredBody& body) {
    return copy(stored, *pb::Node::descriptor(), &body);
}

BinaryWriter Copier::weight(const StoredBody::Weight& stored, std::string_view name) {
    const Type& type = *pb::Graph::descriptor()->FindFieldByNumber(static_cast<int>(stored.field))->message_type();
    return copy(stored.range, type, stored.body, name);
}

std::vector<BinaryWriter> Copier::calledFunctions() {
    std::map<std::uint64_t, BinaryWriter> byOffset;
    while (!m_called.empty()) {
        const Range function = m_called.back();
        m_called.pop_back();
        byOffset[function.offset] = copy(function, *pb::Function::descriptor(), nullptr);
    }
    std::vector<BinaryWriter> functions;
    functions.reserve(byOffset.size());
    for (auto& [offset, function] : byOffset) functions.push_back(std::move(function));
    return functions;
}

BinaryWriter Copier::copy(Range stored, const Type& type, const StoredBody* body, std::string_view name) {
    if (&type == pb::Tensor::descriptor()) return copyTensor(stored, name);
    ++m_depth;
    if (m_depth > limits::kNesting) protobuf::throwTooDeep();
    const bool isNode = &type == pb::Node::descriptor();
    if (const std::optional<Range> function = isNode ? m_functions.calledBy(m_file, stored) : std::nullopt) {
        if (m_calledOffsets.insert(function->offset).second) m_called.push_back(*function);
    }
    // The field that `name` replaces: a node's output, or else field 1, which is an attribute's name or the tensor that
    // holds a sparse tensor's values and name.
    const std::uint32_t nameField = isNode ? pb::Node::kOutputFieldNumber : 1;

    BinaryWriter out;
    for (const auto& [header, whole, payload] : m_file.fieldsOf(stored)) {
        const auto* field = header.delimited ? type.FindFieldByNumber(static_cast<int>(header.number)) : nullptr;
        const Type* inner = field != nullptr ? field->message_type() : nullptr;
        const std::string_view newName = header.number == nameField ? name : std::string_view();
        if (isNode && inner == pb::Attribute::descriptor()) {
            copyAttribute(payload, body, out);
        } else if (needsRewriting(inner)) {
            out.addMessage(header.number, copy(payload, *inner, body, newName));
        } else if (!newName.empty()) {
            out.addText(header.number, newName);
        } else if (isNode && header.number == pb::Node::kInputFieldNumber &&
                   isOmittedOperand(body, m_file.content(payload))) {
            out.addText(header.number, {});
        } else {
            out.addStored(m_file, whole);
        }
    }
    --m_depth;
    return out;
}

void Copier::copyAttribute(Range stored, const StoredBody* body, BinaryWriter& node) {
    const std::optional<Range> content = body != nullptr ? body->resolve(m_file, stored) : stored;
    if (!content) return;
    const bool own = content->offset == stored.offset;
    const std::string name = own ? "" : textOf(m_file, stored, pb::Attribute::kNameFieldNumber);
    node.addMessage(pb::Node::kAttributeFieldNumber,
                    copy(*content, *pb::Attribute::descriptor(), own ? body : nullptr, name));
}

BinaryWriter Copier::copyTensor(Range stored, std::string_view name) {
    const Bytes* content = nullptr;
    if (!payloadsOf(m_file, stored, pb::Tensor::kExternalDataFieldNumber).empty()) {
        const protobuf::Parsed<pb::Tensor> tensor;
        BinaryReader(m_file.slice(stored), m_file.progress()).parse(*tensor);
        const auto found = m_origins.externalData.find(externalKey(*tensor));
        if (found != m_origins.externalData.end()) content = &found->second;
        if (content != nullptr ? content->missing() : tensor->data_location() == pb::Tensor::EXTERNAL)
            throw Error(Text::tr("The part needs the tensor {}, whose data was not found.", tensor->name()));
    }
    BinaryWriter out;
    for (const auto& [header, whole, payload] : m_file.fieldsOf(stored)) {
        const bool locates = header.number == pb::Tensor::kExternalDataFieldNumber ||
                             header.number == pb::Tensor::kDataLocationFieldNumber ||
                             header.number == pb::Tensor::kRawDataFieldNumber;
        if (header.number == pb::Tensor::kNameFieldNumber && !name.empty()) {
            out.addText(header.number, name);
        } else if (content == nullptr || !locates) {
            out.addStored(m_file, whole);
        }
    }
    if (content != nullptr) addContent(*content, out);
    return out;
}

void Copier::addContent(const Bytes& content, BinaryWriter& tensor) {
    // Inference reads small tensors, and most tools do not look for those in another file.
    if (m_dataName.empty() || content.size() < BinaryReader::kSmallMessage)
        return tensor.addBytes(pb::Tensor::kRawDataFieldNumber, content);
    // Runtimes map the file, for which a tensor must start at a page.
    constexpr std::uint64_t kPage = 4096;
    m_data.append(Bytes::owning(std::string((kPage - m_data.size() % kPage) % kPage, '\0')));
    addExternalEntry("location", m_dataName, tensor);
    addExternalEntry("offset", std::to_string(m_data.size()), tensor);
    addExternalEntry("length", std::to_string(content.size()), tensor);
    tensor.addNumber(pb::Tensor::kDataLocationFieldNumber, pb::Tensor::EXTERNAL);
    m_data.append(content);
}

} // namespace netlens::onnx
