#pragma once

#include "formats/pytorch/pickle/value.h"

#include <deque>
#include <memory_resource>

namespace netlens::pickle {

struct Container {
    std::vector<Value> items;
    std::vector<Entry> entries;
    Value callee;
    Value arguments;
    Value state;
};

struct Blob {
    Bytes stored;
    bool latin1 = false; ///< `stored` is UTF-8, each character of which stands for one byte
};

/// Makes and owns the values of one pickle.
class Heap {
public:
    [[nodiscard]] static Value boolean(bool flag);
    [[nodiscard]] static Value integer(std::int64_t number);
    [[nodiscard]] static Value real(double number);
    [[nodiscard]] Value text(Kind kind, std::string_view text);
    [[nodiscard]] Value blob(Bytes stored);
    /// The bytes that the characters of a string stand for.
    [[nodiscard]] Value latin1(Value string);
    [[nodiscard]] Value tuple(std::span<const Value> items);
    [[nodiscard]] Value container(Kind kind, Value callee = {}, Value arguments = {});
    /// Throws `Error` if the value cannot be changed.
    [[nodiscard]] static Container& change(Value value);

    /// Charges the `LoadBudget`. Throws `Error` past that, or past the limit for one pickle.
    void spend(std::uint64_t bytes);

private:
    std::pmr::monotonic_buffer_resource m_arena;
    std::deque<Container> m_containers;
    std::deque<Blob> m_blobs;
    std::uint64_t m_spent = 0;
};

[[noreturn]] void throwDamaged();

/// The low byte of each character.
[[nodiscard]] std::string latin1Of(std::string_view utf8);

} // namespace netlens::pickle
