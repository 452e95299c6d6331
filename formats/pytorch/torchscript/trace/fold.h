#pragma once

#include "formats/pytorch/torchscript/trace/overloads.h"

namespace netlens::torchscript {

/// Carries out an operator on plain numbers, strings and known containers, which may change a list or dict. Nothing
/// if the result is known only at run time. It never works on tensors.
[[nodiscard]] std::optional<Term> fold(std::string_view op, const Arguments& arguments, Recorder& recorder);

} // namespace netlens::torchscript
