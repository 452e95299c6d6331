#include "core/analysis/deployment/fusions.h"

#include "core/analysis/deployment/operators.h"
#include "core/model/describe.h"
#include "core/model/notes.h"
#include "core/operations/names.h"

namespace netlens {

std::vector<std::string_view> fusedOperatorsOf(const Model& model, const Node& node) {
    std::vector<std::string_view> operators;
    for (const FusedMember& member : fusedMembersOf(node)) operators.push_back(member.type);
    const Operator& op = model.operatorOf(node);
    if (!operators.empty() || op.info.rules == nullptr || op.info.rules->fusions == nullptr) return operators;
    shapes::FactSource types(model);
    for (const ops::Fusion& fusion : ops::fusionsOf(shapes::Call(types, node)))
        operators.push_back(fusion.name.title.empty() ? fusion.name.kind : fusion.name.title);
    if (!operators.empty()) operators.insert(operators.begin(), shortOperatorName(op.name));
    return operators;
}

std::vector<FusionGroup> summarizeFusions(const Model& model, GraphId graph, Progress& progress) {
    std::map<std::vector<std::string_view>, FusionGroup> groups;
    for (const NodeId id : operatorsIn(model, graph)) {
        progress.checkCancelled();
        const std::vector<std::string_view> operators = fusedOperatorsOf(model, model.nodes[id]);
        if (!operators.empty()) groups.try_emplace(operators, FusionGroup{operators}).first->second.nodes.push_back(id);
    }
    return byNodeCount(std::move(groups));
}

} // namespace netlens
