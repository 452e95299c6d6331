#pragma once

#include "core/model/model.h"

namespace netlens {

/// The elements of a tensor that has only a few, nested as Python would print them: "0.5", "[1, 1, 2, 2]". Empty if it
/// has more, or if they cannot be read at once, as when the file has changed. Throws nothing.
[[nodiscard]] std::string describeSmallTensor(const Model& model, TensorId id);

/// A `describeSmallTensor` for one model that reads each tensor once, and so gives the same text after the file has
/// changed. Safe on several threads at once.
[[nodiscard]] std::function<std::string(const Model&, TensorId)> cachedSmallTensors();

} // namespace netlens
