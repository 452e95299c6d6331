#pragma once

#include "core/model/dtype.h"

#include <string>

// PyTorch's names and numbers. The numbers are c10's, which TorchScript, PTMF and ExecuTorch store; torch.export has
// its own.
namespace netlens::torch {

/// Has no name if the number is unknown.
[[nodiscard]] DType dtypeNumbered(std::int64_t number);

/// What `number` means as an argument whose `Argument::type` is `type`: "float32" for a ScalarType, "channels_last" for
/// a MemoryFormat, "strided" for a Layout, "per_tensor_affine" for a QScheme. Empty for other types and numbers.
[[nodiscard]] Str enumeratorName(std::string_view type, std::int64_t number);

struct OperatorName {
    std::string name;
    std::string overload;
};

/// "aten.add.Tensor", with or without "torch.ops." in front, is "aten::add" and "Tensor". After "torch.ops." the
/// overload may be absent ("higher_order::cond"). Any other name ("_operator.mul") stays as it is.
[[nodiscard]] OperatorName splitDottedName(std::string_view dotted);

} // namespace netlens::torch
