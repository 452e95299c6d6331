#pragma once

#include "core/analysis/tensor/diagnosis.h"

namespace netlens {

/// A weight's name up to its first part that is a number: "layers.3" of "layers.3.attn.weight". Empty if it has none.
[[nodiscard]] std::string_view layerOfWeight(std::string_view name);

/// One measure of a model's weights, with a column for each layer and a row for each kind of weight.
struct LayerGrid {
    struct Cell {
        TensorId tensor = kNone; ///< if several share the cell, as a layer's experts do, the one that measures most
        Measurement measurement;
    };

    WeightMeasure measure = WeightMeasure::PeakDeviations;
    std::vector<std::string> layers; ///< the last has an empty name if some weights are in no layer
    std::vector<std::string> kinds;  ///< what follows the layer in the weights' names, with `*` for numbers
    std::vector<Cell> cells;         ///< row by row
    double lowest = 0;
    double highest = 0;
    std::size_t leftOut = 0; ///< weights of more layers or kinds than a picture can show

    /// From 0 for `lowest` to 1 for `highest`. The scale is logarithmic if all values are positive, and else linear.
    [[nodiscard]] double intensityOf(double value) const;
};

/// `findings` may be empty.
[[nodiscard]] LayerGrid makeLayerGrid(const Model& model, std::span<const TensorFindings> findings,
                                      WeightMeasure measure);

} // namespace netlens
