#pragma once

#include "core/model/builder.h"

// What llama.cpp's names of tensors say.
namespace netlens::gguf {

/// The stage of the model, the `naturalKey` of the block's number, and the module's place in its block.
using TensorSortKey = std::tuple<int, std::string, std::size_t>;

/// Sorts tensors into the order in which a model uses them: embeddings, blocks, unknown ones, output.
[[nodiscard]] TensorSortKey sortKeyOfTensor(std::string_view name);

/// Says of each tensor how llama.cpp's converter makes it from a Hugging Face checkpoint, or in a LoRA adapter which
/// tensor of its base it changes.
void addOrigins(const Attributes& metadata, ModelBuilder& builder);

} // namespace netlens::gguf
