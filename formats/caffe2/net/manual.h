#pragma once

#include "formats/common/glossary/manual.h"

namespace netlens::caffe2 {

/// The ports, arguments and defaults of Caffe2's operators, by `Operator::name`.
[[nodiscard]] glossary::Manual manual();

/// For `OperatorInfo::help`.
[[nodiscard]] OperatorHelp helpOfNode(const Model& model, const Node& node);

} // namespace netlens::caffe2
