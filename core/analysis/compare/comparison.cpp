#include "core/analysis/compare/stages.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace netlens::compare {

Comparison compareModels(std::shared_ptr<const Model> a, std::shared_ptr<const Model> b, Progress& progress) {
    const Digests digests{Digest(*a, progress), Digest(*b, progress)};
    const bool bothGraphs = a->hasOperators() && b->hasOperators();
    Comparison comparison{.structureCompared = bothGraphs || a->format == b->format,
                          .graphs = {a->graphs.size(), b->graphs.size()},
                          .nodes = {a->nodes.size(), b->nodes.size()},
                          .values = {a->values.size(), b->values.size()},
                          .tensors = {a->tensors.size(), b->tensors.size()}};
    comparison.models = {std::move(a), std::move(b)};

    matchGraphs(comparison, digests, progress);
    matchWeights(comparison, digests);
    if (!bothGraphs) matchModules(comparison);
    if (comparison.structureCompared) findStructuralDifferences(comparison, digests, progress);
    if (comparison.structureCompared && !bothGraphs) findModuleDifferences(comparison, digests);
    findWeightDifferences(comparison, digests, progress);
    findUnparsedDifferences(comparison, digests);
    return comparison;
}

double WeightFigures::rank(double figure) const {
    if (nans[kA] + nans[kB] > 0) return HUGE_VAL;
    return std::isfinite(largest) && std::isfinite(figure) ? figure : std::numeric_limits<double>::max();
}

bool Comparison::complete() const {
    const bool partial = models[kA]->partial || models[kB]->partial;
    const bool nothingToCompare = !structureCompared && identicalWeights == 0 && differences.empty();
    return unreadWeights == 0 && unreadAttributes == 0 && unparsedParts.empty() && !partial && !nothingToCompare;
}

} // namespace netlens::compare
