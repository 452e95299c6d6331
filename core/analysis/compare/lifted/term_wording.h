#pragma once

#include "core/analysis/compare/lifted/match_terms.h"

#include <string>

// Terms as printable text.
namespace netlens::compare {

/// Where the name of an attribute, a port or an input is cut.
constexpr std::size_t kLongestNameInChange = 80;

/// "GELU", or the name of its stored operator.
[[nodiscard]] std::string describeTerm(const Model& model, const terms::Term& term);
/// The name of the input or the node that gives an operand.
[[nodiscard]] std::string describeSource(const TermGraphs& graphs, std::size_t side, const terms::Operand& operand);
[[nodiscard]] std::string describeNumber(terms::Approximate number);
[[nodiscard]] std::string describeArgument(const terms::Argument& argument);
/// "0.5·x + 1"
[[nodiscard]] std::string describeScaling(const terms::Operand& operand);
/// "transpose(0,2,1,3)": the last few steps that gave an operand its layout.
[[nodiscard]] std::string describeSteps(const terms::Computation& computation, const terms::Operand& operand);
/// Why a term with this doubt is undecided, translated.
[[nodiscard]] std::string describeDoubt(const Model& model, const terms::Doubt& doubt);

} // namespace netlens::compare
