#pragma once

#include "core/analysis/tensor/diagnosis.h"

namespace netlens {

/// A weight's name up to its first part that is a number: "layers.3" of "layers.3.attn.weight". Empty if it has none.
[[nodiscard]] std::string_view layerOfWeight(std::string_view name);

/// One measure of a model's weights, with a column for each layer and a row for each kind of weight.
struct LayerGrid {
    struct Cell {
        TensorId tensor = kNone; ///< of several, as a layer's experts are, the one with the largest value
        Measurement measurement;
    };

    WeightMeasure measure = WeightMeasure::PeakDeviations;
    std::vector<std::string> layers; ///< the weights that are in none come last, under an empty name
    std::vector<std::string> kinds;  ///< the rest of the names, with `*` for numbers
    std::vector<Cell> cells;         ///< row by row
    double lowest = 0;
    double highest = 0;
    std::size_t leftOut = 0; ///< weights of more layers or kinds than a picture can show

    /// From 0 for the lowest to 1 for the highest, by ratios where they are all positive.
    [[nodiscard]] double intensityOf(double value) const;
};

/// `findings` may be empty.
[[nodiscard]] LayerGrid makeLayerGrid(const Model& model, std::span<const TensorFindings> findings,
                                      WeightMeasure measure);

} // namespace netlens
