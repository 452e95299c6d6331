#pragma once

#include "core/model/builder.h"
#include "tests/support/bytes.h"

namespace netlens::test {

/// A tensor over these elements as they lie in memory; with no shape, a vector of them.
template <typename T>
Tensor makeTensor(Str dtype, const std::vector<T>& elements, std::vector<std::int64_t> shape = {}) {
    if (shape.empty()) shape = {std::ssize(elements)};
    return {.dtype = dtypeNamed(dtype), .shape = std::move(shape), .data = Bytes::owning(rawBytes(elements))};
}

inline Tensor withName(Str name, Tensor tensor) {
    tensor.name = name;
    return tensor;
}

/// A model of nothing but these tensors, whose ids are their places in the list.
inline std::shared_ptr<const Model> modelOf(const std::vector<Tensor>& tensors) {
    ModelBuilder builder;
    for (const Tensor& tensor : tensors) builder.addTensor(tensor);
    return std::move(builder).finish();
}

} // namespace netlens::test
