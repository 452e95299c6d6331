#include "core/analysis/compare/lifted/compare_lifted.h"
#include "core/analysis/compare/stages.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace netlens::compare {
namespace {

/// Files of one format whose operators differ in this many names have different exporters for certain.
constexpr std::size_t kOperatorsOfOtherExporter = 6;

Comparison compareStored(Comparison comparison, Progress& progress) {
    const auto& [a, b] = comparison.models;
    const Digests digests{Digest(*a, progress), Digest(*b, progress)};
    const bool bothGraphs = a->hasOperators() && b->hasOperators();
    comparison.structureCompared = bothGraphs || a->format == b->format;
    matchGraphs(comparison, digests, progress);
    matchWeights(comparison, digests);
    if (!bothGraphs) matchModules(comparison);
    if (comparison.structureCompared) findStructuralDifferences(comparison, digests, progress);
    if (comparison.structureCompared && !bothGraphs) findModuleDifferences(comparison, digests);
    findWeightDifferences(comparison, digests, progress);
    findUnparsedDifferences(comparison, digests);
    return comparison;
}

} // namespace

Comparison compareModels(std::shared_ptr<const Model> a, std::shared_ptr<const Model> b, Progress& progress,
                         Level level) {
    const bool canLift = level != Level::Stored && a->hasOperators() && b->hasOperators();
    const bool mustLift = canLift && (level == Level::Lifted || a->format != b->format);
    const std::size_t unsharedOperators = canLift && !mustLift ? countUnsharedOperators(*a, *b) : 0;
    Comparison comparison{.graphs = {a->graphs.size(), b->graphs.size()},
                          .nodes = {a->nodes.size(), b->nodes.size()},
                          .values = {a->values.size(), b->values.size()},
                          .tensors = {a->tensors.size(), b->tensors.size()}};
    comparison.models = {std::move(a), std::move(b)};
    matchRoots(comparison);
    if (!mustLift && unsharedOperators == 0) return compareStored(std::move(comparison), progress);

    Comparison lifted = compareLifted(comparison, progress);
    if (mustLift) return lifted;
    // The format is the same and some operators are not. That may be a conversion, or just an edit of the model, which
    // the stored nodes describe better.
    const auto isRewrite = [](const Rewrite& rewrite) {
        return rewrite.kind != Rewrite::Kind::Transposed && rewrite.kind != Rewrite::Kind::Precomputed;
    };
    const bool isConverted = unsharedOperators >= kOperatorsOfOtherExporter ||
                             (lifted.lifted && std::ranges::any_of(lifted.lifted->rewrites, isRewrite));
    if (isConverted && lifted.entryCount() == 0) return lifted;
    Comparison stored = compareStored(std::move(comparison), progress);
    return isConverted && lifted.entryCount() < stored.entryCount() ? std::move(lifted) : std::move(stored);
}

double WeightFigures::rank(double figure) const {
    if (nans[kA] + nans[kB] > 0) return HUGE_VAL;
    return std::isfinite(largest) && std::isfinite(figure) ? figure : std::numeric_limits<double>::max();
}

void Tally::count(Difference::Kind kind, std::size_t amount) {
    std::size_t& total = kind == Difference::Kind::Added     ? added
                         : kind == Difference::Kind::Removed ? removed
                                                             : changed;
    total += amount;
}

bool Comparison::complete() const {
    const bool partial = models[kA]->partial || models[kB]->partial;
    const bool nothingToCompare = !structureCompared && identicalWeights == 0 && differences.empty();
    return undecided.empty() && unreadWeights == 0 && unreadAttributes == 0 && unparsedParts.empty() && !partial &&
           !nothingToCompare;
}

} // namespace netlens::compare
