#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string_view>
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

struct Formula;

/// A whole number that is known, is a formula of named sizes ("past + seq"), or is unknown. Equal names stand for equal
/// sizes. Arithmetic that overflows, or whose formula grows too long, gives unknown.
class Int {
public:
    Int() = default;
    Int(std::int64_t value) : m_value(value), m_known(true) {}
    explicit Int(std::shared_ptr<const Formula> formula) : m_formula(std::move(formula)) {}
    /// A size as a file spells it: a name, or a formula in Python's notation. Text that is neither counts as one name.
    [[nodiscard]] static Int named(std::string_view text);
    /// Whether the text is a name or a formula of names, and nothing else.
    [[nodiscard]] static bool isFormula(std::string_view text);
    /// A size that has no name, but is the same wherever `id` is. It can cancel out, and is never shown.
    [[nodiscard]] static Int anonymous(std::uint64_t id);

    [[nodiscard]] bool known() const { return m_known; }
    [[nodiscard]] bool is(std::int64_t number) const { return m_known && m_value == number; }
    /// Whether it is unknown, or depends on an anonymous size.
    [[nodiscard]] bool isVague() const;
    /// Throws `Undecided` unless known.
    [[nodiscard]] std::int64_t value() const;
    /// Null if the number is known or unknown, and so is no formula.
    [[nodiscard]] const Formula* formula() const { return m_formula.get(); }
    /// The formula in its one canonical spelling, or empty. It lasts as long as this does.
    [[nodiscard]] std::string_view symbol() const;

    /// Whether both are the same number or the same formula, or both are unknown.
    bool operator==(const Int& other) const {
        return m_value == other.m_value && m_known == other.m_known &&
               (m_formula == other.m_formula || symbol() == other.symbol());
    }

private:
    std::int64_t m_value = 0;
    bool m_known = false;
    std::shared_ptr<const Formula> m_formula;
};

using Sizes = std::vector<Int>;

[[nodiscard]] Int operator+(const Int& a, const Int& b);
[[nodiscard]] Int operator-(const Int& a, const Int& b);
[[nodiscard]] Int operator*(const Int& a, const Int& b);
/// Both throw `Misfit` if `b` is 0.
[[nodiscard]] Int floorDivide(const Int& a, const Int& b);
[[nodiscard]] Int ceilDivide(const Int& a, const Int& b);
/// `leastSize` is what each named size is taken to be at least, here and below.
[[nodiscard]] Int minimum(const Int& a, const Int& b, std::int64_t leastSize = 0);
[[nodiscard]] Int maximum(const Int& a, const Int& b, std::int64_t leastSize = 0);
/// Whether `a <= b` is certain.
[[nodiscard]] bool isAtMost(const Int& a, const Int& b, std::int64_t leastSize = 0);
/// Rounds towards zero; unknown if it does not fit.
[[nodiscard]] Int truncated(double number);
[[nodiscard]] Int product(std::span<const Int> sizes);
/// `number` with each name in it replaced by what `sizeOf` gives. A name for which that gives nothing stays.
[[nodiscard]] Int substituted(const Int& number, const std::function<std::optional<Int>(std::string_view)>& sizeOf);

} // namespace netlens::shapes
