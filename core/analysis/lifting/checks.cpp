#include "core/analysis/lifting/passes.h"

namespace netlens::lifting {
namespace {

/// Whether the node is a check: arithmetic on plain numbers, or a branch on one whose arms only test a tensor or bring
/// it into shape. `computesInside` says that some node in its subgraphs does more than that.
bool onlyChecksOrAdapts(Matcher& matcher, NodeId node, bool computesInside) {
    Dataflow& flow = matcher.flow();
    if (matcher.lifting().unitOfNode[node] != kNone || flow.hasControlEdge(node) || computesInside) return false;
    const auto isNumber = [&](ValueId value) { return matcher.isFixed(value) || flow.isPlain(value); };
    if (!flow.model().nodes[node].subgraphs.empty())
        return flow.rules(node).branches && flow.input(node) != kNone && isNumber(flow.input(node));
    return flow.isPure(node) && flow.info(node).category == Category::Bookkeeping &&
           std::ranges::all_of(flow.dataInputs(node), isNumber);
}

} // namespace

// The checks that read only the model's arguments and state share one unit, before the network. Each checking branch
// that follows some other operation gets a unit of its own.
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

    std::vector<bool> followsOperation(model.nodes.size());
    const auto newUnit = [&](NodeId node, ScopeId scope) {
        return addUnit(lifting, {Unit::Kind::Bookkeeping, scope, {{{}, Category::Bookkeeping, node}}}, {});
    };
    UnitId sharedUnit = kNone;
    for (const NodeId node : flow.order()) {
        const NodeId owner = flow.ownerOf(node);
        if (lifting.roles[node] >= NodeRole::Constant) continue;
        const bool isOperation =
            lifting.roles[node] == NodeRole::Operation && !isCheck[node] && (owner == kNone || !isCheck[owner]);
        followsOperation[node] =
            followsOperation[node] || isOperation || std::ranges::any_of(flow.dataInputs(node), [&](ValueId value) {
                return flow.producer(value) != kNone && followsOperation[flow.producer(value)];
            });
        if (owner != kNone && followsOperation[node]) followsOperation[owner] = true;
        if (!isCheck[node] || owner != kNone || followsOperation[node]) continue;
        if (sharedUnit == kNone) sharedUnit = newUnit(node, kNone);
        lifting.unitOfNode[node] = sharedUnit;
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
