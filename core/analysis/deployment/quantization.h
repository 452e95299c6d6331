#pragma once

#include "core/base/progress.h"
#include "core/model/conversion.h"

namespace netlens {

/// The operators that compute in one type. Conversions, bookkeeping and what only prepares weights are in none.
struct ComputeType {
    Str dtype;       ///< of the activations; empty if it is not known
    Str weightDType; ///< of their weights, if those are quantized and of another type
    /// They are stored as float operators between a dequantization and a quantization, for a runtime to fuse.
    bool simulated = false;
    std::uint64_t activationBytes = 0; ///< of their results, as far as the sizes are known
    bool hasUnsizedResults = false;
    std::vector<NodeId> nodes;
};

/// The weights of one type and scheme, with the nodes that read them.
struct WeightType {
    enum class Scheme : std::uint8_t {
        None,
        PerTensor,
        PerChannel,
        PerGroup,
        Parameters, ///< they are the scales and zero points that quantizing nodes read
    };

    Str dtype;
    Scheme scheme = Scheme::None;
    std::int64_t groupSize = 0; ///< 0 unless the file states it
    std::vector<TensorId> tensors;
    std::uint64_t bytes = 0;
    std::vector<NodeId> nodes;
};

struct ConversionGroup {
    Conversion conversion;
    bool ofWeights = false;
    std::vector<NodeId> nodes;
};

/// What runs in which type. Weights are sorted by their bytes, and operators and conversions by their number of nodes,
/// the most first.
struct QuantizationSummary {
    std::vector<ComputeType> operators;
    std::vector<WeightType> weights;
    std::vector<ConversionGroup> conversions;
    /// In a graph with quantized activations: each connected set of operators that compute in floating point.
    std::vector<std::vector<NodeId>> floatIslands;
};

/// Takes linear time, and reads no weights. Safe on any thread. Throws `Cancelled`.
[[nodiscard]] QuantizationSummary summarizeQuantization(const Model& model, GraphId graph, Progress& progress);

} // namespace netlens
