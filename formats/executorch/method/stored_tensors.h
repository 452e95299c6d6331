#pragma once

#include "formats/executorch/reading.h"

namespace netlens::executorch {

/// The program's own constants and initial values, each added to the model once however many slots and methods
/// repeat it.
class StoredTensors {
public:
    explicit StoredTensors(Reading& reading) : m_reading(reading) {}

    /// Adds the tensor unless it is there already. `hasStoredData` must hold of `table`.
    [[nodiscard]] TensorId find(const pte::Tensor& table);

private:
    Reading& m_reading;
    std::unordered_map<std::string, TensorId> m_byDescription;
    std::unordered_map<std::string, int> m_usesOfName;
};

/// The type of a tensor in a plan. With a bounded shape, every size above 1 is marked as an upper bound: the file does
/// not say which of them vary.
[[nodiscard]] Type typeOfTensor(const pte::Tensor& table, Reading& reading);

} // namespace netlens::executorch
