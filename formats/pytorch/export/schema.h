#pragma once

#include "core/io/json.h"
#include "core/model/builder.h"
#include "core/model/dtype.h"

// The unions and enumerations of torch.export's schema. Its numbers are its own, not c10's.
namespace netlens::pytorch {

/// The alternative that a union holds, in whichever of the three ways it was written.
[[nodiscard]] JsonMember unionMemberOf(Json choice);

/// Each is empty if the number is unknown.
[[nodiscard]] DType exportedDType(Json number);
[[nodiscard]] Str exportedLayout(Json number);
[[nodiscard]] Str exportedMemoryFormat(Json number);

/// Whether it is null, `[]` or `{}`.
[[nodiscard]] bool isNullOrEmpty(Json content);

/// "cuda:0"
[[nodiscard]] std::string deviceText(Json device);

// A member that a newer PyTorch has added may matter, so these put it into `Model::unparsed`, which a comparison
// checks.
void noteUnknownMember(JsonMember member, ModelBuilder& builder);
void noteUnknownMembers(Json object, std::initializer_list<std::string_view> known, ModelBuilder& builder);

} // namespace netlens::pytorch
