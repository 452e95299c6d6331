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
    const Alias* alias = m_aliases.find(value);
    const NodeId* writer = m_writers.find(alias != nullptr ? alias->base : value);
    if (writer == nullptr || (alias != nullptr && alias->producer >= *writer)) return;
    const auto place = std::ranges::lower_bound(writers, *writer);
    if (place == writers.end() || *place != *writer) writers.insert(place, *writer);
}

void WriteOrder::noteWrite(Id value, NodeId node) {
    m_writers[baseOf(value)] = node;
}

void WriteOrder::noteAlias(Id result, Id source, NodeId node) {
    const Id base = baseOf(source);
    m_aliases[result] = {base, node};
}

WriteOrder::Id WriteOrder::baseOf(Id value) const {
    const Alias* alias = m_aliases.find(value);
    return alias != nullptr ? alias->base : value;
}

} // namespace netlens::torch
