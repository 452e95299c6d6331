#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <type_traits>

namespace netlens {

class Progress;

/// Somewhere that bytes can be read from by position, on several threads at once.
class ByteStore {
public:
    virtual ~ByteStore() = default;
    /// Fills `out`; the range lies within the size that the store was wrapped with. Throws `Error`.
    virtual void read(std::uint64_t offset, std::span<char> out) const = 0;
    /// An upper bound on the bytes that must be decoded to read up to `end`; 0 if any byte can be read directly.
    [[nodiscard]] virtual std::uint64_t decodingCost(std::uint64_t /*end*/) const { return 0; }
};

/// A range of a file, of an archive's entry or of memory. Cheap to copy, and reads nothing until asked. A range past
/// the end throws an `Error` saying that the file is truncated.
class Bytes {
public:
    /// Stands for bytes that are absent: `missing()` is true.
    Bytes() = default;
    Bytes(std::shared_ptr<const ByteStore> store, std::uint64_t size) : m_store(std::move(store)), m_size(size) {}
    [[nodiscard]] static Bytes owning(std::string content);
    /// Bytes that must be decoded: `make` runs once, at the first read, and must give `size` bytes.
    [[nodiscard]] static Bytes deferred(std::uint64_t size, std::function<std::string()> make);

    [[nodiscard]] bool missing() const { return m_store == nullptr; }
    [[nodiscard]] std::uint64_t size() const { return m_size; }
    [[nodiscard]] bool holds(std::uint64_t offset, std::uint64_t size) const {
        return offset <= m_size && size <= m_size - offset;
    }

    [[nodiscard]] Bytes slice(std::uint64_t offset, std::uint64_t size) const;
    [[nodiscard]] Bytes from(std::uint64_t offset) const {
        return slice(offset, offset <= m_size ? m_size - offset : 0);
    }

    void read(std::uint64_t offset, std::span<char> out) const;
    /// Throws `Error` if there are more than `limits::kStructureBytes`.
    [[nodiscard]] std::string readAll() const;
    /// The first `count` bytes, or all if there are fewer.
    [[nodiscard]] std::string head(std::uint64_t count) const;
    /// A little-endian number.
    template <typename T>
    [[nodiscard]] T number(std::uint64_t offset) const {
        static_assert(std::is_arithmetic_v<T>);
        T result{};
        read(offset, {reinterpret_cast<char*>(&result), sizeof result});
        return result;
    }

    /// `ByteStore::decodingCost` of the first `count` bytes.
    [[nodiscard]] std::uint64_t decodingCost(std::uint64_t count) const {
        return missing() ? 0 : m_store->decodingCost(m_offset + (count < m_size ? count : m_size));
    }

    // Together these tell whether two ranges start at the same place, as tied weights do.
    [[nodiscard]] const ByteStore* store() const { return m_store.get(); }
    [[nodiscard]] std::uint64_t offsetInStore() const { return m_offset; }

private:
    void require(std::uint64_t offset, std::uint64_t size) const;

    std::shared_ptr<const ByteStore> m_store;
    std::uint64_t m_offset = 0;
    std::uint64_t m_size = 0;
};

/// Throws the `Error` for a part of a file that has `size` bytes, which is more than `limits::kStructureBytes`.
[[noreturn]] void throwStructureTooLarge(std::uint64_t size);

/// Both read piece by piece, in bounded memory, and throw `Error` or `Cancelled`.
[[nodiscard]] std::uint64_t hashContent(const Bytes& bytes, const Progress& progress);
[[nodiscard]] bool haveSameContent(const Bytes& a, const Bytes& b, const Progress& progress);

} // namespace netlens
