#include "formats/onnx/versions.h"

#include <algorithm>

namespace netlens::onnx {
namespace {

struct History {
    std::vector<std::int64_t> changes; ///< ascending
    std::string_view onlyWith;         ///< the attribute without which they make no difference, if there is one
};

/// The sets in which a node that is written in the same way came to mean something else: another default, another
/// order of inputs, or another computation. A set that only adds types, attributes or inputs is no change.
const History* historyOf(std::string_view op) {
    static const std::unordered_map<std::string_view, History> kHistories{
        {"Softmax", {{13}}},
        {"LogSoftmax", {{13}}},
        {"Hardmax", {{13}}},
        {"Add", {{7}, "axis"}},
        {"Sub", {{7}, "axis"}},
        {"Mul", {{7}, "axis"}},
        {"Div", {{7}, "axis"}},
        {"Pow", {{7}, "axis"}},
        {"PRelu", {{7}}},
        {"Concat", {{4}}},
        {"Tile", {{6}}},
        {"Selu", {{6}}},
        {"Clip", {{6, 11}}},
        {"Split", {{2}}},
        {"GRU", {{3}}},
        {"Dropout", {{7}}},
        {"BatchNormalization", {{7}}},
        {"GroupNormalization", {{21}}},
        {"Upsample", {{7}}},
        {"Resize", {{11}}},
        {"RoiAlign", {{16}}},
        {"GridSample", {{20}}},
        {"DFT", {{20}}},
        {"Scan", {{9}}},
        {"OneHot", {{11}}},
        {"ConvTranspose", {{11}, "auto_pad"}},
        {"MaxPool", {{22}, "ceil_mode"}},
        {"AveragePool", {{22}, "ceil_mode"}},
        {"LpPool", {{22}, "ceil_mode"}},
    };
    const auto found = kHistories.find(op);
    return found != kHistories.end() ? &found->second : nullptr;
}

/// Exporters write `ceil_mode = 0` for what is the default.
bool usesAttribute(const pb::Node& node, std::string_view name) {
    return std::ranges::any_of(node.attribute(), [&](const pb::Attribute& attribute) {
        return attribute.name() == name && (name != "ceil_mode" || attribute.i() != 0);
    });
}

} // namespace

OperatorSets::OperatorSets(const google::protobuf::RepeatedPtrField<pb::OperatorSet>& imports) {
    for (const pb::OperatorSet& set : imports)
        m_versions[set.domain() == "ai.onnx" ? std::string_view() : std::string_view(set.domain())] = set.version();
}

std::int64_t OperatorSets::versionOf(const pb::Node& node) const {
    const auto found = m_versions.find(inDefaultDomain(node) ? std::string_view() : std::string_view(node.domain()));
    const std::int64_t imported = found != m_versions.end() ? found->second : 0;
    if (!inDefaultDomain(node) || imported > kNewestKnownSet || imported < 1) return imported;
    // Its results for training changed in set 14, and those for inference did not.
    if (node.op_type() == "BatchNormalization" && node.output_size() > 1 && imported >= 14) return 14;
    // Its mask became bool in set 10.
    if (node.op_type() == "Dropout" && node.output_size() > 1 && imported >= 10) return 10;
    const History* history = historyOf(node.op_type());
    if (history == nullptr) return 0;
    if (!history->onlyWith.empty() && !usesAttribute(node, history->onlyWith)) return 0;
    const auto later = std::ranges::upper_bound(history->changes, imported);
    return later == history->changes.begin() ? 1 : *(later - 1);
}

std::int64_t OperatorSets::standardVersion() const {
    const auto found = m_versions.find({});
    return found != m_versions.end() ? found->second : 0;
}

bool inDefaultDomain(const pb::Node& node) {
    return node.domain().empty() || node.domain() == "ai.onnx";
}

} // namespace netlens::onnx
