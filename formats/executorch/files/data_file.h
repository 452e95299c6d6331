#pragma once

#include "core/model/builder.h"

namespace netlens::executorch {

/// What a .ptd file holds under one key.
struct DataEntry {
    std::string key;
    Tensor tensor;      ///< without a name
    bool typed = false; ///< else it is plain bytes, whose type and shape only the program knows
};

/// Reads either layout of a .ptd file. Throws `Error`.
[[nodiscard]] std::vector<DataEntry> readDataEntries(const Bytes& file);

/// A .ptd file opened by itself.
void readDataFile(const Bytes& file, ModelBuilder& builder);

} // namespace netlens::executorch
