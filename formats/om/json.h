#pragma once

#include "formats/common/protobuf/parse.h"

namespace netlens::om {

[[nodiscard]] bool startsLikeAtcJson(std::string_view head);

/// Fills `message` from ATC's JSON, which is not protobuf's standard mapping: bytes are text rather than base64, and
/// any value may be null. Skips what it does not know; throws `Error` if the file is not JSON.
void parseAtcJson(const Bytes& file, protobuf::Message& message, Progress& progress);

} // namespace netlens::om
