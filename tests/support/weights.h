#pragma once

#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/views.h"
#include "tests/support/queries.h"

#include <algorithm>

namespace netlens::test {

/// A tensor's elements in row-major order. A quantized one gives its integers.
inline std::vector<double> numbersOf(const Tensor& tensor) {
    return ElementReader(tensor).numbers(0, tensor.elementCount());
}

inline std::vector<double> numbersOf(const Model& model, std::string_view tensorName) {
    return numbersOf(tensorNamed(model, tensorName));
}

/// The real numbers that a tensor stands for, in row-major order.
inline std::vector<double> realNumbersOf(const Model& model, const Tensor& tensor) {
    return ElementReader(tensor.quantization ? dequantized(model, tensor) : tensor).numbers(0, tensor.elementCount());
}

/// The weight that a node reads through the port with this name. Throws if there is none.
inline const Tensor& weightAt(const Model& model, const Node& node, std::string_view port) {
    const auto found = std::ranges::find(node.inputs, port, &Port::name);
    return model.tensors.at(model.values[node.inputs.at(found - node.inputs.begin()).values.at(0)].tensor);
}

} // namespace netlens::test
