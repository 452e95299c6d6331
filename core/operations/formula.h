#pragma once

#include "core/operations/int.h"

#include <string>

namespace netlens::shapes {

/// What an `Int` is where it depends on named sizes: a sum of products. Formulas that multiply out to the same sum have
/// the same text.
struct Formula {
    /// A part of a product that cannot be multiplied out: a name, or a quotient, minimum or maximum of two numbers.
    struct Factor {
        enum class Kind : std::uint8_t { Name, Quotient, Minimum, Maximum };
        Kind kind = Kind::Name;
        std::string text;
        Int left; ///< these two are the operands of all but a name
        Int right;
        bool anonymous = false;     ///< whether it depends on an `Int::anonymous` size
        bool needsBrackets = false; ///< when it is written beside other factors
    };

    struct Term {
        std::int64_t coefficient = 0;
        std::vector<std::shared_ptr<const Factor>> factors; ///< sorted by their text
    };
    using Terms = std::vector<Term>;

    Terms terms; ///< those with more factors first, and then by their factors' text
    std::string text;
    bool anonymous = false; ///< whether any factor is
};

/// The terms of a number that is not unknown.
[[nodiscard]] Formula::Terms termsOf(const Int& number);
/// The canonical form of a sum of terms, which may be in any order. Unknown if it overflows or grows too long.
[[nodiscard]] Int sumOf(Formula::Terms terms);
/// The formula that has this factor alone.
[[nodiscard]] Int numberOf(Formula::Factor factor);
/// Orders factors by their text.
[[nodiscard]] bool comesBefore(const std::shared_ptr<const Formula::Factor>& a,
                               const std::shared_ptr<const Formula::Factor>& b);
/// The factor `left // right`, `min(left, right)` or `max(left, right)` as it stands. Neither may be unknown.
[[nodiscard]] Int unsimplified(Formula::Factor::Kind kind, const Int& left, const Int& right);

} // namespace netlens::shapes
