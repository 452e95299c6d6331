#include "core/analysis/lifting/passes.h"

namespace netlens::lifting {
namespace {

/// Whether the node computes nothing from the elements of a tensor. `computesInside` is that of its subgraphs.
bool onlyChecksOrAdapts(Matcher& matcher, NodeId node, bool computesInside) {
    Dataflow& flow = matcher.flow();
    if (matcher.lifting().unitOfNode[node] != kNone || flow.isOrdered(node) || computesInside) return false;
    const auto isNumber = [&](ValueId value) { return matcher.isFixed(value) || flow.isPlain(value); };
    if (!flow.model().nodes[node].subgraphs.empty())
        return flow.rules(node).branches && flow.input(node) != kNone && isNumber(flow.input(node));
    return flow.isPure(node) && flow.info(node).category == Category::Bookkeeping &&
           std::ranges::all_of(flow.dataInputs(node), isNumber);
}

} // namespace

// All that reads only the model's arguments and state is one unit. Any later branch is one of its own.
void gatherChecks(Matcher& matcher) {
    Dataflow& flow = matcher.flow();
    Lifting& lifting = matcher.lifting();
    const Model& model = flow.model();
    std::vector<bool> computesInside(model.nodes.size());
    std::vector<bool> isCheck(model.nodes.size());
    for (const NodeId node : flow.order()) {
        if (lifting.roles[node] > NodeRole::Operation) continue;
        isCheck[node] = onlyChecksOrAdapts(matcher, node, computesInside[node]);
        const bool adapts =
            matcher.isFree(node) &&
            (flow.is<Fill>(node) || flow.is<Slice>(node) || flow.info(node).category == Category::Shape ||
             flow.info(node).category == Category::Bookkeeping) &&
            !computesInside[node];
        if (const NodeId owner = flow.ownerOf(node); owner != kNone && !isCheck[node] && !adapts)
            computesInside[owner] = true;
    }

    std::vector<bool> followsOther(model.nodes.size());
    const auto newUnit = [&](NodeId node, ScopeId scope) {
        return addUnit(lifting, {Unit::Kind::Bookkeeping, scope, {{{}, Category::Bookkeeping, node}}}, {});
    };
    UnitId opening = kNone;
    for (const NodeId node : flow.order()) {
        const NodeId owner = flow.ownerOf(node);
        if (lifting.roles[node] >= NodeRole::Constant) continue;
        const bool isOther =
            lifting.roles[node] == NodeRole::Operation && !isCheck[node] && (owner == kNone || !isCheck[owner]);
        followsOther[node] =
            followsOther[node] || isOther || std::ranges::any_of(flow.dataInputs(node), [&](ValueId value) {
                return flow.producer(value) != kNone && followsOther[flow.producer(value)];
            });
        if (owner != kNone && followsOther[node]) followsOther[owner] = true;
        if (!isCheck[node] || owner != kNone || followsOther[node]) continue;
        if (opening == kNone) opening = newUnit(node, kNone);
        lifting.unitOfNode[node] = opening;
    }
    for (auto node = flow.order().rbegin(); node != flow.order().rend(); ++node) {
        UnitId& unit = lifting.unitOfNode[*node];
        const NodeId owner = flow.ownerOf(*node);
        if (owner != kNone && lifting.unitOfNode[owner] != kNone) {
            unit = lifting.unitOfNode[owner];
        } else if (isCheck[*node] && unit == kNone && !model.nodes[*node].subgraphs.empty()) {
            unit = newUnit(*node, model.nodes[*node].scope);
        }
    }
}

} // namespace netlens::lifting
