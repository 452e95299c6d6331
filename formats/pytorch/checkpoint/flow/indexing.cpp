#include "formats/pytorch/checkpoint/flow/indexing.h"

#include "core/operations/rules.h"
#include "formats/pytorch/checkpoint/flow/aten_call.h"
#include "formats/pytorch/operators/catalog.h"

#include <algorithm>

namespace netlens::pytorch {
namespace {

using namespace shapes;

/// One item between the brackets: a fact, or the start, stop and step of a slice.
struct IndexPart {
    Fact fact;
    Facts slice;

    [[nodiscard]] bool isEllipsis() const { return fact.text == "..."; }
    /// How many axes of the indexed tensor it uses up, not counting those of an ellipsis. A mask (bool or uint8) uses
    /// one for each of its own.
    [[nodiscard]] std::int64_t axesTaken() const {
        if (fact.isTensor() && fact.dtype.bits == 8) return std::ssize(fact.asShape());
        return fact.isNone() || isEllipsis() ? 0 : 1;
    }
};

std::vector<IndexPart> indexParts(const Call& call) {
    const Facts values = call.valuesIn("index");
    auto next = values.begin();
    const auto factOf = [&](const Datum& datum) {
        const Str* text = datum.as<Str>();
        const bool isValue = text != nullptr && next != values.end() && *text == call.model().values[next->source].name;
        return isValue ? *next++ : factOfDatum(datum);
    };
    const Datum* index = findAttribute(call.node().attributes, "index");
    std::vector<IndexPart> parts;
    if (index == nullptr) {
        for (const Fact& value : values) parts.push_back({value});
        return parts;
    }
    for (const Datum& item : index->as<DatumList>() != nullptr ? *index->as<DatumList>() : DatumList{*index}) {
        IndexPart& part = parts.emplace_back();
        if (const auto* slice = item.as<Attributes>()) {
            for (const Attribute& bound : *slice) part.slice.push_back(factOf(bound.value));
        } else {
            part.fact = factOf(item);
        }
    }
    return parts;
}

AtenCall sliceCall(const Facts& slice) {
    AtenCall aten("slice");
    aten.with("start", slice.at(0)).with("end", slice.at(1)).with("step", slice.at(2));
    return aten;
}

Fact indexedList(const Fact& list, const IndexPart& part) {
    if (!part.slice.empty()) return sliceCall(part.slice).with("l", list).result();
    return AtenCall("__getitem__").with("list", list).with("idx", part.fact).result();
}

/// The result of `self[index]`. As in PyTorch, numbers, slices and None are applied first, and then all tensors at
/// once.
Fact indexedResult(const Call& call) {
    Fact result = call.arg("self");
    const std::vector<IndexPart> parts = indexParts(call);
    if (result.isList() && parts.size() == 1) return indexedList(result, parts.front());
    std::int64_t ellipsisAxes = std::ssize(result.asShape());
    for (const IndexPart& part : parts) ellipsisAxes -= part.axesTaken();
    Facts tensors;
    std::int64_t axis = 0;
    for (const IndexPart& part : parts) {
        const auto apply = [&](AtenCall aten) {
            result = aten.with("self", result).with("dim", intFact(axis)).result();
        };
        std::int64_t passed = 1;
        if (!part.slice.empty()) {
            apply(sliceCall(part.slice));
        } else if (part.fact.kind == Fact::Kind::Integer) {
            apply(AtenCall("select").with("index", part.fact));
            passed = 0;
        } else if (part.fact.isNone()) {
            apply(AtenCall("unsqueeze"));
        } else if (part.isEllipsis() && ellipsisAxes >= 0) {
            passed = ellipsisAxes;
        } else if (part.fact.isTensor()) {
            tensors.push_back(part.fact);
            axis += part.axesTaken();
            continue;
        } else {
            throw Undecided();
        }
        axis += passed;
        tensors.insert(tensors.end(), passed, noneFact());
    }
    if (std::ranges::none_of(tensors, &Fact::isTensor)) return result;
    return AtenCall("index").with("self", result).with("indices", listFact(std::move(tensors))).result();
}

Fact assignedResult(const Call& call) {
    return tensorLike(call.arg("self"));
}

} // namespace

OperatorInfo functionInfo(std::string_view name) {
    static const OperatorRules kGet{indexedResult, nullptr, OperatorRules::Effect::Aliases};
    static const OperatorRules kSet{assignedResult, nullptr, OperatorRules::Effect::WritesElements};
    if (name == "_operator.getitem") return {.category = Category::Bookkeeping, .rules = &kGet};
    if (name == "getitem" || name == "setitem")
        return {.category = Category::Tensor, .rules = name == "getitem" ? &kGet : &kSet};
    const OperatorRules* keepsType = torch::operatorInfo("aten::clone").rules;
    if (name == "torchvision::stochastic_depth") return {.category = Category::Dropout, .rules = keepsType};
    if (name == "torch.nn.functional.normalize") return {.category = Category::Normalization, .rules = keepsType};
    if (name == "torch._assert") return {.category = Category::Bookkeeping};
    // The rules go by ATen's names of arguments, which a call that fits no schema does not have.
    if (name.find("::") != std::string_view::npos || name.starts_with("_operator.") || name.starts_with("math."))
        return torch::operatorInfo(name);
    return {};
}

} // namespace netlens::pytorch
