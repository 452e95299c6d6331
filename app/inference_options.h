#pragma once

#include "app/command.h"
#include "core/analysis/shapes/inputs.h"

namespace netlens {

/// Declares --infer and --input.
void addInferenceOptions(Command& command);

/// What to pass to `inferShapes`; nothing if neither option is given. Throws `UsageError`.
[[nodiscard]] std::optional<std::vector<InputSpec>> requestedInference(const Command& command);

/// `Command::load`, and then inference if the options ask for it.
[[nodiscard]] std::shared_ptr<const Model> loadAndInfer(Command& command, const std::string& path);

} // namespace netlens
