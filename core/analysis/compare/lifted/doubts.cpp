#include "core/analysis/compare/lifted/doubts.h"

#include "core/analysis/compare/attributes.h"
#include "core/analysis/compare/lifted/term_wording.h"
#include "core/model/describe.h"

#include <algorithm>

namespace netlens::compare {
namespace {

/// Whether two attributes are equal. Nothing if that cannot be told, as when they are not numbers, texts or lists of
/// those.
std::optional<bool> arePlainAndEqual(const Datum& a, const Datum& b) {
    const auto* listA = a.as<DatumList>();
    const auto* listB = b.as<DatumList>();
    if (listA != nullptr && listB != nullptr) {
        std::optional<bool> equal = listA->size() == listB->size();
        for (std::size_t index = 0; equal == true && index < listA->size(); ++index)
            equal = arePlainAndEqual((*listA)[index], (*listB)[index]);
        return equal;
    }
    const shapes::Fact x = shapes::factOfDatum(a);
    const shapes::Fact y = shapes::factOfDatum(b);
    if (x.isNumber() && y.isNumber()) {
        // An axis may count from the end.
        if (!x.real && !y.real && (x.asReal() < 0) != (y.asReal() < 0)) return std::nullopt;
        return agree(terms::Approximate::literal(x.asReal()), terms::Approximate::literal(y.asReal()));
    }
    if (a.as<Str>() != nullptr && b.as<Str>() != nullptr) return x.text == y.text;
    return x.isNone() && y.isNone() ? std::optional(true) : std::nullopt;
}

} // namespace

std::string compareDoubts(const std::array<const Model*, 2>& models, const std::array<const terms::Term*, 2>& terms,
                          std::vector<Change>& changes) {
    const std::size_t worse = terms[kA]->doubt.cause >= terms[kB]->doubt.cause ? kA : kB;
    const terms::Doubt& doubt = terms[worse]->doubt;
    if (!doubt) return {};
    std::string reason = describeDoubt(*models[worse], doubt);
    if (doubt.cause >= terms::Doubt::Cause::Setting || terms[kA]->doubt.node == kNone || terms[kB]->doubt.node == kNone)
        return reason;
    const std::array nodes{&models[kA]->nodes[terms[kA]->doubt.node], &models[kB]->nodes[terms[kB]->doubt.node]};
    const Operator& a = models[kA]->operatorOf(*nodes[kA]);
    const Operator& b = models[kB]->operatorOf(*nodes[kB]);
    // Formats that share operators share their rules. Others may only share a name.
    const bool isOneOperator =
        a.name == b.name && (a.info.rules != nullptr ? a.info.rules == b.info.rules
                                                     : models[kA]->format == models[kB]->format ||
                                                           a.name.find("::") != std::string_view::npos);
    if (!isOneOperator || (models[kA]->format == models[kB]->format && a.version != b.version)) return reason;
    bool isOpen =
        !std::ranges::equal(terms[kA]->operands, terms[kB]->operands, {}, &terms::Operand::name, &terms::Operand::name);
    for (const std::size_t side : kSides) {
        for (const Attribute& own : nodes[side]->attributes) {
            const Datum* other = findAttribute(nodes[1 - side]->attributes, own.name);
            const std::optional<bool> equal = other != nullptr ? arePlainAndEqual(own.value, *other) : std::nullopt;
            // One that is left out has its default, which netlens does not know.
            isOpen = isOpen || (!equal && (other != nullptr || own.value.as<std::monostate>() == nullptr));
            if (equal == false && side == kA && terms[kA]->kind == terms::Term::Kind::Opaque)
                addChange(changes, {Change::Aspect::Attribute,
                                    elided(own.name, kLongestNameInChange),
                                    {describeDatum(*models[kA], own.value), describeDatum(*models[kB], *other)}});
            isOpen = isOpen || equal == false;
        }
    }
    return isOpen ? reason : std::string();
}

} // namespace netlens::compare
