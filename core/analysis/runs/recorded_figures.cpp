#include "core/analysis/runs/recorded_figures.h"

#include "core/analysis/runs/array_difference.h"
#include "core/analysis/runs/graph_names.h"

#include <cmath>

namespace netlens {

RecordedFigures surveyRecording(const Model& model, const Recording& recording, Progress& progress) {
    std::vector<ValueId> values = model.graphs[recording.graph].inputs;
    for (const NodeId node : executionOrder(model, recording.graph)) {
        for (const ValueId value : valuesOf(model.nodes[node].outputs)) values.push_back(value);
    }
    std::erase_if(values, [&](ValueId value) { return recording.tensors[value] == kNone; });

    RecordedFigures figures;
    const auto count = static_cast<double>(values.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        const ProgressShare share = ProgressShare(progress).part(index / count, (index + 1) / count);
        const Statistics found =
            realContentOf(*recording.arrays, recording.tensors[values[index]], share).statistics(share);
        if (found.count == 0) continue;
        const auto magnitudeOf = [](Number end) {
            return isMaskValue(static_cast<double>(end)) ? 0 : std::abs(static_cast<double>(end));
        };
        figures.values.push_back({values[index], std::max(magnitudeOf(found.min), magnitudeOf(found.max)),
                                  static_cast<double>(found.zeros.count) / static_cast<double>(found.count),
                                  found.nan.count > 0, found.inf.count > 0});
        if (found.nan.count > 0 && figures.firstNan == kNone) figures.firstNan = values[index];
    }
    return figures;
}

} // namespace netlens
