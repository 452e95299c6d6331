#pragma once

#include "core/analysis/lifting/matcher.h"

// The steps of `lift`, in their order.
namespace netlens::lifting {

constexpr OperationName kTransposedConvolution{"transposed_convolution", "ConvTranspose"};

/// Fills `Lifting::roles` and each weight's `ValueUse::stored`, and calls `Dataflow::indexUses`.
void assignRoles(Dataflow& flow, Lifting& lifting);

// Each makes a unit if `node` is the most telling node of its pattern, such as the softmax of an attention.
void matchActivation(Matcher& matcher, NodeId node);
void matchNormalization(Matcher& matcher, NodeId node);
void matchRotary(Matcher& matcher, NodeId node);
void matchAttention(Matcher& matcher, NodeId node);
void matchLinear(Matcher& matcher, NodeId node);
void matchConvolutionBias(Matcher& matcher, NodeId node);

/// A softmax gives NaN for a row that is wholly masked, so exporters add a node that sets such rows to zero. Returns
/// that node, or `softmax` if there is none.
[[nodiscard]] NodeId afterGuard(const Matcher& matcher, NodeId softmax);

/// Makes units of the arithmetic that gives masks and positions.
void gatherMasks(Matcher& matcher);

/// Makes units of the arithmetic on plain numbers, and of the branches, that check arguments and bring them into shape.
void gatherChecks(Matcher& matcher);

/// Makes a unit of each operation that has none yet.
void addStoredUnits(Dataflow& flow, Lifting& lifting);

/// Joins a convolution with the normalization and the activation that follow it.
void addBadges(Matcher& matcher);

/// Gives each node that is no operation to a unit near it, and fills `Unit::nodes`.
void placeHiddenNodes(Dataflow& flow, Lifting& lifting);

/// Fills `Unit::inputs` and all that is known of edges.
void connectUnits(Dataflow& flow, Lifting& lifting);

} // namespace netlens::lifting
