#include "core/analysis/lifting/arranging.h"

#include <algorithm>

namespace netlens::lifting {
namespace {

bool isWholeNumber(const DType& dtype) {
    return dtype.encoding == Encoding::Signed;
}

/// Whether the operands after the first, if they are whole numbers, only say how to arrange the others.
bool takesArrangement(Dataflow& flow, NodeId node, const std::function<bool(ValueId)>& isData) {
    if (flow.is<Transpose>(node) || flow.is<Reshape>(node) || flow.is<Expand>(node) || flow.is<Reduction>(node))
        return true;
    return flow.info(node).category == Category::Tensor && !flow.is<Concatenate>(node) &&
           std::ranges::any_of(flow.inputs(node), [&](ValueId value) {
               const DType dtype = flow.fact(value).dtype;
               return isData(value) && (isReal(dtype) || dtype.name.empty());
           });
}

} // namespace

std::vector<bool> findArrangingNodes(Dataflow& flow, const std::function<bool(ValueId)>& isData) {
    std::vector<bool> arranges(flow.model().nodes.size());
    std::vector<bool> takes(arranges.size());
    const auto onlyArranges = [&](ValueId value) {
        return !flow.isResult(value) && isWholeNumber(flow.fact(value).dtype) &&
               std::ranges::all_of(flow.uses(value), [&](NodeId reader) {
                   return arranges[reader] || (takes[reader] && flow.input(reader) != value);
               });
    };
    for (auto node = flow.order().rbegin(); node != flow.order().rend(); ++node) {
        takes[*node] = takesArrangement(flow, *node, isData);
        arranges[*node] = !flow.outputs(*node).empty() && std::ranges::all_of(flow.outputs(*node), onlyArranges);
    }
    return arranges;
}

} // namespace netlens::lifting
