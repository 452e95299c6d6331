#pragma once

#include "formats/pytorch/torchscript/trace/overloads.h"

namespace netlens::torchscript {

/// Folds or records a call of the operator `op` ("aten::add"), whose text must outlive the recorder. Gives None, its
/// one result, or a tuple of its results. Bytecode names the `overload`; source text does not.
Term callOperator(Recorder& recorder, std::string_view op, Arguments arguments,
                  std::optional<std::string_view> overload = {});

/// Records a step that stands for something that cannot be followed, with one result.
Term callOpaque(Recorder& recorder, std::string_view op, Arguments arguments, std::string warning);

} // namespace netlens::torchscript
