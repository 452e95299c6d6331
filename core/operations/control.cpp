#include "core/operations/control.h"

#include <algorithm>

namespace netlens::shapes {
namespace {

/// A reader's stand-in for a variable that is never read on this path.
bool isUninitialized(const Fact& fact) {
    return fact.text == "uninitialized";
}

} // namespace

Facts eitherOfEach(const Facts& a, const Facts& b) {
    if (a.size() != b.size()) throw Undecided();
    Facts result(a.size());
    std::ranges::transform(a, b, result.begin(), [](const Fact& first, const Fact& second) {
        return isUninitialized(first) ? second : isUninitialized(second) ? first : either(first, second);
    });
    return result;
}

Facts runBranch(const Call& call, std::optional<bool> condition) {
    std::optional<Facts> then;
    std::optional<Facts> otherwise;
    if (!condition || *condition) then = call.run(0, call.boundInputs(0));
    if (!condition || !*condition) otherwise = call.run(1, call.boundInputs(1));
    if (then && otherwise) return eitherOfEach(*then, *otherwise);
    // An arm that is certain to raise is not taken by any run that gives a result.
    call.noteRuns(0, then ? 1 : 0);
    call.noteRuns(1, otherwise ? 1 : 0);
    if (then) return std::move(*then);
    if (otherwise) return std::move(*otherwise);
    throw NeverReturns();
}

/// It runs at least two rounds, since the first may change a value in place after it has read that value.
Facts steadyState(Facts state, const std::function<std::optional<Facts>(const Facts&)>& round) {
    for (bool first = true;; first = false) {
        const std::optional<Facts> next = round(state);
        if (!next) return state;
        Facts wider = eitherOfEach(state, *next);
        if (!first && std::ranges::equal(wider, state, sameKnowledge)) return state;
        state = std::move(wider);
    }
}

} // namespace netlens::shapes
