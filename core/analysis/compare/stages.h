#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/analysis/compare/digest.h"

// The stages of `compareModels`, in their order. Each fills in more of the comparison.
namespace netlens::compare {

/// Pairs the top-level graphs.
void matchRoots(Comparison& comparison);

/// Pairs graphs, nodes and values by structure.
void matchGraphs(Comparison& comparison, const Digests& digests, const Progress& progress);

/// Pairs tensors by their origins, then by their place at paired nodes, then by name, then by content.
void matchWeights(Comparison& comparison, const Digests& digests);

/// Where a file has no operators: pairs nodes by the weights that they hold, then by name.
void matchModules(Comparison& comparison);

/// Adds the differences of graphs, signatures and nodes.
void findStructuralDifferences(Comparison& comparison, const Digests& digests, const Progress& progress);

/// Where a file has no operators: adds the differences of modules that hold others, such as the order of a
/// `Sequential`.
void findModuleDifferences(Comparison& comparison, const Digests& digests);

/// Adds the differences of weights. A weight that belongs to added or removed nodes is listed in their entry.
void findWeightDifferences(Comparison& comparison, const Digests& digests, Progress& progress);

/// Lists what the readers passed over and is not equal in both files.
void findUnparsedDifferences(Comparison& comparison, const Digests& digests);

} // namespace netlens::compare
