#include "formats/om/fusions.h"

#include "core/operations/names.h"

namespace netlens::om {
namespace {

/// Where a file has no types, frameworks have named each operator after its own, as in "stem/Relu_1".
std::string_view typeInName(std::string_view name) {
    name.remove_prefix(name.rfind('/') + 1);
    const std::size_t number = name.find_last_not_of("0123456789");
    return number != std::string_view::npos && name[number] == '_' ? name.substr(0, number) : name;
}

std::vector<ops::Fusion> fusedMembers(const ops::Call& call) {
    const Datum* members = findAttribute(call.node().properties, kFusedFrom.key);
    std::vector<ops::Fusion> fusions;
    if (members == nullptr) return fusions;
    bool hasOwn = false;
    const auto add = [&](std::string_view type) {
        const std::optional<ops::Fusion> fusion = ops::fusionNamed(type);
        if (!fusion) return;
        const bool isOwn = !hasOwn && fusion->name.kind == ops::nameOf(call.op().info.rules).kind;
        hasOwn = hasOwn || isOwn;
        if (!isOwn) fusions.push_back(*fusion);
    };
    if (const auto* typed = members->as<Attributes>()) {
        for (const Attribute& member : *typed) {
            if (const auto* type = member.value.as<Str>()) add(*type);
        }
    } else if (const auto* names = members->as<DatumList>()) {
        for (const Datum& member : *names) {
            if (const auto* name = member.as<Str>()) add(typeInName(*name));
        }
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
