#pragma once

#include "core/io/format.h"
#include "core/io/json.h"

// The folders that Hugging Face's libraries save.
namespace netlens::modules {

/// The file among `names` that those libraries would load: "model.safetensors", else its index or a variant such as
/// "model.fp16.safetensors". `stems` are separated by spaces, the preferred first.
[[nodiscard]] std::optional<std::string> usualWeightsFile(const std::vector<std::string>& names, std::string_view stems,
                                                          std::string_view extension);

/// The same for safetensors, which those libraries prefer to any other format.
[[nodiscard]] std::optional<std::string> usualSafetensorsFile(const std::vector<std::string>& names);

/// Adds a config file as a section that is titled with its path; comparisons take in such sections. Keys that do not
/// decide what the model computes go into a second section, which is not compared.
void addSettings(const std::string& path, Json config, ModelBuilder& builder, bool closed = false);

/// Reads a JSON file beside the model, and calls `addSettings` for it. The document is null if the file is missing, or,
/// with a remark, if it is damaged.
JsonDocument readConfig(const std::string& path, LoadContext& context, ModelBuilder& builder, bool closed = false);

/// If the model's tensors are a LoRA adapter under PEFT's names, sets their `Tensor::origin` to the weights of the base
/// model that they change.
void addAdapterOrigins(LoadContext& context, ModelBuilder& builder);

} // namespace netlens::modules
