#include "formats/pytorch/torchscript/write_order.h"

#include "formats/common/torch/words.h"

#include <algorithm>

namespace netlens::torchscript {

FlowId WriteOrder::baseOf(FlowId flow) const {
    const FlowId* base = lookUp(m_bases, flow);
    return base != nullptr ? *base : flow;
}

std::vector<NodeId> WriteOrder::writersBefore(const Step& step) const {
    std::vector<NodeId> writers;
    const auto addWriter = [&](const Term& leaf) {
        if (const NodeId* writer = leaf.is<Flow>() ? lookUp(m_writers, baseOf(leaf.as<Flow>()->id)) : nullptr)
            writers.push_back(*writer);
    };
    for (const Operand& operand : step.operands) forEachLeaf(operand.term, addWriter);
    for (const Merge& merge : step.merges)
        if (merge.live) addWriter(merge.initial);
    std::ranges::sort(writers);
    writers.erase(std::unique(writers.begin(), writers.end()), writers.end());
    return writers;
}

void WriteOrder::note(const Step& step, NodeId node) {
    constexpr std::string_view kViews =
        "aten::slice aten::select aten::narrow aten::view aten::permute aten::transpose "
        "aten::t aten::squeeze aten::unsqueeze aten::diagonal";
    for (const Operand& operand : step.operands)
        if (operand.written && operand.term.is<Flow>()) m_writers[baseOf(operand.term.as<Flow>()->id)] = node;
    const Flow* viewed = step.operands.empty() ? nullptr : step.operands.front().term.as<Flow>();
    if (viewed == nullptr || step.results.size() != 1 || !torch::matchesAnyWord(kViews, step.op)) return;
    const FlowId base = baseOf(viewed->id);
    m_bases[step.results.front()] = base;
}

} // namespace netlens::torchscript
