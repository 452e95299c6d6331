#pragma once

#include "core/model/builder.h"
#include "formats/pytorch/torchscript/syntax/tree.h"

// Types as text, in the spelling of the operator table. Empty is unknown. They serve to choose overloads, so where
// there is doubt they give up.
namespace netlens::torchscript {

/// "Tensor?[]" for `List[Optional[Tensor]]`.
[[nodiscard]] std::string_view typeOfAnnotation(const Expr& annotation, ModelBuilder& builder);

/// `type` followed by "?" or "[]".
[[nodiscard]] std::string_view withSuffix(std::string_view type, std::string_view suffix, ModelBuilder& builder);
[[nodiscard]] std::string_view withoutOptional(std::string_view type);

/// A type that holds values of both `a` and `b`; empty if there is no simple one.
[[nodiscard]] std::string_view commonType(std::string_view a, std::string_view b, ModelBuilder& builder);

/// The type of a list's items, of a dict's values, or of item `index` of a tuple.
[[nodiscard]] std::string_view itemType(std::string_view type, std::int64_t index = -1);

[[nodiscard]] bool isListOrDict(std::string_view type);
/// Whether a value of this type is or may contain a tensor.
[[nodiscard]] bool mayHoldTensor(std::string_view type);

} // namespace netlens::torchscript
