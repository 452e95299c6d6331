#pragma once

#include "core/model/str.h"

#include <exception>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

namespace netlens::shapes {

/// Ends a rule that lacks what it needs. Its results stay unknown.
class Undecided : public std::exception {};

/// Ends a rule whose operator would refuse these arguments.
class Misfit : public Undecided {};

inline void require(bool fits) {
    if (!fits) throw Misfit();
}

/// The result of `work`, or nothing if it lacks what it needs.
template <typename Work>
[[nodiscard]] auto ifKnown(const Work& work) -> std::optional<decltype(work())> {
    try {
        return work();
    } catch (const Undecided&) {
    } catch (const std::out_of_range&) {
    }
    return std::nullopt;
}

/// A whole number that is known, has only a name ("s0"), or is unknown. Arithmetic that overflows gives unknown.
class Int {
public:
    Int() = default;
    Int(std::int64_t value) : m_value(value), m_known(true) {}
    /// Equal names stand for equal numbers.
    [[nodiscard]] static Int named(Str symbol);

    [[nodiscard]] bool known() const { return m_known; }
    [[nodiscard]] bool is(std::int64_t number) const { return m_known && m_value == number; }
    /// Throws `Undecided` unless known.
    [[nodiscard]] std::int64_t value() const;
    [[nodiscard]] Str symbol() const { return m_symbol; }

    /// Whether the same is known of both, which two unknown numbers are.
    bool operator==(const Int&) const = default;

private:
    std::int64_t m_value = 0;
    bool m_known = false;
    Str m_symbol;
};

using Sizes = std::vector<Int>;

[[nodiscard]] Int operator+(const Int& a, const Int& b);
[[nodiscard]] Int operator-(const Int& a, const Int& b);
[[nodiscard]] Int operator*(const Int& a, const Int& b);
/// Both throw `Misfit` if `b` is 0.
[[nodiscard]] Int floorDivide(const Int& a, const Int& b);
[[nodiscard]] Int ceilDivide(const Int& a, const Int& b);
/// Rounds towards zero; unknown if it does not fit.
[[nodiscard]] Int truncated(double number);
[[nodiscard]] Int product(std::span<const Int> sizes);

} // namespace netlens::shapes
