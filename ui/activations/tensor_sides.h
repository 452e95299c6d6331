#pragma once

#include "core/base/progress.h"
#include "core/model/model.h"

namespace netlens::ui {

class Document;

struct ModelTensor {
    std::shared_ptr<const Model> model; ///< null if there is none
    TensorId id = kNone;
};

/// One weight or value as the two models of a comparison, or two runs, have it.
struct TensorSides {
    std::array<ModelTensor, 2> sides;
    std::size_t own = 0; ///< the side that was asked about
    /// Makes B − A on any thread, or throws an `Error` that says why there is none. Empty if they are not paired.
    std::function<ModelTensor(Progress&)> difference;

    [[nodiscard]] bool empty() const { return sides.front().model == nullptr && sides.back().model == nullptr; }
};

/// A tensor of the document's model, with its partner in a comparison.
[[nodiscard]] TensorSides sidesOfWeight(Document& document, TensorId tensor);

/// What is recorded for a value of the document's model. May be empty.
[[nodiscard]] TensorSides sidesOfRecorded(Document& document, ValueId value);

} // namespace netlens::ui
