#include "core/analysis/deployment/operators.h"

#include "core/model/constants.h"
#include "core/model/describe.h"
#include "core/operations/names.h"

namespace netlens {
namespace {

/// How much an operator says about a part of a model, from most to least.
enum class Significance : std::uint8_t { Layer, Computes, MovesData };

void appendOperators(const Model& model, GraphId graph, std::vector<NodeId>& nodes) {
    for (const NodeId id : model.graphs[graph].nodes) {
        const Node& node = model.nodes[id];
        if (node.kind != Node::Kind::Wrapper || node.subgraphs.empty()) nodes.push_back(id);
        for (const GraphId inner : node.subgraphs) appendOperators(model, inner, nodes);
    }
}

Significance significanceOf(Category category) {
    if (category == Category::Layer || category == Category::Attention) return Significance::Layer;
    const bool movesData =
        category == Category::Shape || category == Category::Tensor || category == Category::Quantization;
    return movesData || category == Category::Bookkeeping ? Significance::MovesData : Significance::Computes;
}

} // namespace

std::vector<NodeId> operatorsIn(const Model& model, GraphId graph) {
    std::vector<NodeId> nodes;
    appendOperators(model, graph, nodes);
    return nodes;
}

std::string describeOperators(const Model& model, std::span<const NodeId> nodes) {
    constexpr std::size_t kMostNamed = 3;
    constexpr std::size_t kLongestOperator = 40;
    struct Tally {
        std::string_view title;
        Significance significance = Significance::Layer;
        std::size_t count = 0;
    };
    std::vector<Tally> tallies;
    std::unordered_map<std::string_view, std::size_t> indices;
    for (const NodeId id : nodes) {
        const Operator& op = model.operatorOf(model.nodes[id]);
        std::string_view title = ops::nameOf(op.info.rules).title;
        if (title.empty()) title = shortOperatorName(op.name);
        const auto [index, isNew] = indices.try_emplace(title, tallies.size());
        if (isNew) tallies.push_back({title, significanceOf(op.info.category)});
        ++tallies[index->second].count;
    }
    std::ranges::stable_sort(tallies, {}, &Tally::significance);
    if (!tallies.empty() && tallies.front().significance != Significance::MovesData)
        std::erase_if(tallies, [](const Tally& tally) { return tally.significance == Significance::MovesData; });
    std::string text;
    for (const Tally& tally : std::span(tallies).first(std::min(tallies.size(), kMostNamed))) {
        text += (text.empty() ? "" : ", ") + elided(tally.title, kLongestOperator);
        if (tally.count > 1) text += fmt::format(" ×{}", tally.count);
    }
    return tallies.size() > kMostNamed ? text + ", …" : text;
}

bool DerivedWeights::note(const Node& node) {
    // An operator without rules may draw random numbers, so of those only conversions count.
    const OperatorInfo& info = m_model.operatorOf(node).info;
    const bool converts = info.category == Category::Shape || info.category == Category::Quantization;
    if (node.kind != Node::Kind::Operator || !node.subgraphs.empty() ||
        (info.rules != nullptr ? info.rules->random : !converts))
        return false;
    TensorId first = kNone;
    for (const Port& port : node.inputs) {
        for (const ValueId input : port.values) {
            const TensorId tensor = tensorOf(input);
            if (tensor == kNone) return false;
            if (first == kNone) first = tensor;
        }
    }
    if (first == kNone) return false;
    for (const Port& port : node.outputs) {
        for (const ValueId result : port.values) m_derived[result] = first;
    }
    return true;
}

TensorId DerivedWeights::tensorOf(ValueId value) const {
    if (const TensorId stored = constantOf(m_model, value); stored != kNone) return stored;
    const auto found = m_derived.find(m_model.resolve(value));
    return found != m_derived.end() ? found->second : kNone;
}

} // namespace netlens
