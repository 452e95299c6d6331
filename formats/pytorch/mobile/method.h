#pragma once

#include "formats/pytorch/mobile/bytecode.h"

namespace netlens::mobile {

/// An argument of a function's schema. Files store None where there is no default, so None counts as one only for an
/// optional type.
[[nodiscard]] torchscript::Parameter makeParameter(std::string_view name, std::string_view annotation,
                                                   const torchscript::Term& defaultValue, ModelBuilder& builder);

/// Makes the code a method of its class in the program's library.
void addMethod(Bytecode code, torchscript::Program& program);

} // namespace netlens::mobile
