#pragma once

#include "core/io/format.h"

namespace netlens::pytorch {

/// The file of a torch.distributed checkpoint that says what the others hold.
constexpr std::string_view kDistributedMetadata = ".metadata";

[[nodiscard]] bool isDistributedMetadata(std::string_view head);

/// Reads the checkpoint as a whole, with each tensor in one piece, whichever ranks saved its parts. Throws `Error`.
void readDistributedCheckpoint(const Bytes& metadata, LoadContext& context, ModelBuilder& builder);

} // namespace netlens::pytorch
