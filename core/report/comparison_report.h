#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/report/json_writer.h"

namespace netlens::compare {

/// A short report in printable lines: the first differences of structure, the weights that differ most, and totals.
[[nodiscard]] std::string summarize(const Comparison& comparison);

/// Everything, as docs/compare.md describes it. `addMembers` may write further members of the outer object.
void writeJson(const Comparison& comparison, const TextSink& sink,
               const std::function<void(JsonWriter&)>& addMembers = {});

} // namespace netlens::compare
