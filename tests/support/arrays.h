#pragma once

#include "tests/support/archives.h"

#include <fmt/format.h>

namespace netlens::test {

/// An .npy file of version 1.0 with any header.
inline std::string npyWithHeader(const std::string& header, std::string_view data = {}) {
    const std::string length{static_cast<char>(header.size() % 256), static_cast<char>(header.size() / 256)};
    return std::string("\x93NUMPY\1\0", 8) + length + header + std::string(data);
}

/// With no `shape`, such as "2, 3", a vector of the elements.
template <typename T>
std::string npyOf(std::string_view descr, const std::vector<T>& elements, std::string shape = {}) {
    if (shape.empty()) shape = std::to_string(elements.size());
    return npyWithHeader(fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({},), }}\n", descr, shape),
                         {reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(T)});
}

inline std::string npyOf(const std::vector<float>& elements, std::string shape = {}) {
    return npyOf<float>("<f4", elements, std::move(shape));
}

/// From names without their ending, and .npy files.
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

/// A run of `threeNodeModel` that starts well, and whose last two results end in these numbers.
inline std::string threeNodeRun(float second, float last) {
    return npzOf({{"x", npyOf({-2, 2})}, {"a", npyOf({-1, 4})}, {"b", npyOf({0, second})}, {"y", npyOf({0, last})}});
}

} // namespace netlens::test
