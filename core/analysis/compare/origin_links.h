#pragma once

#include "core/model/model.h"
#include "core/model/origin.h"

// Finds the weights that `Tensor::origin` names in another model. `derived` is the model whose tensors have origins.
namespace netlens::compare {

struct ConversionLink {
    TensorId converted = kNone;
    std::vector<TensorId> sources; ///< several if it stacks them
};

[[nodiscard]] std::vector<ConversionLink> linkConversions(const Model& derived, const Model& source);

/// What an adapter does to one weight of its base: it replaces it, adds to it, or both.
struct AdapterLink {
    TensorId base = kNone;
    TensorId replacement = kNone;
    TensorId factorB = kNone;
};

[[nodiscard]] std::vector<AdapterLink> linkAdapter(const Model& adapter, const Model& base);

} // namespace netlens::compare
