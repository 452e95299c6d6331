#pragma once

#include "core/operations/int.h"

#include <string>

namespace netlens::shapes {

/// What an `Int` is where it depends on named sizes: a sum of products. Formulas that multiply out to the same sum have
/// the same text.
struct Formula {
    /// What cannot be multiplied out.
    struct Factor {
        enum class Kind : std::uint8_t { Name, Quotient, Minimum, Maximum };
        Kind kind = Kind::Name;
        std::string text;
        Int left; ///< these two are the operands of all but a name
        Int right;
        bool anonymous = false;
        bool needsBrackets = false; ///< beside other factors
    };

    struct Term {
        std::int64_t coefficient = 0;
        std::vector<std::shared_ptr<const Factor>> factors; ///< by their text
    };
    using Terms = std::vector<Term>;

    Terms terms; ///< those with more factors first, and then by their factors' text
    std::string text;
    bool anonymous = false;
};

/// The terms of a number that is not unknown.
[[nodiscard]] Formula::Terms termsOf(const Int& number);
/// Takes terms in any order, and adds up those that are alike.
[[nodiscard]] Int sumOf(Formula::Terms terms);
[[nodiscard]] Int numberOf(Formula::Factor factor);
/// Orders factors by their text.
[[nodiscard]] bool comesBefore(const std::shared_ptr<const Formula::Factor>& a,
                               const std::shared_ptr<const Formula::Factor>& b);
/// The factor `left // right`, `min(left, right)` or `max(left, right)` as it stands. Neither may be unknown.
[[nodiscard]] Int unsimplified(Formula::Factor::Kind kind, const Int& left, const Int& right);

} // namespace netlens::shapes
