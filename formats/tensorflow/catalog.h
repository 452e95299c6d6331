#pragma once

#include "formats/common/glossary/manual.h"

namespace netlens::tensorflow {

[[nodiscard]] glossary::Manual manual();
[[nodiscard]] OperatorInfo operatorInfo(std::string_view name);

/// The place of a named result among those of an operator, if the manual tells it.
[[nodiscard]] std::optional<std::size_t> positionOfOutput(std::string_view op, std::string_view port);

} // namespace netlens::tensorflow
