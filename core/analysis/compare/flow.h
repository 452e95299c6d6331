#pragma once

#include "core/analysis/compare/digest.h"
#include "core/layout/hierarchy/lists.h"

namespace netlens::compare {

/// Hashes of each vertex's label with those of the vertices up to two edges before it, and after it.
struct Surroundings {
    std::vector<Key> before;
    std::vector<Key> after;
};

/// The data flow of one graph without its subgraphs, as labelled vertices: its inputs, then its nodes in the file's
/// order, then its outputs. Weights are part of the labels.
struct Flow {
    Flow(const Digest& digest, GraphId graph);

    [[nodiscard]] std::uint32_t size() const { return labels.size(); }
    /// Whether the vertex is an input or an output of the graph.
    [[nodiscard]] bool isPort(std::uint32_t vertex) const {
        return vertex < inputCount || vertex >= size() - outputCount;
    }
    /// The vertices in an order that follows from the edges alone, however the file lists its nodes.
    [[nodiscard]] std::vector<std::uint32_t> orderByEdges() const;

    std::uint32_t inputCount = 0;
    std::uint32_t outputCount = 0;
    std::vector<Labels> labels;
    std::vector<std::uint32_t> scopeDepths; ///< how many scopes each shares with the vertex before it
    IndexLists sources;                     ///< in the order of the arguments
    IndexLists users;
    Surroundings exactly;    ///< from `Labels::exact`
    Surroundings byOperator; ///< from `Labels::op`
};

using Flows = std::array<Flow, 2>;

/// Pairs the vertices of two graphs so that few differences remain, in about linear time. Throws `Cancelled`.
[[nodiscard]] Matching matchFlows(const Flows& flows, const Progress& progress);

// The steps of `matchFlows`.

/// What a matching leaves to report. Less is better.
struct Mismatch {
    std::int64_t differences = 0; ///< 2 for each unpaired or changed vertex, and 1 for each pair whose weights differ
    std::int64_t weightNames = 0; ///< pairs whose weights have other names, and are not known to have the same values
    std::int64_t otherNames = 0;  ///< the other pairs whose names differ

    Mismatch& operator+=(const Mismatch& other);
    bool operator<(const Mismatch& other) const;
};
[[nodiscard]] Mismatch mismatchAt(const Flows& flows, const Matching& matching, std::size_t side, std::uint32_t vertex);

/// Pairs all vertices if the graphs differ only in the order and names of their nodes, and else few or none.
[[nodiscard]] Matching matchReordered(const Flows& flows, const Progress& progress);

/// Extends a matching along the edges, the likeliest pairs first.
void growMatching(const Flows& flows, Matching& matching, const Progress& progress);

/// When a block is inserted among equal blocks, many runs of vertices could be called the new one. This moves each run
/// of unpaired vertices to where the fewest values cross its start, so that it is one whole layer.
void slideInsertions(const Flows& flows, Matching& matching);

} // namespace netlens::compare
