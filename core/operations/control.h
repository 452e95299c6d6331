#pragma once

#include "core/operations/call.h"

// The parts of rules for branches and loops that every format shares.
namespace netlens::shapes {

/// What holds of each value whichever of the two lists it comes from. Throws `Undecided` if their lengths differ.
[[nodiscard]] Facts eitherOfEach(const Facts& a, const Facts& b);

/// The results of a node that runs its first subgraph if `condition` holds, and else its second. If the condition is
/// not known, they are what holds for both. Throws `NeverReturns` if no arm that may run can return.
[[nodiscard]] Facts runBranch(const Call& call, std::optional<bool> condition);

/// The facts that hold of a loop's carried values before every round: `state` is made more general until a round adds
/// nothing new. `round` gives the next state, or nothing if it is certain to fail.
[[nodiscard]] Facts steadyState(Facts state, const std::function<std::optional<Facts>(const Facts&)>& round);

/// A loop with more rounds than this is not unrolled.
constexpr std::int64_t kMostUnrolledRounds = 1024;

} // namespace netlens::shapes
