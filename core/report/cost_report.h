#pragma once

#include "core/analysis/cost/cost.h"
#include "core/report/json_writer.h"

namespace netlens {

// Each writes the key "cost" of its object: see docs/json.md.
void writeNodeCost(JsonWriter& json, const Cost& cost);
void writeModelCost(JsonWriter& json, const Model& model, CostTable& costs);

/// A graph's totals, its outer groups and its operator histogram, for people. Empty if it has no operators.
[[nodiscard]] std::string summarizeCost(CostTable& costs, GraphId graph);

} // namespace netlens
