#pragma once

#include "core/model/builder.h"

// Warnings that the readers of many formats give.
namespace netlens::rules {

/// Warns that the value of this name is read, but is neither an input, a weight nor the result of a node.
void remarkNoProducer(std::string_view name, ModelBuilder& builder);

} // namespace netlens::rules
