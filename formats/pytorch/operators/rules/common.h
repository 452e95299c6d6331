#pragma once

#include "core/operations/names.h"
#include "core/operations/table.h"

// What the parts of PyTorch's operator table share. Most rows read a node as a neutral operation; the rest have a rule
// of their own. Both name arguments as PyTorch's schemas do, and supply the schemas' defaults.
namespace netlens::torch::rules {

using namespace ops;
using Effect = OperatorRules::Effect;

// The parts of the table. A name without a namespace is in "aten::".
[[nodiscard]] OperatorRows arithmeticRules();
[[nodiscard]] OperatorRows controlRules();
[[nodiscard]] OperatorRows convolutionRules();
[[nodiscard]] OperatorRows creationRules();
[[nodiscard]] OperatorRows elementwiseRules();
[[nodiscard]] OperatorRows indexingRules();
[[nodiscard]] OperatorRows layerRules();
[[nodiscard]] OperatorRows listRules();
[[nodiscard]] OperatorRows productRules();
[[nodiscard]] OperatorRows reductionRules();
[[nodiscard]] OperatorRows viewRules();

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
/// `rules` for an operator whose result may share its first argument's memory.
[[nodiscard]] inline OperatorRules aliasing(const OperatorRules& rules) {
    return rules.withEffect(Effect::Aliases);
}
/// A list argument with one entry for each of `count` axes; a single entry stands for all.
[[nodiscard]] Sizes perAxis(const Call& call, std::string_view name, std::size_t count, Sizes fallback = {});

/// A factor that is 1 unless it is given; not a number if it is not known.
[[nodiscard]] double factorArgument(const Call& call, std::string_view name);
/// What an operator such as "quantized::conv2d_add_relu" does after its own operation.
[[nodiscard]] std::vector<Fusion> fusionsInName(const Call& call);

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

} // namespace netlens::torch::rules
