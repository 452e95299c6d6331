#include "formats/om/fusions.h"

#include "core/model/notes.h"
#include "core/operations/names.h"

namespace netlens::om {
namespace {

/// What was fused into the node, without the first member of the node's own kind, which is the node itself.
std::vector<ops::Fusion> fusedMembers(const ops::Call& call) {
    std::vector<ops::Fusion> fusions;
    bool hasOwn = false;
    for (const FusedMember& member : fusedMembersOf(call.node())) {
        const std::optional<ops::Fusion> fusion = ops::fusionNamed(member.type);
        if (!fusion) continue;
        const bool isOwn = !hasOwn && fusion->name.kind == ops::nameOf(call.op().info.rules).kind;
        hasOwn = hasOwn || isOwn;
        if (!isOwn) fusions.push_back(*fusion);
    }
    return fusions;
}

} // namespace

ops::OperatorRows withFusions(ops::OperatorRows rows) {
    for (ops::OperatorRow& row : rows) {
        if (row.rules) row.rules->fusions = fusedMembers;
    }
    return rows;
}

} // namespace netlens::om
