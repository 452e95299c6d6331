#pragma once

#include "app/command.h"
#include "core/layout/folds.h"

// Options that the window and `netlens export` share.
namespace netlens {

void addExpandOption(Command& command);

/// Nothing if the option is not given. Throws `UsageError`.
[[nodiscard]] Expansion askedExpansion(const Command& command);

} // namespace netlens
