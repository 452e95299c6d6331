#pragma once

#include "core/model/builder.h"
#include "formats/common/flatbuffer/flatbuffer.h"

#include <span>

// Reads flatbuffer tables as attributes, from a description in words, so that a hundred kinds of options need no
// generated code.
namespace netlens::tflite {

enum class TypeKind : std::uint8_t {
    ByteEnum, ///< the words name the numbers from 0 on
    IntEnum,
    Table,
    Union, ///< the words name the tables from 1 on
};

/// A table is its fields in order, each `NAME[:TYPE][=DEFAULT]`, and `-` for one that is no longer used. A type is
/// `int` (if left out), `bool`, `long`, `float`, `string`, `bytes`, `flexbuffer`, the name of a `NamedType`, or one of
/// them in brackets for a vector.
struct NamedType {
    std::string_view name;
    TypeKind kind;
    std::string_view words;
};

struct RecordReader {
    const flat::Buffer& buffer;
    std::span<const NamedType> types;
    ModelBuilder& builder;
    /// Set once a table has had more fields, or a union another kind, than the description.
    bool metUnknown = false;

    /// Reads a table that `fields` describes. A number that the table leaves out gets its default, and is marked as
    /// implied. `stored` need not be verified, and may be null. Throws `Error`.
    [[nodiscard]] Attributes read(const void* stored, std::string_view fields);
};

/// The content of a FlexBuffer; `OpaqueBytes` if the bytes are not one, or are too long to show.
[[nodiscard]] Datum flexbufferContent(const Bytes& bytes, ModelBuilder& builder);

} // namespace netlens::tflite
