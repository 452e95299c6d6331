#include "core/analysis/tensor/diagnosis.h"

#include "core/model/weights.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace netlens {
namespace {

// Ordinary weights peak at up to 6 standard deviations, and have a spread of up to 2. At the limits below, quantizing
// to int8 with one scale for the whole tensor has an error of about 4%.
constexpr double kMostDeviations = 20;
constexpr double kMostSpread = 10;
/// The range of a shorter channel is mostly chance.
constexpr std::uint64_t kShortestJudgedChannel = 16;

constexpr auto kWeightMeasures = std::to_array<MeasureInfo>({
    {WeightMeasure::PeakDeviations, "peak_deviations", Label::of("Peak in deviations")},
    {WeightMeasure::RowSpread, "row_spread", Label::of("Row spread")},
    {WeightMeasure::ColumnSpread, "column_spread", Label::of("Column spread")},
    {WeightMeasure::DeadChannels, "dead_channels", Label::of("Dead channels"), MeasureInfo::Unit::Count},
    {WeightMeasure::BeyondFloat16, "beyond_float16", Label::of("Beyond float16"), MeasureInfo::Unit::Count},
    {WeightMeasure::Int8Error, "int8_error", Label::of("int8 per tensor"), MeasureInfo::Unit::Share},
    {WeightMeasure::Int8ChannelError, "int8_channel_error", Label::of("int8 per channel"), MeasureInfo::Unit::Share},
    {WeightMeasure::Int4Error, "int4_error", Label::of("int4 per tensor"), MeasureInfo::Unit::Share},
    {WeightMeasure::Int4ChannelError, "int4_channel_error", Label::of("int4 per channel"), MeasureInfo::Unit::Share},
    {WeightMeasure::BitsPerWeight, "bits_per_weight", Label::of("Bits per weight")},
});

constexpr auto kProblems = std::to_array<std::pair<std::string_view, Label>>({
    {"", {""}},
    {"unread", Label::of("Not read")},
    {"dead_channels", Label::of("Dead channels")},
    {"all_zero", Label::of("All zero")},
    {"uneven_channels", Label::of("Uneven channels")},
    {"outlier", Label::of("Outlier")},
    {"beyond_float16", Label::of("Beyond float16")},
    {"inf", {"Inf"}},
    {"nan", {"NaN"}},
});

Measurement countOf(Occurrences found) {
    return {static_cast<double>(found.count), found.count == 0 ? std::nullopt : std::optional(found.first)};
}

/// The larger spread of rows and columns, and the dead channels of both. Rows or columns shorter than `leastLength` are
/// left out.
Health::Channels worstChannels(const Health& health, std::uint64_t leastLength) {
    Health::Channels worst;
    if (!health.matrix) return worst;
    for (const Health::Channels& each : {health.matrix->rows, health.matrix->columns}) {
        if (each.length < leastLength) continue;
        worst.spread = std::max(worst.spread, each.spread);
        worst.dead.merge(each.dead);
    }
    return worst;
}

/// The severity is the problem's rank plus less than a half, which grows with `amount` and so orders equal problems.
Diagnosis diagnosisOf(Problem problem, double amount, std::optional<std::uint64_t> position) {
    const Problem rank = problem == Problem::UnevenChannels ? Problem::Outlier : problem;
    return {problem, static_cast<int>(rank) + amount / (amount + 1) / 2, position};
}

Diagnosis diagnosisOf(Problem problem, Occurrences found) {
    return diagnosisOf(problem, static_cast<double>(found.count), found.first);
}

} // namespace

std::span<const MeasureInfo> allMeasures() {
    return kWeightMeasures;
}

std::span<const MeasureInfo> healthMeasures() {
    return allMeasures().first(static_cast<std::size_t>(WeightMeasure::BitsPerWeight));
}

const MeasureInfo& measureInfo(WeightMeasure measure) {
    return kWeightMeasures[static_cast<std::size_t>(measure)];
}

std::optional<Measurement> measurementOf(WeightMeasure measure, const Tensor& tensor, const TensorFindings& findings) {
    if (measure == WeightMeasure::BitsPerWeight) {
        const std::optional<double> bits = bitsPerWeight(tensor);
        return bits ? std::optional(Measurement{*bits}) : std::nullopt;
    }
    if (!findings.health) return std::nullopt;
    const Health& health = *findings.health;
    if (measure == WeightMeasure::PeakDeviations) return Measurement{health.peakDeviations, health.peak};
    if (measure == WeightMeasure::BeyondFloat16) return countOf(health.beyondFloat16);
    if (std::isnan(health.perTensor.int8)) return std::nullopt;
    if (measure == WeightMeasure::Int8Error) return Measurement{health.perTensor.int8, health.peak};
    if (measure == WeightMeasure::Int4Error) return Measurement{health.perTensor.int4, health.peak};
    if (!health.matrix) return std::nullopt;
    switch (measure) {
    case WeightMeasure::RowSpread: return Measurement{health.matrix->rows.spread, health.peak};
    case WeightMeasure::ColumnSpread: return Measurement{health.matrix->columns.spread, health.peak};
    case WeightMeasure::Int8ChannelError: return Measurement{health.matrix->perRow.int8, health.peak};
    case WeightMeasure::Int4ChannelError: return Measurement{health.matrix->perRow.int4, health.peak};
    default: return countOf(worstChannels(health, 0).dead);
    }
}

std::string formatMeasurement(WeightMeasure measure, double value) {
    switch (measureInfo(measure).unit) {
    case MeasureInfo::Unit::Count: return std::to_string(static_cast<std::uint64_t>(value));
    case MeasureInfo::Unit::Share: return fmt::format("{:.2f}%", 100 * value);
    case MeasureInfo::Unit::Plain: break;
    }
    return value >= 100 && value < 1e7 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

std::string_view keyOfProblem(Problem problem) {
    return kProblems[static_cast<std::size_t>(problem)].first;
}

Label labelOfProblem(Problem problem) {
    return kProblems[static_cast<std::size_t>(problem)].second;
}

Diagnosis diagnose(const Tensor& tensor, const TensorFindings& findings) {
    if (!findings.statistics) return diagnosisOf(Problem::Unread, 0, std::nullopt);
    const Statistics& statistics = *findings.statistics;
    if (statistics.nan.count != 0) return diagnosisOf(Problem::Nan, statistics.nan);
    if (statistics.inf.count != 0) return diagnosisOf(Problem::Inf, statistics.inf);
    if (statistics.allZero()) return diagnosisOf(Problem::AllZero, 0, std::nullopt);
    if (!findings.health) return {};
    const Health& health = *findings.health;
    if (health.beyondFloat16.count != 0) return diagnosisOf(Problem::BeyondFloat16, health.beyondFloat16);
    // Masks and an optimizer's moments are uneven by nature, and nobody quantizes them.
    if (tensor.role != Tensor::Role::Parameter) return {};
    const Health::Channels channels = worstChannels(health, kShortestJudgedChannel);
    const double outlier = health.peakDeviations / kMostDeviations;
    const double uneven = channels.spread / kMostSpread;
    if (std::max(outlier, uneven) >= 1)
        return diagnosisOf(outlier >= uneven ? Problem::Outlier : Problem::UnevenChannels, std::max(outlier, uneven),
                           health.peak);
    return channels.dead.count != 0 ? diagnosisOf(Problem::DeadChannels, channels.dead) : Diagnosis();
}

std::string explainProblem(Problem problem, const TensorFindings& findings) {
    const Statistics statistics = findings.statistics.value_or(Statistics());
    const Health health = findings.health.value_or(Health());
    const Health::Channels channels = worstChannels(health, kShortestJudgedChannel);
    const auto share = [&](Occurrences found) {
        return Text::tr("{0} of {1} elements", found.count, statistics.count);
    };
    switch (problem) {
    case Problem::Unread: return findings.failure;
    case Problem::DeadChannels: return Text::tr("rows and columns that are zero, or nearly: {}", channels.dead.count);
    case Problem::UnevenChannels:
        return Text::tr("a channel has {} times the median range",
                        formatMeasurement(WeightMeasure::RowSpread, channels.spread));
    case Problem::Outlier:
        return Text::tr("{} deviations from the mean",
                        formatMeasurement(WeightMeasure::PeakDeviations, health.peakDeviations));
    case Problem::BeyondFloat16: return share(health.beyondFloat16);
    case Problem::Inf: return share(statistics.inf);
    case Problem::Nan: return share(statistics.nan);
    default: return {};
    }
}

std::vector<TensorId> worstTensorsFirst(const Model& model, std::span<const TensorFindings> findings) {
    std::vector<TensorId> troubled;
    std::vector<double> severities(findings.size());
    for (const TensorId id : listedTensors(model)) {
        severities[id] = diagnose(model.tensors[id], findings[id]).severity;
        if (severities[id] > 0) troubled.push_back(id);
    }
    std::ranges::stable_sort(troubled, std::greater(), [&](TensorId id) { return severities[id]; });
    return troubled;
}

} // namespace netlens
