#include "formats/common/torch/rules/rules.h"

#include "formats/common/torch/catalog.h"
#include "formats/common/torch/rules/common.h"
#include "formats/common/torch/words.h"

namespace netlens::torch {
namespace rules {
namespace {

const OperatorRules* findRules(std::string_view name) {
    static const RuleTable kTable{controlRules(),   convolutionRules(), creationRules(), elementwiseRules(),
                                  indexingRules(),  layerRules(),       listRules(),     productRules(),
                                  reductionRules(), viewRules()};
    return kTable.find(name.starts_with("aten::") ? name.substr(name.find("::") + 2) : name);
}

/// What the operator would give if it did not work in place.
Fact plainResult(const Call& call) {
    const std::string_view name = call.op().name;
    const OperatorRules* plain = findRules(name.substr(0, name.size() - 1));
    return plain != nullptr && plain->shape != nullptr ? plain->shape(call) : Fact();
}

Fact writtenInPlace(const Call& call) {
    Fact before = self(call);
    if (before.isTensor() && !before.items) return before;
    return before.isTensor() ? holding(before, plainResult(call).scalar()) : Fact();
}

Int flopsInPlace(const Call& call) {
    const std::string_view name = call.op().name;
    return findRules(name.substr(0, name.size() - 1))->flops(call);
}

const OperatorRules* inPlaceRules(std::string_view name) {
    static constexpr OperatorRules kWrites{writtenInPlace, nullptr, Effect::WritesElements};
    static constexpr OperatorRules kMultiplies{writtenInPlace, flopsInPlace, Effect::WritesElements};
    static constexpr OperatorRules kReshapes{plainResult, nullptr, Effect::ChangesShape};
    constexpr std::string_view kReshaping = "*resize* set as_strided t squeeze unsqueeze transpose swapdims swapaxes";
    if (matchesAnyWord(kReshaping, operatorStem(name))) return &kReshapes;
    const OperatorRules* plain = findRules(name.substr(0, name.size() - 1));
    return plain != nullptr && plain->flops != nullptr ? &kMultiplies : &kWrites;
}

} // namespace
} // namespace rules

const OperatorRules* operatorRules(std::string_view name) {
    using rules::findRules;
    if (const OperatorRules* own = findRules(name)) return own;
    // Size arithmetic, under the names that torch.export and ExecuTorch give it.
    if (matchesAnyWord("_operator.* operator.* math.* torch.sym_* executorch_prim::*", name)) {
        return findRules(operatorStem(name));
    }
    if (!name.starts_with("aten::")) return nullptr;
    if (name.ends_with("_copy")) return findRules(name.substr(0, name.rfind('_')));
    return name.ends_with('_') && !name.ends_with("__") ? rules::inPlaceRules(name) : nullptr;
}

} // namespace netlens::torch
