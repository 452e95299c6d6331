#pragma once

#include "core/analysis/cost/cost.h"
#include "core/report/json_writer.h"

namespace netlens {

/// For a table: "≥ 1.2 M" if the figure leaves operators out, and "?" if it leaves out all that count.
[[nodiscard]] std::string describeFigure(std::uint64_t figure, std::string (*format)(std::uint64_t),
                                         std::uint32_t leftOut = 0);
/// The same, saying how many are left out.
[[nodiscard]] std::string describeTotal(std::uint64_t figure, std::string (*format)(std::uint64_t),
                                        std::uint32_t leftOut);

// Each writes the key "cost" of its object: see docs/json.md.
void writeNodeCost(JsonWriter& json, const Cost& cost);
void writeModelCost(JsonWriter& json, const Model& model, CostTable& costs);

/// A graph's totals, its outer groups and its operator histogram, for people. Empty if it has no operators.
[[nodiscard]] std::string summarizeCost(CostTable& costs, GraphId graph);

} // namespace netlens
