#pragma once

#include "formats/executorch/files/program_file.h"

namespace netlens::executorch {

/// `Node::backend` of what no delegate took.
constexpr Str kPortable = "portable";

/// What everything that reads one program shares.
struct Reading {
    Reading(const Bytes& bytes, LoadContext& context, ModelBuilder& target)
        : builder(target), progress(context.progress()), file(bytes, context) {}

    /// A string of the file, kept for the model.
    [[nodiscard]] Str intern(const flatbuffers::String* text) { return builder.intern(charged(flat::text(text))); }

    /// The shape of a tensor that varies at run time. The file does not say which sizes vary, so each one above 1
    /// becomes an upper bound, or unknown if the file does not state bounds.
    [[nodiscard]] Shape boundedShape(Shape sizes);

    /// A literal list of numbers, each held as an `Item`.
    template <typename Item, typename T>
    [[nodiscard]] Datum listOf(const flatbuffers::Vector<T>* stored) {
        const flat::Items items(stored);
        chargeItems(items.size());
        DatumList list;
        for (const T item : items) list.emplace_back(static_cast<Item>(item));
        return list;
    }

    /// The content of a value of a plan or of a Vulkan graph, for the kinds that both store alike; else None.
    template <typename Table>
    [[nodiscard]] Datum literalOf(const Table& value) {
        if (const auto* number = value.content_as_Int()) return number->value();
        if (const auto* flag = value.content_as_Bool()) return flag->value();
        if (const auto* real = value.content_as_Double()) return real->value();
        if (const auto* text = value.content_as_String()) return intern(text->value());
        if (const auto* reals = value.content_as_DoubleList()) return listOf<double>(reals->items());
        if (const auto* flags = value.content_as_BoolList()) return listOf<bool>(flags->items());
        return {};
    }

    ModelBuilder& builder;
    Progress& progress;
    ProgramFile file;
};

} // namespace netlens::executorch
