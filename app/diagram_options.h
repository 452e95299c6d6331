#pragma once

#include "app/command.h"
#include "core/layout/folds.h"

// Options that the window and `netlens export` share.
namespace netlens {

void addExpandOption(Command& command);

/// Nothing if the option is not given. Throws `UsageError`.
[[nodiscard]] Expansion requestedExpansion(const Command& command);

void addViewOption(Command& command);

/// Whether the simple view is asked for; nothing if the option is not given. Throws `UsageError`.
[[nodiscard]] std::optional<bool> requestedSimpleView(const Command& command);

} // namespace netlens
