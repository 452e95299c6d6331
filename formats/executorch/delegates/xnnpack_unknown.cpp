#include "formats/executorch/delegates/xnnpack_unknown.h"

#include <algorithm>
#include <span>

namespace netlens::executorch {
namespace {

struct XnnValueUse {
    bool hasSource = false;
    bool isReady = false; ///< whether it is computed before the current node
    bool isRead = false;
    bool isWeight = false;
};

void markValues(const std::vector<Port>& ports, std::vector<XnnValueUse>& uses, bool XnnValueUse::*flag) {
    for (const Port& port : ports) {
        for (const ValueId value : port.values) uses[value].*flag = true;
    }
}

/// `fields` are those before the output, and the last is certainly an input. Earlier ones could be an axis or a size.
/// They count as inputs only if a weight follows them (as in input, filter, bias), or if all of them name values that
/// no other node reads.
std::size_t firstInputField(std::span<const std::uint32_t> fields, const std::vector<XnnValueUse>& uses) {
    const auto isUnread = [&](std::uint32_t value) {
        return value != kNone && uses[value].isReady && !uses[value].isRead;
    };
    std::size_t first = fields.size() - 1;
    while (first > 0 && uses[fields[first]].isWeight && isUnread(fields[first - 1])) --first;
    return std::ranges::all_of(fields.first(first), isUnread) ? 0 : first;
}

/// XNNPACK's tables end in the inputs, the output and perhaps flags.
void wireByFields(Node& node, const std::vector<std::uint32_t>& fields, std::vector<XnnValueUse>& uses) {
    const auto isOutput = [&](std::size_t at) {
        return at > 0 && fields[at] != kNone && !uses[fields[at]].hasSource && fields[at - 1] != kNone &&
               uses[fields[at - 1]].isReady;
    };
    if (fields.size() < 2) return;
    const std::size_t output = fields.size() - (isOutput(fields.size() - 1) ? 1 : 2);
    if (!isOutput(output)) return;

    const auto before = std::span(fields).first(output);
    const auto inputs = before.subspan(firstInputField(before, uses));
    node.inputs.push_back({"inputs", std::vector<ValueId>(inputs.begin(), inputs.end())});
    node.outputs.push_back({"output", {fields[output]}});
    markValues(node.inputs, uses, &XnnValueUse::isRead);
    markValues(node.outputs, uses, &XnnValueUse::hasSource);
}

} // namespace

void wireUnknownXnnNodes(InnerGraph& graph, const UnknownXnnFields& unknown) {
    if (unknown.empty()) return;
    std::vector<XnnValueUse> uses;
    for (const Value& value : graph.values) {
        const bool isWeight = value.tensor != kNone;
        uses.push_back({.hasSource = isWeight, .isReady = isWeight, .isWeight = isWeight});
    }
    for (const InnerGraph::Input& input : graph.inputs) uses[input.value] = {.hasSource = true, .isReady = true};
    for (const std::uint32_t output : graph.outputs) uses[output].isRead = true;
    for (const Node& node : graph.nodes) {
        markValues(node.inputs, uses, &XnnValueUse::isRead);
        markValues(node.outputs, uses, &XnnValueUse::hasSource);
    }
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        Node& node = graph.nodes[index];
        if (const auto found = unknown.find(index); found != unknown.end()) wireByFields(node, found->second, uses);
        markValues(node.outputs, uses, &XnnValueUse::isReady);
    }
}

} // namespace netlens::executorch
