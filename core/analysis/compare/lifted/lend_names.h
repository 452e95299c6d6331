#pragma once

#include "core/analysis/compare/lifted/counterparts.h"

namespace netlens::compare {

/// The side that the other is taken to be made from: the one that is not compiled, or else the one that has stack
/// traces, or else the first.
[[nodiscard]] std::size_t sourceSide(const Model& a, const Model& b);

/// A copy of `model`, with the same ids, whose nodes have the modules and the lines of code of those that they come
/// from. It is `model` itself if that is not compiled and has modules of its own.
[[nodiscard]] std::shared_ptr<const Model> withNamesOf(const Model& source, std::shared_ptr<const Model> model,
                                                       const SourceNodes& sources);

} // namespace netlens::compare
