#include "core/analysis/deployment/fusions.h"

#include "core/analysis/deployment/operators.h"
#include "core/model/describe.h"
#include "core/model/notes.h"
#include "core/operations/names.h"

namespace netlens {
namespace {

/// Whether the file keeps only the names of the fused nodes, and some name does not tell its operator. "stem/Relu_1"
/// and "Relu_1" do, and "conv2_bn" does not.
bool hasOnlyLayerNames(const Node& node, std::span<const FusedMember> members) {
    return !members.empty() && attributeAs<DatumList>(node.properties, kFusedFrom.key) != nullptr &&
           std::ranges::any_of(members, [](const FusedMember& member) {
               return member.name.find('/') == std::string_view::npos &&
                      (member.name.empty() || member.name.front() < 'A' || member.name.front() > 'Z');
           });
}

} // namespace

std::vector<std::string_view> fusedOperatorsOf(const Model& model, const Node& node) {
    const Operator& op = model.operatorOf(node);
    const std::vector<FusedMember> members = fusedMembersOf(node);
    if (hasOnlyLayerNames(node, members)) return {shortOperatorName(op.name), "…"};
    std::vector<std::string_view> operators;
    operators.reserve(members.size());
    for (const FusedMember& member : members) operators.push_back(member.type);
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
