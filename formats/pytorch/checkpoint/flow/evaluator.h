#pragma once

#include "formats/pytorch/checkpoint/flow/flow_writer.h"

namespace netlens::pytorch {

/// Follows the code of the module at `self` without running anything: each call in it becomes nodes inside `frame`.
/// Returns the code's result. A required parameter with no argument is unknown.
[[nodiscard]] Operand evaluateCode(const Code& code, const Operand::ModuleRef& self, const CallArguments& arguments,
                                   ScopeId frame, FlowWriter& writer);

} // namespace netlens::pytorch
