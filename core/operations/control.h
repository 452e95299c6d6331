#pragma once

#include "core/operations/call.h"

// The parts of rules for branches and loops that every format shares.
namespace netlens::shapes {

/// What holds of each value whichever of the two lists it comes from. Throws `Undecided` if their lengths differ.
[[nodiscard]] Facts eitherOfEach(const Facts& a, const Facts& b);

/// The results of a node that runs its first subgraph if `condition` holds, and else its second.
[[nodiscard]] Facts runBranch(const Call& call, std::optional<bool> condition);

/// Widens `state` until it holds before every round. `round` gives the next state, or nothing if it is certain to fail.
[[nodiscard]] Facts steadyState(Facts state, const std::function<std::optional<Facts>(const Facts&)>& round);

/// How many rounds of a loop are followed one by one.
constexpr std::int64_t kMostUnrolledRounds = 1024;

} // namespace netlens::shapes
