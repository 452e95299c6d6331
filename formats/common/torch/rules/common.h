#pragma once

#include "core/analysis/shapes/geometry.h"
#include "core/analysis/shapes/rules.h"

// What PyTorch's rules share. They name arguments as PyTorch's schemas do, and supply the schemas' defaults.
namespace netlens::torch::rules {

using namespace shapes;
using Effect = OperatorRules::Effect;

// The parts of the table. A name without a namespace is in "aten::".
[[nodiscard]] RuleRows controlRules();
[[nodiscard]] RuleRows convolutionRules();
[[nodiscard]] RuleRows creationRules();
[[nodiscard]] RuleRows elementwiseRules();
[[nodiscard]] RuleRows indexingRules();
[[nodiscard]] RuleRows layerRules();
[[nodiscard]] RuleRows listRules();
[[nodiscard]] RuleRows productRules();
[[nodiscard]] RuleRows reductionRules();
[[nodiscard]] RuleRows viewRules();

constexpr DType kBool{"bool", Encoding::Bool, 8};
constexpr DType kInt64{"int64", Encoding::Signed, 64};
constexpr DType kFloat32{"float32", Encoding::Float, 32};

/// Whether the node comes from a file older than the last change to its operator: see `operatorVersion`.
[[nodiscard]] inline bool hasOldMeaning(const Call& call) {
    return call.op().version != 0;
}
/// The first of `names` that the node has.
[[nodiscard]] std::string_view firstNamed(const Call& call, std::initializer_list<std::string_view> names);
/// The first argument, which schemas give a dozen names.
[[nodiscard]] Fact self(const Call& call);
/// The second argument of a binary operator.
[[nodiscard]] Fact other(const Call& call);
/// A tensor of the first argument's dtype.
[[nodiscard]] Fact likeSelf(const Call& call, std::optional<Sizes> shape);
/// The rule of an operator that keeps dtype and shape.
[[nodiscard]] Fact sameType(const Call& call);
/// A list argument with one entry for each of `count` axes; a single entry stands for all.
[[nodiscard]] Sizes perAxis(const Call& call, std::string_view name, std::size_t count, Sizes fallback = {});

/// The dtype that an argument names, or `fallback` if it is None.
[[nodiscard]] DType dtypeArgument(const Call& call, DType fallback, std::string_view name = "dtype");
[[nodiscard]] bool isIntegral(const DType& dtype);
[[nodiscard]] bool isFloating(const DType& dtype);
/// What an operator that only makes floating-point numbers makes of `dtype`.
[[nodiscard]] DType floatingFor(const DType& dtype);
/// The dtype of a magnitude.
[[nodiscard]] DType realFor(const DType& dtype);
/// By PyTorch's promotion rules, from tensors and plain numbers.
[[nodiscard]] DType resultType(const Facts& operands);
/// `tensor` holding `number`, converted to its dtype, if it has one element.
[[nodiscard]] Fact holding(Fact tensor, const Fact& number);

} // namespace netlens::torch::rules
