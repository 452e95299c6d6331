#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace netlens {

/// A vector of plain items that holds the first eight bytes of them without allocating. A graph has several lists for
/// each node, and nearly all have one or two items.
template <typename T>
class SmallVector {
    static_assert(std::is_trivially_copyable_v<T> && (sizeof(T) == 4 || sizeof(T) == 8));

public:
    using value_type = T;
    using const_iterator = const T*;

    SmallVector() = default;
    SmallVector(std::initializer_list<T> items) { append(items); }
    SmallVector(const std::vector<T>& items) { append(items); }
    SmallVector(const SmallVector& other) { append(other); }
    SmallVector(SmallVector&& other) noexcept : m_storage(other.m_storage), m_size(std::exchange(other.m_size, 0)) {}
    SmallVector& operator=(SmallVector other) noexcept {
        std::swap(m_storage, other.m_storage);
        std::swap(m_size, other.m_size);
        return *this;
    }
    ~SmallVector() {
        if (m_size > kInPlace) delete[] m_storage.allocated;
    }

    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] bool empty() const { return m_size == 0; }
    [[nodiscard]] T* begin() { return m_size > kInPlace ? m_storage.allocated : m_storage.inPlace; }
    [[nodiscard]] const T* begin() const { return m_size > kInPlace ? m_storage.allocated : m_storage.inPlace; }
    [[nodiscard]] T* end() { return begin() + m_size; }
    [[nodiscard]] const T* end() const { return begin() + m_size; }
    [[nodiscard]] T& operator[](std::size_t index) { return begin()[index]; }
    [[nodiscard]] const T& operator[](std::size_t index) const { return begin()[index]; }
    [[nodiscard]] const T& at(std::size_t index) const {
        if (index >= m_size) throw std::out_of_range("SmallVector::at");
        return begin()[index];
    }
    [[nodiscard]] const T& front() const { return *begin(); }
    [[nodiscard]] const T& back() const { return end()[-1]; }
    [[nodiscard]] std::vector<T> toVector() const { return {begin(), end()}; }

    void push_back(T item) { // NOLINT(readability-identifier-naming): as in std::vector
        // The capacity is not stored: it is the size, rounded up to a power of two.
        if (m_size >= kInPlace && std::has_single_bit(m_size)) {
            T* larger = new T[2 * size()];
            std::copy(begin(), end(), larger);
            if (m_size > kInPlace) delete[] m_storage.allocated;
            m_storage.allocated = larger;
        }
        ++m_size;
        end()[-1] = item;
    }
    /// `items` must not be part of this vector.
    void append(std::span<const T> items) {
        for (const T item : items) push_back(item);
    }
    /// Keeps the first `count` items.
    void truncate(std::size_t count) {
        if (count >= m_size) return;
        SmallVector kept;
        kept.append({begin(), count});
        *this = std::move(kept);
    }

    friend bool operator==(const SmallVector& a, const SmallVector& b) { return std::ranges::equal(a, b); }

private:
    static constexpr std::uint32_t kInPlace = 8 / sizeof(T);

    union Storage {
        Storage() : inPlace() {}

        T inPlace[kInPlace];
        T* allocated;
    } m_storage;
    std::uint32_t m_size = 0;
};

} // namespace netlens
