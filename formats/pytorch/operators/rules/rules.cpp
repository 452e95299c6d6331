#include "formats/pytorch/operators/rules/rules.h"

#include "formats/pytorch/operators/catalog.h"
#include "formats/pytorch/operators/rules/common.h"

namespace netlens::torch {
namespace rules {
namespace {

const OperatorTable& operatorRows() {
    constexpr std::string_view kHarmless =
        "N C HxW allow_tf32 benchmark cudnn_enable* deterministic enable_gqa momentum output_padding padding_idx "
        "quant_max quant_min scale_grad_by_freq scales* sparse training=False use_input_stats=True scale=1 "
        "input_scale=1 scale=1.0 input_scale=1.0";
    static const OperatorTable kTable({convolutionRules(), productRules(), layerRules(), arithmeticRules(),
                                       elementwiseRules(), viewRules(), indexingRules(), listRules(), reductionRules(),
                                       creationRules(), controlRules()},
                                      Spelling::Exact, kHarmless);
    return kTable;
}

const OperatorRow* findRow(std::string_view name, std::int64_t version) {
    return operatorRows().find(name.starts_with("aten::") ? name.substr(name.find("::") + 2) : name, version);
}

const OperatorRules* findRules(std::string_view name, std::int64_t version) {
    const OperatorRow* row = findRow(name, version);
    return row != nullptr && row->rules ? &*row->rules : nullptr;
}

/// What the operator would give if it did not work in place.
Fact plainResult(const Call& call) {
    const std::string_view name = call.op().name;
    const OperatorRules* plain = findRules(name.substr(0, name.size() - 1), call.op().version);
    return plain != nullptr && plain->shape != nullptr ? plain->shape(call) : Fact();
}

Fact writtenInPlace(const Call& call) {
    Fact before = self(call);
    if (before.isTensor() && !before.items) return before;
    return before.isTensor() ? withElement(before, plainResult(call).scalar()) : Fact();
}

/// An operator's rules as an in-place variant: `writing` for one such as `add_`, and `reshaping` for one such as
/// `squeeze_`.
struct InPlaceRules {
    explicit InPlaceRules(const OperatorRules& plain)
        : writing(plain.withShape(writtenInPlace).withEffect(Effect::WritesElements)),
          reshaping(plain.withShape(plainResult).withEffect(Effect::ChangesShape)) {}

    OperatorRules writing;
    OperatorRules reshaping;
};

const OperatorRules* inPlaceRules(std::string_view name, std::int64_t version) {
    // One for each row, and last one for the operators that have none.
    static const std::vector<InPlaceRules> kVariants = [] {
        std::vector<InPlaceRules> variants;
        for (const OperatorRow& row : operatorRows().rows()) variants.emplace_back(row.rules.value_or(OperatorRules()));
        variants.emplace_back(OperatorRules());
        return variants;
    }();
    const OperatorRow* row = findRow(name.substr(0, name.size() - 1), version);
    const InPlaceRules& variants = row != nullptr ? kVariants[row - operatorRows().rows().data()] : kVariants.back();
    constexpr std::string_view kReshaping = "*resize* set as_strided t squeeze unsqueeze transpose swapdims swapaxes";
    return matchesAnyWord(kReshaping, operatorStem(name)) ? &variants.reshaping : &variants.writing;
}

} // namespace
} // namespace rules

const OperatorRules* operatorRules(std::string_view name, std::int64_t version) {
    using rules::findRules;
    if (const OperatorRules* own = findRules(name, version)) return own;
    // Size arithmetic, under the names that torch.export and ExecuTorch give it.
    if (matchesAnyWord("_operator.* operator.* math.* torch.sym_* executorch_prim::*", name)) {
        return findRules(operatorStem(name), version);
    }
    if (!name.starts_with("aten::")) return nullptr;
    if (name.ends_with("_copy")) return findRules(name.substr(0, name.rfind('_')), version);
    return name.ends_with('_') && !name.ends_with("__") ? rules::inPlaceRules(name, version) : nullptr;
}

} // namespace netlens::torch
