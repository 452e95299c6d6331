#pragma once

#include "core/model/builder.h"
#include "formats/pytorch/torchscript/syntax/tree.h"

namespace netlens::torchscript {

/// Parses the Python that PyTorch prints. A statement that it cannot read becomes an opaque one, and a definition that
/// it cannot read is left out with a warning. `fileName` and `text` must outlive the result.
[[nodiscard]] SourceFile parseSource(std::string_view fileName, std::string_view text, ModelBuilder& builder);

/// "Tensor[]" for the text "List[Tensor]"; empty if it is no type.
[[nodiscard]] std::string_view parseType(std::string_view text, ModelBuilder& builder);

/// The warning for a line that cannot be followed.
[[nodiscard]] std::string unreadableLine(std::string_view fileName, std::uint32_t line);

} // namespace netlens::torchscript
