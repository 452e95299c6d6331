#include "core/operations/rules.h"

namespace netlens {
namespace {

template <typename Member, typename Content>
OperatorRules withMember(OperatorRules rules, Member OperatorRules::*member, Content content) {
    rules.*member = content;
    return rules;
}

} // namespace

OperatorRules OperatorRules::withShape(decltype(shape) rule) const {
    return withMember(*this, &OperatorRules::shape, rule);
}

OperatorRules OperatorRules::withFlops(decltype(flops) rule) const {
    return withMember(*this, &OperatorRules::flops, rule);
}

OperatorRules OperatorRules::withEffect(Effect other) const {
    return withMember(*this, &OperatorRules::effect, other);
}

OperatorRules OperatorRules::inCategory(Category other) const {
    return withMember(*this, &OperatorRules::category, other);
}

OperatorRules OperatorRules::asFused() const {
    return withMember(*this, &OperatorRules::fused, true);
}

OperatorRules OperatorRules::withFusions(decltype(fusions) rule) const {
    return withMember(*this, &OperatorRules::fusions, rule);
}

OperatorRules OperatorRules::readingOnlyTypes() const {
    return withMember(*this, &OperatorRules::readsOnlyTypes, true);
}

namespace ops {

std::optional<Operation> operationOf(const Call& call) {
    const OperatorRules* rules = call.op().info.rules;
    if (rules == nullptr || rules->operation == nullptr) return std::nullopt;
    return ifKnown([&] { return rules->operation(call); });
}

Function functionOf(const Call& call) {
    const OperatorRules* rules = call.op().info.rules;
    return rules != nullptr ? rules->function : Function::Other;
}

} // namespace ops
} // namespace netlens
