#pragma once

#include "core/base/limits.h"
#include "core/model/builder.h"

// Errors and warnings that the readers of many formats give.
namespace netlens::rules {

/// Throws `Error` if `depth`, a count of graphs or messages inside each other, is past `limit`.
void checkNestingDepth(int depth, int limit = limits::kNesting);

/// Warns that the value of this name is read, but is neither an input, a weight nor the result of a node.
void remarkNoProducer(std::string_view name, ModelBuilder& builder);

} // namespace netlens::rules
