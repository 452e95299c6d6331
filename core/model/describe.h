#pragma once

#include "core/model/model.h"

#include <string>

// Parts of a model as printable one-line text, the same on the canvas, in the panels and in the terminal.
namespace netlens {

/// "1×3×s0×?", or "scalar"
[[nodiscard]] std::string describeShape(const Shape& shape);

/// "float32[1,3,s0,?] NCHW"; empty if nothing is known.
[[nodiscard]] std::string describeType(const Type& type);
[[nodiscard]] std::string describeType(const Tensor& tensor);

/// As Python would print it, except that a string outside any list or record has no quotes. Cut to `limit` characters.
[[nodiscard]] std::string describeDatum(const Model& model, const Datum& datum, std::size_t limit = 200);

/// "add" for "aten::add"
[[nodiscard]] std::string_view shortOperatorName(std::string_view name);

/// Translated.
[[nodiscard]] std::string describeCategory(Category category);

/// A scope's path as PyTorch spells it: "features.0.conv" for "/features/features.0/conv", where an item of a list
/// repeats the list's name.
[[nodiscard]] std::string dottedPath(std::string_view path);

} // namespace netlens
