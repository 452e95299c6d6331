#pragma once

#include <cstdint>
#include <memory_resource>
#include <string_view>
#include <vector>

namespace netlens {

/// Text that lives as long as its model: a literal, or the result of `ModelBuilder::intern`. Nothing else converts to
/// it, so a model cannot point into a reader's buffer. It holds the file's bytes as they are: see `printable`.
class Str : public std::string_view {
public:
    constexpr Str() = default;
    consteval Str(const char* literal) : std::string_view(literal) {}

private:
    friend class StringPool;
    explicit Str(std::string_view stable) : std::string_view(stable) {}
};

/// Stores each distinct string once.
class StringPool {
public:
    [[nodiscard]] Str intern(std::string_view text);
    /// Makes room for this many more strings.
    void reserve(std::size_t more);

private:
    struct Slot {
        const char* data = nullptr;
        std::uint32_t size = 0;
        std::uint32_t hash = 0;
    };
    Slot& slotFor(std::string_view text, std::uint32_t hash);

    std::pmr::monotonic_buffer_resource m_storage;
    std::vector<Slot> m_slots = std::vector<Slot>(1024); ///< open addressing, at most half full
    std::size_t m_count = 0;
};

} // namespace netlens
