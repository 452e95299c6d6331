#include "formats/pytorch/operators/write_order.h"

#include <algorithm>
#include <unordered_set>

namespace netlens::torch {

bool WriteOrder::isView(std::string_view op) {
    // The last three give a view whenever they can.
    static const std::unordered_set<std::string_view> kViews{
        "slice",           "select",       "narrow",    "view",
        "view_as",         "permute",      "transpose", "t",
        "numpy_T",         "mT",           "movedim",   "moveaxis",
        "swapaxes",        "swapdims",     "squeeze",   "unsqueeze",
        "unflatten",       "diagonal",     "expand",    "expand_as",
        "as_strided",      "unfold",       "split",     "split_with_sizes",
        "tensor_split",    "chunk",        "unbind",    "alias",
        "detach",          "real",         "imag",      "view_as_real",
        "view_as_complex", "_unsafe_view", "reshape",   "flatten",
        "contiguous"};
    constexpr std::string_view kNamespace = "aten::";
    return op.starts_with(kNamespace) && kViews.contains(op.substr(kNamespace.size()));
}

void WriteOrder::addWriterOf(Id value, std::vector<NodeId>& writers) const {
    if (m_writers.empty()) return;
    const auto writer = m_writers.find(baseOf(value));
    if (writer == m_writers.end()) return;
    const auto alias = m_aliases.find(value);
    if (alias != m_aliases.end() && alias->second.producer >= writer->second) return;
    const auto place = std::ranges::lower_bound(writers, writer->second);
    if (place == writers.end() || *place != writer->second) writers.insert(place, writer->second);
}

void WriteOrder::noteWrite(Id value, NodeId node) {
    m_writers[baseOf(value)] = node;
}

void WriteOrder::noteAlias(Id result, Id source, NodeId node) {
    m_aliases.insert_or_assign(result, Alias{baseOf(source), node});
}

WriteOrder::Id WriteOrder::baseOf(Id value) const {
    const auto alias = m_aliases.find(value);
    return alias != m_aliases.end() ? alias->second.base : value;
}

} // namespace netlens::torch
