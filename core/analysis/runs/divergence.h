#pragma once

#include "core/analysis/compare/matching.h"
#include "core/analysis/runs/array_difference.h"
#include "core/analysis/runs/recording.h"

namespace netlens {

/// A value that was recorded in both runs.
struct ValueError {
    compare::Pair values; ///< resolved
    ArrayError error;     ///< infinite if the shapes differ
    bool otherShapes = false;
    double tolerance = 0; ///< what the types allow; 0 for integers
    double inherited = 0; ///< the largest relative error among the nearest compared values that it is computed from
    /// Scales the difference that counts as rounding. It is below 1 where all of those values are small.
    double scale = 1;

    /// Whether the error is more than rounding explains. `chosen` is the user's tolerance, which replaces that of the
    /// types.
    [[nodiscard]] bool diverges(std::optional<double> chosen) const;
    /// By how much the error exceeds the inherited one.
    [[nodiscard]] double growth() const { return error.relative > inherited ? error.relative - inherited : 0; }
};

/// Two runs, compared value by value. Immutable.
struct Divergence {
    std::array<std::shared_ptr<const Model>, 2> models;
    std::array<std::shared_ptr<const Recording>, 2> recordings;
    std::vector<ValueError> values; ///< in the first model's order of execution

    // The indices that these take and give are into `values`.

    /// The first value that diverges; nothing if all are within the tolerance.
    [[nodiscard]] std::optional<std::size_t> first(std::optional<double> tolerance) const;
    /// Up to `most` values whose error has grown, by falling growth.
    [[nodiscard]] std::vector<std::size_t> largestGrowth(std::size_t most) const;
    /// The name of the node that makes the value, or else the value's own.
    [[nodiscard]] Str nameOf(std::size_t index, std::size_t side) const;
    /// What was compared, as a dense tensor. Throws `Error`.
    [[nodiscard]] Tensor numbersOf(std::size_t index, std::size_t side) const;
    /// Whether the value is an input. If one diverges, the runs were given different data, which explains all the rest.
    [[nodiscard]] bool isInput(std::size_t index) const;
};

/// `pairing` pairs the models' values; null if the two are one model. Weights and constants are left to the comparison
/// of the models. Reads each paired tensor once, in bounded memory. Throws `Error`, also if no value is recorded on
/// both sides, or `Cancelled`.
[[nodiscard]] Divergence compareRuns(std::array<std::shared_ptr<const Model>, 2> models,
                                     std::array<std::shared_ptr<const Recording>, 2> recordings,
                                     const compare::Matching* pairing, Progress& progress);

} // namespace netlens
