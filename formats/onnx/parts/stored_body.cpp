#include "formats/onnx/parts/stored_body.h"

#include <algorithm>

namespace netlens::onnx {
namespace {

Range wholeOf(const BinaryReader& file) {
    return {0, file.bytes().size()};
}

/// A message may be stored in several pieces, which count as one.
void readBody(BinaryReader& file, const std::vector<Range>& pieces, StoredBody& body) {
    for (const Range piece : pieces) std::ranges::copy(file.fieldsOf(piece), std::back_inserter(body.fields));
    const std::uint32_t nodeField = body.isFunction ? +pb::Function::kNodeFieldNumber : +pb::Graph::kNodeFieldNumber;
    for (const auto& [header, whole, payload] : body.fields) {
        if (!header.delimited) continue;
        if (header.number == nodeField) {
            body.nodes.push_back(payload);
            if (textOf(file, payload, pb::Node::kOpTypeFieldNumber) == "Constant")
                body.weights[textOf(file, payload, pb::Node::kOutputFieldNumber)] = {pb::Graph::kNodeFieldNumber,
                                                                                     payload, &body};
        } else if (!body.isFunction && header.number == pb::Graph::kInitializerFieldNumber) {
            body.weights[textOf(file, payload, pb::Tensor::kNameFieldNumber)] = {header.number, payload, &body};
        } else if (!body.isFunction && header.number == pb::Graph::kSparseInitializerFieldNumber) {
            for (const Range values : payloadsOf(file, payload, pb::SparseTensor::kValuesFieldNumber))
                body.weights[textOf(file, values, pb::Tensor::kNameFieldNumber)] = {header.number, payload, &body};
        }
    }
}

void readCall(BinaryReader& file, Range node, Range function, StoredBody& body) {
    body.isFunction = true;
    readBody(file, {function}, body);
    const std::vector<std::string> inputs = textsOf(file, function, pb::Function::kInputFieldNumber);
    std::vector<std::string> operands = textsOf(file, node, pb::Node::kInputFieldNumber);
    operands.resize(inputs.size());
    for (std::size_t index = 0; index < inputs.size(); ++index) body.operands[inputs[index]] = operands[index];

    for (const Range fallback : payloadsOf(file, function, pb::Function::kAttributeProtoFieldNumber))
        body.attributes[textOf(file, fallback, pb::Attribute::kNameFieldNumber)] = fallback;
    for (const Range attribute : payloadsOf(file, node, pb::Node::kAttributeFieldNumber)) {
        if (const std::optional<Range> given = body.outer->resolve(file, attribute))
            body.attributes[textOf(file, attribute, pb::Attribute::kNameFieldNumber)] = *given;
    }
}

/// The pieces of the graph in the node's attribute of this name.
std::vector<Range> subgraphNamed(BinaryReader& file, const StoredBody& body, Range node, std::string_view name) {
    for (const Range attribute : payloadsOf(file, node, pb::Node::kAttributeFieldNumber)) {
        const std::optional<Range> content = body.resolve(file, attribute);
        if (content && textOf(file, attribute, pb::Attribute::kNameFieldNumber) == name)
            return payloadsOf(file, *content, pb::Attribute::kGFieldNumber);
    }
    return {};
}

} // namespace

std::vector<Range> payloadsOf(BinaryReader& file, Range message, std::uint32_t number) {
    std::vector<Range> payloads;
    for (const BinaryReader::Field& field : file.fieldsOf(message)) {
        if (field.header.number == number && field.header.delimited) payloads.push_back(field.payload);
    }
    return payloads;
}

std::vector<std::string> textsOf(BinaryReader& file, Range message, std::uint32_t number) {
    std::vector<std::string> texts;
    for (const Range payload : payloadsOf(file, message, number)) texts.push_back(file.content(payload));
    return texts;
}

std::string textOf(BinaryReader& file, Range message, std::uint32_t number) {
    const std::vector<Range> payloads = payloadsOf(file, message, number);
    return payloads.empty() ? std::string() : file.content(payloads.back());
}

StoredFunctions::StoredFunctions(BinaryReader& file) {
    for (const Range function : payloadsOf(file, wholeOf(file), pb::Model::kFunctionsFieldNumber)) {
        m_functions.try_emplace({textOf(file, function, pb::Function::kDomainFieldNumber),
                                 textOf(file, function, pb::Function::kNameFieldNumber),
                                 textOf(file, function, pb::Function::kOverloadFieldNumber)},
                                function);
    }
}

std::optional<Range> StoredFunctions::calledBy(BinaryReader& file, Range node) const {
    if (m_functions.empty()) return std::nullopt;
    const auto found = m_functions.find({textOf(file, node, pb::Node::kDomainFieldNumber),
                                         textOf(file, node, pb::Node::kOpTypeFieldNumber),
                                         textOf(file, node, pb::Node::kOverloadFieldNumber)});
    return found != m_functions.end() ? std::optional(found->second) : std::nullopt;
}

const StoredBody* StoredBody::call() const {
    const StoredBody* body = this;
    while (body != nullptr && !body->isFunction) body = body->outer;
    return body;
}

const StoredBody::Weight* StoredBody::weightNamed(std::string name) const {
    for (const StoredBody* body = this; body != nullptr; body = body->outer) {
        if (const auto found = body->weights.find(name); found != body->weights.end()) return &found->second;
        if (!body->isFunction) continue;
        const auto operand = body->operands.find(name);
        if (operand == body->operands.end()) break;
        name = operand->second;
    }
    return nullptr;
}

std::optional<Range> StoredBody::resolve(BinaryReader& file, Range attribute) const {
    const StoredBody* function = call();
    const std::string name = function != nullptr ? textOf(file, attribute, pb::Attribute::kRefAttrNameFieldNumber) : "";
    if (name.empty()) return attribute;
    const auto found = function->attributes.find(name);
    return found != function->attributes.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<std::unique_ptr<StoredBody>> findBodies(BinaryReader& file, const StoredFunctions& functions,
                                                    const Model& model, const Origins& origins, GraphId graph) {
    std::vector<GraphId> subgraphs;
    for (; model.graphs[graph].owner != kNone; graph = model.nodes[model.graphs[graph].owner].graph)
        subgraphs.insert(subgraphs.begin(), graph);

    std::vector<std::unique_ptr<StoredBody>> bodies;
    bodies.push_back(std::make_unique<StoredBody>());
    readBody(file, payloadsOf(file, wholeOf(file), pb::Model::kGraphFieldNumber), *bodies.back());
    for (const GraphId id : subgraphs) {
        const StoredBody& outer = *bodies.back();
        const Graph& subgraph = model.graphs[id];
        const Range owner = outer.nodes.at(origins.nodePositions[subgraph.owner]);
        StoredBody& body = *bodies.emplace_back(std::make_unique<StoredBody>());
        body.outer = &outer;
        if (const std::vector<Range> pieces = subgraphNamed(file, outer, owner, subgraph.name); !pieces.empty()) {
            readBody(file, pieces, body);
        } else if (const std::optional<Range> function = functions.calledBy(file, owner)) {
            readCall(file, owner, *function, body);
        } else {
            throw Error(Text::tr("A part cannot be cut from a list of subgraphs. Take the node that holds them."));
        }
    }
    return bodies;
}

} // namespace netlens::onnx
