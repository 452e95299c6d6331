#include "formats/onnx/functions.h"

#include "core/base/load_budget.h"
#include "core/base/text.h"

namespace netlens::onnx {
namespace {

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
        ++depth;
        if (outer->function != found->second && depth < kMostNestedCalls) continue;
        m_builder.warn(Text::tr("The function {} calls itself or nests too deeply, so a call of it is shown closed.",
                                node.op_type()));
        return std::nullopt;
    }
    FunctionCall call{.function = found->second, .caller = caller};
    LoadBudget::spendOnObjects(call.function->ByteSizeLong());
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
    LoadBudget::spendOnObjects(given->second->ByteSizeLong());
    return given->second;
}

void Functions::chargeFor(const Node& node) {
    LoadBudget::spendOnObjects(sizeof(Node) + (node.inputs.size() + node.outputs.size()) * sizeof(Port) +
                               (node.properties.size() + node.internals.size()) * sizeof(Attribute));
    for (const Attribute& attribute : node.attributes) {
        const auto* list = attribute.value.as<DatumList>();
        LoadBudget::spendOnObjects(sizeof(Attribute) + (list != nullptr ? list->size() * sizeof(Datum) : 0));
    }
}

bool Functions::withinBudget() {
    // A value or a graph takes a hundred times as many bytes in memory as in the file.
    const Model& model = m_builder.model();
    const std::uint64_t bytes = model.values.size() * sizeof(Value) + model.graphs.size() * sizeof(Graph);
    const std::uint64_t uncharged = bytes - m_chargedForValues;
    m_chargedForValues = bytes;
    LoadBudget::spendOnObjects(uncharged);
    if (!LoadBudget::isRunningLow()) return true;
    m_builder.warn(Text::tr(
        "The bodies of all function calls would pass the limit for a file of this size, so some are shown closed."));
    return false;
}

} // namespace netlens::onnx
