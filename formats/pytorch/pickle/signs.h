#pragma once

#include "core/model/tensor.h"
#include "formats/pytorch/pickle/value.h"

namespace netlens::pickle {

/// PyTorch saves `t.conj()`, and the negated views that follow from it, as the bytes of `t` and the flags `conj` and
/// `neg` in `metadata`. Makes the tensor's bytes read as the numbers that it stands for; reads none of them now.
void applyLazySigns(Value metadata, Tensor& tensor);

} // namespace netlens::pickle
