#pragma once

#include "core/io/format.h"
#include "core/io/json.h"

// The folders that Hugging Face's libraries save.
namespace netlens::modules {

/// The file among `names` that those libraries would load: "model.safetensors", else its index or a variant such as
/// "model.fp16.safetensors". `stems` are separated by spaces, the preferred first.
[[nodiscard]] std::optional<std::string> usualWeightsFile(const std::vector<std::string>& names, std::string_view stems,
                                                          std::string_view extension);

/// The same for safetensors, which they prefer to any other form.
[[nodiscard]] std::optional<std::string> usualSafetensorsFile(const std::vector<std::string>& names);

/// Shows a config as a section under its file's name, which makes it one that is compared. The keys that do not decide
/// what the model computes get a section of their own.
void addSettings(const std::string& path, Json config, ModelBuilder& builder, bool closed = false);

/// A JSON file beside the model, which also becomes its settings. Null if there is none; also, with a remark, if it is
/// damaged.
JsonDocument readConfig(const std::string& path, LoadContext& context, ModelBuilder& builder, bool closed = false);

/// If the model's tensors are a LoRA adapter under PEFT's names, says of each which weight of its base it changes.
void addAdapterOrigins(LoadContext& context, ModelBuilder& builder);

} // namespace netlens::modules
