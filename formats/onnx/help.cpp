#include "formats/onnx/help.h"

#include "core/model/describe.h"
#include "formats/onnx/manual.h"
#include "formats/onnx/versions.h"

namespace netlens::onnx {
namespace {

std::string pageOf(const glossary::Manual::Entry& entry) {
    if (entry.row->page == kNoPage) return {};
    const std::string_view name = shortOperatorName(entry.name);
    if (name == entry.name) return fmt::format("https://onnx.ai/onnx/operators/onnx__{}.html", name);
    return fmt::format("https://github.com/microsoft/onnxruntime/blob/main/docs/ContribOperators.md#com.microsoft.{}",
                       name);
}

/// Whether the padding follows from another attribute, and so is not the default of `pads`.
bool hasImpliedPadding(const Node& node) {
    const Str* rule = attributeAs<Str>(node.attributes, "auto_pad");
    return findAttribute(node.attributes, "output_shape") != nullptr || (rule != nullptr && rule->starts_with("SAME"));
}

OperatorHelp helpOfNode(const Model& model, const Node& node) {
    const glossary::Manual::Entry entry = manual().find(model.operatorOf(node).name);
    const std::int64_t set = model.graphs[node.graph].operatorSet;
    OperatorHelp help = entry.row->operation == kNamesOnly ? OperatorHelp() : manual().help(*entry.row, node, set);
    help.page = pageOf(entry);
    if (set < 1 || set > kNewestKnownSet) help.defaults.clear();
    if (hasImpliedPadding(node)) std::erase_if(help.defaults, [](const auto& each) { return each.name == "pads"; });
    return help;
}

} // namespace

OperatorInfo withHelp(OperatorInfo info, std::string_view name) {
    if (manual().find(name).row == nullptr) return info;
    if (std::string line = manual().describe(name); !line.empty()) info.description = std::move(line);
    info.help = helpOfNode;
    return info;
}

} // namespace netlens::onnx
