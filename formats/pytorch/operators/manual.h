#pragma once

#include "formats/common/glossary/manual.h"

namespace netlens::torch {

/// The help for PyTorch's operators, by their names as `operatorStem` gives them. The schemas name the arguments and
/// have their defaults, so a row lists, as its inputs, only the arguments whose names do not say what they are.
[[nodiscard]] glossary::Manual manual();

/// For `OperatorInfo::help`.
[[nodiscard]] OperatorHelp helpOfNode(const Model& model, const Node& node);

} // namespace netlens::torch
