#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/analysis/compare/digest.h"

// The stages of `compareModels`, in their order. Each fills in more of the comparison.
namespace netlens::compare {

/// Pairs graphs, nodes and values by structure.
void matchGraphs(Comparison& comparison, const Digests& digests, const Progress& progress);

/// Pairs tensors by their place at paired nodes, then by name, then by content.
void matchWeights(Comparison& comparison, const Digests& digests);

/// Where a file has no operators: pairs nodes by the weights that they hold, then by name.
void matchModules(Comparison& comparison);

/// Adds the differences of graphs, signatures and nodes.
void findStructuralDifferences(Comparison& comparison, const Digests& digests, const Progress& progress);

/// Adds those of weights. One that belongs to added or removed nodes joins their difference.
void findWeightDifferences(Comparison& comparison, Progress& progress);

} // namespace netlens::compare
