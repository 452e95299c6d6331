#pragma once

#include "core/analysis/compare/lifted/counterparts.h"

namespace netlens::compare {

/// The side that the other is taken to be made from: the one that is not compiled and says more of its author's code,
/// or else the first.
[[nodiscard]] std::size_t sourceSide(const Model& a, const Model& b);

/// A copy of `model`, with the same ids, whose nodes have the modules and the lines of code of those that they come
/// from. `model` itself if it has such names of its own.
[[nodiscard]] std::shared_ptr<const Model> withNamesOf(const Model& source, std::shared_ptr<const Model> model,
                                                       const SourceNodes& sources);

} // namespace netlens::compare
