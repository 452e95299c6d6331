#include "formats/pytorch/torchscript/write_order.h"

namespace netlens::torchscript {

std::vector<NodeId> WriteOrder::writersBefore(const Step& step) const {
    std::vector<NodeId> writers;
    const auto addWriter = [&](const Term& leaf) {
        if (leaf.is<Proxy>()) m_order.addWriterOf(leaf.as<Proxy>()->id, writers);
    };
    for (const Operand& operand : step.operands) forEachLeaf(operand.term, addWriter);
    for (const Merge& merge : step.merges)
        if (merge.live) addWriter(merge.initial);
    return writers;
}

void WriteOrder::note(const Step& step, NodeId node) {
    for (const Operand& operand : step.operands)
        if (operand.written && operand.term.is<Proxy>()) m_order.noteWrite(operand.term.as<Proxy>()->id, node);
    const Proxy* first = step.operands.empty() ? nullptr : step.operands.front().term.as<Proxy>();
    if (first == nullptr) return;
    if (torch::WriteOrder::isView(step.op) || (step.operands.front().written && step.results.size() == 1)) {
        for (const ProxyId result : step.results) m_order.noteAlias(result, first->id, node);
    }
}

} // namespace netlens::torchscript
