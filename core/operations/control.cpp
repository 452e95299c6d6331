#include "core/operations/control.h"

#include <algorithm>
#include <array>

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
    std::array<std::optional<Facts>, 2> arms;
    for (const std::size_t arm : {0, 1}) {
        if (condition != (arm == 1)) arms.at(arm) = call.run(arm, call.boundInputs(arm));
    }
    auto& [then, otherwise] = arms;
    if (then && otherwise) return eitherOfEach(*then, *otherwise);
    // An arm that is certain to raise is not taken by any run that gives a result.
    call.noteRuns(0, then ? 1 : 0);
    call.noteRuns(1, otherwise ? 1 : 0);
    if (then) return std::move(*then);
    if (otherwise) return std::move(*otherwise);
    throw NeverReturns();
}

/// Two rounds at least, since the first may change in place what it has already read.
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
