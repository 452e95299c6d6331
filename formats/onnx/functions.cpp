#include "formats/onnx/functions.h"

#include "core/base/text.h"

namespace netlens::onnx {
namespace {

constexpr std::uint64_t kCopyBudget = std::uint64_t{256} << 20U;
constexpr int kMostNestedCalls = 64;

} // namespace

Functions::Functions(const pb::Model& model, ModelBuilder& builder) : m_builder(builder) {
    for (const pb::Function& function : model.functions())
        m_functions.emplace(Key(function.domain(), function.name(), function.overload()), &function);
}

std::optional<FunctionCall> Functions::callOf(const pb::Node& node, const FunctionCall* caller) {
    const auto found = m_functions.find({node.domain(), node.op_type(), node.overload()});
    if (found == m_functions.end() || !withinBudget()) return std::nullopt;
    int depth = 0;
    for (const FunctionCall* outer = caller; outer != nullptr; outer = outer->caller) {
        if (outer->function != found->second && ++depth < kMostNestedCalls) continue;
        m_builder.warn(Text::tr("The function {} calls itself or nests too deeply, so a call of it is shown closed.",
                                node.op_type()));
        return std::nullopt;
    }
    FunctionCall call{.function = found->second, .caller = caller};
    m_spent += call.function->ByteSizeLong();
    for (const pb::Attribute& attribute : node.attribute()) {
        if (const pb::Attribute* given = resolve(attribute, caller)) call.attributes.emplace(attribute.name(), given);
    }
    for (const pb::Attribute& fallback : call.function->attribute_proto())
        call.attributes.emplace(fallback.name(), &fallback);
    return call;
}

const pb::Attribute* Functions::resolve(const pb::Attribute& attribute, const FunctionCall* call) {
    if (attribute.ref_attr_name().empty()) return &attribute;
    if (call == nullptr || !withinBudget()) return nullptr;
    const auto given = call->attributes.find(attribute.ref_attr_name());
    if (given == call->attributes.end()) return nullptr;
    m_spent += given->second->ByteSizeLong();
    return given->second;
}

void Functions::chargeFor(const Node& node) {
    m_spent += sizeof(Node) + (node.inputs.size() + node.outputs.size()) * sizeof(Port) +
               (node.properties.size() + node.internals.size()) * sizeof(Attribute);
    for (const Attribute& attribute : node.attributes) {
        const auto* list = attribute.value.as<DatumList>();
        m_spent += sizeof(Attribute) + (list != nullptr ? list->size() * sizeof(Datum) : 0);
    }
}

bool Functions::withinBudget() {
    // These take a hundred times the bytes that describe them.
    const Model& model = m_builder.model();
    if (m_spent + model.values.size() * sizeof(Value) + model.graphs.size() * sizeof(Graph) <= kCopyBudget) return true;
    m_builder.warn(
        Text::tr("Showing the body of every function call would take more than {}, so some are shown closed.",
                 formatBytes(kCopyBudget)));
    return false;
}

} // namespace netlens::onnx
