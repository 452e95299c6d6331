#include "core/analysis/lifting/lift.h"

#include "core/analysis/lifting/passes.h"

namespace netlens {

std::shared_ptr<const Lifting> lift(const Model& model, GraphId graph, Progress& progress) {
    using namespace lifting;
    Dataflow flow(model, graph, progress);
    Lifting result{.graph = graph};
    result.unitOfNode.assign(model.nodes.size(), kNone);
    result.values.resize(model.values.size());
    assignRoles(flow, result);
    result.units.reserve(std::ranges::count(result.roles, NodeRole::Operation));

    Matcher matcher(flow, result);
    // Attention comes after rotary embedding, whose products it could take for its own scale.
    for (const auto match :
         {matchActivation, matchNormalization, matchRotary, matchAttention, matchLinear, matchConvolutionBias}) {
        progress.checkCancelled();
        for (const NodeId node : flow.order()) {
            if (matcher.isFree(node)) match(matcher, node);
        }
    }
    gatherChecks(matcher);
    gatherMasks(matcher);
    addStoredUnits(flow, result);
    addBadges(matcher);
    progress.checkCancelled();
    placeHiddenNodes(flow, result);
    connectUnits(flow, result);
    return std::make_shared<const Lifting>(std::move(result));
}

} // namespace netlens
