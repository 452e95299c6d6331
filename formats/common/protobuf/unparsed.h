#pragma once

#include "core/model/builder.h"
#include "formats/common/protobuf/binary_reader.h"

// What a protobuf file holds beyond our schema of it, for `Model::unparsed`.
namespace netlens::protobuf {

/// Makes a comparison take in all of a text, but for its line endings and byte order mark.
void noteWholeText(const Bytes& file, std::string_view name, ModelBuilder& builder);

/// Parses the text or, through `reader`, the binary form, and notes what the schema lacks.
void parseFile(BinaryReader& reader, bool isText, Message& message, ModelBuilder& builder);

} // namespace netlens::protobuf
