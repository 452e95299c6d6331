#pragma once

#include "core/analysis/runs/recording.h"

namespace netlens {

/// What the elements of a recording are like. Immutable.
struct RecordedFigures {
    struct OfValue {
        ValueId value = kNone; ///< resolved
        /// The larger absolute value of the finite minimum and maximum. A mask's value counts as 0.
        double magnitude = 0;
        double sparsity = 0; ///< the share of zeros
        bool hasNan = false;
        bool hasInfinity = false;
    };
    std::vector<OfValue> values; ///< in order of execution; those with no elements are left out
    ValueId firstNan = kNone;
};

/// Reads each recorded tensor once, in bounded memory. Throws `Error` or `Cancelled`.
[[nodiscard]] RecordedFigures surveyRecording(const Model& model, const Recording& recording, Progress& progress);

} // namespace netlens
