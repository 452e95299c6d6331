#pragma once

#include "core/analysis/tensor/layer_grid.h"
#include "core/model/weights.h"
#include "core/report/report.h"

// What `netlens info` tells of the weights' bits and health.
namespace netlens {

/// Says why a count is of stored elements.
[[nodiscard]] std::string describePackedCount();

/// The bits per weight of the model, of each type and of each layer. Empty unless it has encoded weights.
[[nodiscard]] std::string summarizeBits(const Model& model);
/// The problems, the worst first, and every tensor's health. Empty if the weights were not read.
[[nodiscard]] std::string summarizeHealth(const Report& report);
/// A picture in block characters.
[[nodiscard]] std::string drawLayerGrid(const LayerGrid& grid);

// Members of the model's object, and of a tensor's.
void writeWeightsMembers(JsonWriter& json, const Report& report);
void writeTensorHealth(JsonWriter& json, const Report& report, TensorId id);

} // namespace netlens
