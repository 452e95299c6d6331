#include "formats/pytorch/checkpoint/flow/operand.h"

#include "core/base/limits.h"
#include "core/base/load_budget.h"
#include "core/model/describe.h"
#include "formats/pytorch/torchscript/syntax/term.h"

#include <algorithm>

namespace netlens::pytorch {
namespace {

Datum datumOfOperand(const Operand& operand, ModelBuilder& builder) {
    const auto item = [&](std::size_t index) { return datumOfOperand(operand.items.at(index), builder); };
    switch (operand.kind) {
    case Operand::Kind::Literal: return operand.literal;
    case Operand::Kind::Value: return builder.value(operand.value).name;
    case Operand::Kind::Module: return operand.moduleChain.back().path;
    case Operand::Kind::Slice: return Attributes{{"start", item(0)}, {"stop", item(1)}, {"step", item(2)}};
    case Operand::Kind::Tuple:
    case Operand::Kind::Dict: break;
    }
    DatumList list;
    for (std::size_t index = 0; index < operand.items.size(); ++index) list.push_back(item(index));
    if (operand.kind == Operand::Kind::Tuple) return list;
    Attributes record;
    for (std::size_t index = 0; index + 1 < list.size(); index += 2) {
        const Str* key = list[index].as<Str>();
        record.push_back({key != nullptr ? *key : builder.intern(describeDatum(builder.model(), list[index])),
                          std::move(list[index + 1])});
    }
    return record;
}

} // namespace

Operand Operand::ofItems(Kind kind, std::vector<Operand> items) {
    Operand result{.kind = kind, .items = std::move(items)};
    for (const Operand& item : result.items) {
        result.size += item.size;
        result.depth = std::max(result.depth, item.depth + 1);
    }
    limits::checkNesting(result.depth, limits::kNesting / 2);
    return result;
}

Operand Operand::copy() const {
    LoadBudget::spendMemory((size + moduleChain.size()) * sizeof(Datum));
    return *this;
}

std::vector<ValueId> Operand::values() const {
    if (kind == Kind::Value) return {value};
    std::vector<ValueId> all;
    for (const Operand& item : items) std::ranges::copy(item.values(), std::back_inserter(all));
    return all;
}

void addArgument(Node& node, std::string_view name, const Operand& operand, ModelBuilder& builder) {
    const auto isValue = [](const Operand& each) { return each.kind == Operand::Kind::Value; };
    const std::vector<ValueId> values = operand.values();
    const bool isValueList =
        operand.kind == Operand::Kind::Tuple && !values.empty() && std::ranges::all_of(operand.items, isValue);
    if (!isValue(operand) && !isValueList)
        node.attributes.push_back({builder.intern(name), datumOfOperand(operand, builder)});
    if (!values.empty()) node.inputs.push_back({builder.intern(name), values});
}

} // namespace netlens::pytorch
