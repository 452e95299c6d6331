#pragma once

#include "core/layout/hierarchy/hierarchy.h"
#include "core/model/builder.h"

namespace netlens::test {

/// A chain from the input "x" through "model.layers.N", each of which has "self_attn" with "q_proj" (linear_N, whose
/// weight is int8 in odd layers) and softmax_N, then "mlp" with conv_N and relu_N. Each weight holds 0 to 31.
/// Node 4N is linear_N. The builder is left open, so that a test can add to it.
ModelBuilder layeredModel(int layers);

/// The element of the node with this name, or of the module with this path. Throws if there is none.
ElementId elementNamed(const Hierarchy& hierarchy, std::string_view name);

} // namespace netlens::test
