#pragma once

#include "core/analysis/cost/cost.h"
#include "core/report/json_writer.h"

namespace netlens {

/// For a table: "≥ 1.2 M" or "≤ 1.2 M" for a bound, and "?" for a lower bound of 0.
[[nodiscard]] std::string describeFigure(const CostFigure& figure, std::string (*format)(std::uint64_t));
/// The same, saying why it is a bound.
[[nodiscard]] std::string describeTotal(const CostFigure& figure, std::string (*format)(std::uint64_t));

// Each writes the key "cost" of its object: see docs/json.md.
void writeNodeCost(JsonWriter& json, const Cost& cost);
void writeModelCost(JsonWriter& json, const Model& model, CostTable& costs);

/// A graph's totals, its outer groups and its operator histogram, for people. Empty if it has no operators.
[[nodiscard]] std::string summarizeCost(CostTable& costs, GraphId graph);

} // namespace netlens
