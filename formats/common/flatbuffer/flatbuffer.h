#pragma once

#include "core/base/bytes.h"

#include <flatbuffers/flatbuffers.h>

#include <cstring>
#include <initializer_list>
#include <optional>

namespace netlens::flat {

/// Where a schema keeps weights, by field ids: the byte vector `field` of each table in the root's vector `list`, or
/// of the root itself.
struct BulkField {
    std::optional<int> list;
    int field = 0;
};

/// A flatbuffer in memory without its weights: the vectors that a `BulkField` names keep their length but are not
/// loaded, and are read through `bytesOf`. So opening costs the same whatever the weights' size.
class Buffer {
public:
    /// Throws `Error` if `bytes` cannot be a flatbuffer.
    explicit Buffer(Bytes bytes, std::initializer_list<BulkField> bulk = {});

    /// The root table, once the Verifier has passed it as a `Root`; else null. The identifier is not looked at. Indices
    /// and union tags are still unchecked, and any table, string or vector may be absent.
    template <typename Root>
    [[nodiscard]] const Root* tryRoot() const {
        return verifier().VerifyBuffer<Root>(nullptr) ? flatbuffers::GetRoot<Root>(m_content.get()) : nullptr;
    }
    /// The same, but throws `Error`.
    template <typename Root>
    [[nodiscard]] const Root& root() const {
        const Root* table = tryRoot<Root>();
        require(table != nullptr);
        return *table;
    }

    /// For a table whose layout the schema leaves open: verifies it as a `Table`, or throws `Error`.
    template <typename Table>
    [[nodiscard]] const Table& tableAs(const void* table) const {
        flatbuffers::Verifier checker = verifier();
        require(table != nullptr && checker.VerifyTable(static_cast<const Table*>(table)));
        return *static_cast<const Table*>(table);
    }
    // For verifying a table field by field. `require` throws `Error` if a check failed.
    [[nodiscard]] flatbuffers::Verifier verifier() const;
    static void require(bool verified) {
        if (!verified) throwDamaged();
    }

    /// The place in the file of a vector of this buffer; empty for null.
    template <typename T>
    [[nodiscard]] Bytes bytesOf(const flatbuffers::Vector<T>* vector) const {
        if (vector == nullptr) return m_bytes.slice(0, 0);
        return m_bytes.slice(vector->Data() - m_content.get(), std::uint64_t{vector->size()} * sizeof(T));
    }

    [[nodiscard]] const Bytes& bytes() const { return m_bytes; }
    /// How many bytes were brought into memory.
    [[nodiscard]] std::uint64_t loadedSize() const { return m_loadedSize; }

private:
    [[noreturn]] static void throwDamaged();

    Bytes m_bytes;
    std::unique_ptr<std::uint8_t, void (*)(void*)> m_content;
    std::uint64_t m_loadedSize = 0;
};

/// How many fields the vtable of a verified table lists, which tells apart layouts that share an identifier.
[[nodiscard]] int fieldCount(const void* table);

/// Returns `index`, or throws `Error` unless it lies below `count`.
std::size_t checkedIndex(std::int64_t index, std::size_t count);

/// Empty for null.
[[nodiscard]] inline std::string_view text(const flatbuffers::String* string) {
    return string != nullptr ? std::string_view(string->c_str(), string->size()) : std::string_view();
}

/// A vector as a range, empty for null. Numbers are copied out, since the Verifier does not check that 8-byte elements
/// are aligned.
template <typename T>
class Items {
public:
    struct Iterator {
        const Items* items;
        std::size_t index;

        auto operator*() const { return (*items)[index]; }
        void operator++() { ++index; }
        bool operator==(const Iterator&) const = default;
    };

    explicit Items(const flatbuffers::Vector<T>* vector) : m_vector(vector) {}

    [[nodiscard]] std::size_t size() const { return m_vector != nullptr ? m_vector->size() : 0; }
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] Iterator begin() const { return {this, 0}; }
    [[nodiscard]] Iterator end() const { return {this, size()}; }

    [[nodiscard]] auto operator[](std::size_t index) const {
        if constexpr (std::is_arithmetic_v<T>) {
            T number{};
            std::memcpy(&number, m_vector->Data() + index * sizeof(T), sizeof(T));
            return number;
        } else {
            return m_vector->Get(static_cast<flatbuffers::uoffset_t>(index));
        }
    }
    /// For an index from the file: throws `Error` if it is out of range.
    [[nodiscard]] auto at(std::int64_t index) const { return (*this)[checkedIndex(index, size())]; }

private:
    const flatbuffers::Vector<T>* m_vector;
};

} // namespace netlens::flat
