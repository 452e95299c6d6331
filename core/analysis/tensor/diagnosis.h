#pragma once

#include "core/analysis/tensor/survey.h"

// From a survey's figures to what people are told.
namespace netlens {

/// A figure by which tensors can be ranked.
enum class WeightMeasure : std::uint8_t {
    PeakDeviations,
    RowSpread,
    ColumnSpread,
    DeadChannels,
    BeyondFloat16,
    Int8Error,
    Int8ChannelError,
    Int4Error,
    Int4ChannelError,
    BitsPerWeight, ///< needs no survey
};

struct MeasureInfo {
    enum class Unit : std::uint8_t { Plain, Count, Share };

    WeightMeasure measure;
    std::string_view key; ///< in JSON and on the command line
    Label label;
    Unit unit = Unit::Plain;
};

/// In the order of `WeightMeasure`.
[[nodiscard]] std::span<const MeasureInfo> allMeasures();
/// The measures that come from `Health`: all but the bits per weight.
[[nodiscard]] std::span<const MeasureInfo> healthMeasures();
[[nodiscard]] const MeasureInfo& measureInfo(WeightMeasure measure);

struct Measurement {
    double value = 0;
    std::optional<std::uint64_t> position; ///< of the element that shows why
};

/// Nothing if the measure does not apply to the tensor.
[[nodiscard]] std::optional<Measurement> measurementOf(WeightMeasure measure, const Tensor& tensor,
                                                       const TensorFindings& findings);
/// "41.3", "2", "0.35%"
[[nodiscard]] std::string formatMeasurement(WeightMeasure measure, double value);

/// From the mildest to the worst, except that `UnevenChannels` and `Outlier` have the same rank.
enum class Problem : std::uint8_t {
    None,
    Unread,
    DeadChannels,
    AllZero,
    UnevenChannels,
    Outlier,
    BeyondFloat16,
    Inf,
    Nan
};

[[nodiscard]] std::string_view keyOfProblem(Problem problem);
[[nodiscard]] Label labelOfProblem(Problem problem);

/// A tensor's worst problem.
struct Diagnosis {
    Problem problem = Problem::None;
    double severity = 0;                   ///< higher is worse; 0 if there is no problem
    std::optional<std::uint64_t> position; ///< of the element to look at
};

[[nodiscard]] Diagnosis diagnose(const Tensor& tensor, const TensorFindings& findings);
/// A translated phrase with the figure that shows the problem, such as "3 of 64 elements".
[[nodiscard]] std::string explainProblem(Problem problem, const TensorFindings& findings);
/// The listed tensors that have a problem.
[[nodiscard]] std::vector<TensorId> worstTensorsFirst(const Model& model, std::span<const TensorFindings> findings);

} // namespace netlens
