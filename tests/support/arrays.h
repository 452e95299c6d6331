#pragma once

#include "tests/support/archives.h"
#include "tests/support/bytes.h"

#include <fmt/format.h>

namespace netlens::test {

/// An .npy file of version 1.0 with any header.
inline std::string npyWithHeader(const std::string& header, std::string_view data = {}) {
    const std::string length{static_cast<char>(header.size() % 256), static_cast<char>(header.size() / 256)};
    return std::string("\x93NUMPY\1\0", 8) + length + header + std::string(data);
}

/// An .npy file of the NumPy type `descr`. `shape` is written as "2, 3"; if it is empty, the array has one axis.
template <typename T>
std::string npyOf(std::string_view descr, const std::vector<T>& elements, std::string shape = {}) {
    if (shape.empty()) shape = std::to_string(elements.size());
    return npyWithHeader(fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({},), }}\n", descr, shape),
                         rawBytes(elements));
}

inline std::string npyOf(const std::vector<float>& elements, std::string shape = {}) {
    return npyOf<float>("<f4", elements, std::move(shape));
}

/// An .npz archive of these .npy files, whose names are given without ".npy".
inline std::string npzOf(ArchiveFiles arrays, Packing packing = Packing::Stored) {
    for (auto& array : arrays) array.first += ".npy";
    return makeArchive(arrays, packing);
}

/// An ONNX model as text: from the input x through /first/Add, which reads the weight w, and /second/Relu to
/// /last/Tanh. Their results are a, b and y.
inline std::string threeNodeModel(float weight = 2) {
    return fmt::format(
        "ir_version: 10 opset_import {{ version: 17 }} graph {{ "
        "input {{ name: 'x' type {{ tensor_type {{ elem_type: 1 shape {{ dim {{ dim_value: 2 }} }} }} }} }} "
        "initializer {{ name: 'w' data_type: 1 dims: 2 float_data: 1 float_data: {} }} "
        "node {{ name: '/first/Add' op_type: 'Add' input: 'x' input: 'w' output: 'a' }} "
        "node {{ name: '/second/Relu' op_type: 'Relu' input: 'a' output: 'b' }} "
        "node {{ name: '/last/Tanh' op_type: 'Tanh' input: 'b' output: 'y' }} output {{ name: 'y' }} }}",
        weight);
}

/// A recording of `threeNodeModel`, as an .npz archive. x and a are always the same; `second` is the last element of b,
/// and `last` that of y.
inline std::string threeNodeRun(float second, float last) {
    return npzOf({{"x", npyOf({-2, 2})}, {"a", npyOf({-1, 4})}, {"b", npyOf({0, second})}, {"y", npyOf({0, last})}});
}

} // namespace netlens::test
