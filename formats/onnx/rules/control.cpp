#include "core/operations/control.h"

#include "core/operations/arithmetic.h"
#include "formats/onnx/rules/common.h"

#include <algorithm>

// Branches and loops.
namespace netlens::onnx::rules {
namespace {

Fact branch(const Call& call) {
    return resultsByPosition(call, runBranch(call, truthOf(operand(call, 0))));
}

std::size_t bodyInputCount(const Call& call) {
    return call.model().graphs[call.node().subgraphs.at(0)].inputs.size();
}

/// The last `count` operands; those before them may be left out.
Facts lastOperands(const Call& call, std::size_t count) {
    Facts operands = call.inputs();
    require(count <= operands.size());
    operands.erase(operands.begin(), operands.end() - count);
    return operands;
}

/// Runs a body that gives the next state first. Returns that, and leaves its other results in `rest`.
Facts runBody(const Call& call, const Facts& inputs, std::size_t stateSize, Facts& rest) {
    Facts results = call.run(0, inputs).value_or(Facts());
    require(stateSize <= results.size());
    rest.assign(results.begin() + stateSize, results.end());
    results.resize(stateSize);
    return results;
}

Fact stacked(const Fact& each, std::int64_t axis, const Int& count) {
    return tensorFact(each.dtype, each.shape ? std::optional(withAxis(*each.shape, axis, count)) : std::nullopt);
}

/// Infers a `Loop`. Its body takes the iteration number and the state, whose first item is the condition. It gives the
/// next state, and then results that are stacked over all iterations.
class LoopRun {
public:
    explicit LoopRun(const Call& call) : m_call(call) {
        const Fact limit = operand(call, 0);
        const Fact condition = operand(call, 1);
        m_limit = limit.isNone() ? Int(INT64_MAX) : limit.toInt();
        require(bodyInputCount(call) >= 2);
        m_start = lastOperands(call, bodyInputCount(call) - 2);
        m_start.insert(m_start.begin(),
                       condition.isNone() ? withElement(tensorFact(kBool, Sizes()), boolFact(true)) : condition);
    }

    Fact results() {
        const Facts steady = steadyState(m_start, [&](const Facts& state) { return round(state, {}); });
        Facts last = steady;
        Int count = truthOf(steady.front()) == true && !m_limit.is(INT64_MAX) ? maximum(m_limit, 0) : Int();
        Facts stacks = m_stacked;
        // The steady state holds in every iteration. Where it is vague, following the iterations one by one may tell
        // more.
        if (count == Int() || !std::ranges::equal(steady, m_start, hasSameShapes) ||
            std::ranges::any_of(stacks, lacksSizes)) {
            if (std::optional<Facts> exact = followRounds(count, stacks)) last = std::move(*exact);
            // The body's values keep the facts of its last run, so that must be the general one.
            round(steady, {});
        }
        m_call.noteRuns(0, count);
        last.erase(last.begin());
        for (const Fact& each : stacks) last.push_back(stacked(each, 0, count));
        return resultsByPosition(m_call, last);
    }

private:
    static bool lacksSizes(const Fact& tensor) { return !tensor.shape || std::ranges::count(*tensor.shape, Int()) > 0; }

    static bool hasSameShapes(const Fact& a, const Fact& b) {
        return a.isTensor() ? a.shape == b.shape : sameKnowledge(a, b);
    }

    Facts round(Facts state, const Int& counter) {
        state.insert(state.begin(), withElement(tensorFact(kInt64, Sizes()), intFact(counter)));
        return runBody(m_call, state, m_start.size(), m_stacked);
    }

    /// Runs the loop one iteration at a time, which tells how far shapes grow. Returns the final state, and sets
    /// `count` and `stacks`, only if it is certain after each iteration whether there is another.
    std::optional<Facts> followRounds(Int& count, Facts& stacks) {
        if (!m_limit.known() || (count.known() && count.value() > kMostUnrolledRounds)) return std::nullopt;
        Facts state = m_start;
        Facts inAnyRound = stacks;
        for (std::int64_t done = 0; done <= kMostUnrolledRounds && m_call.hasTimeToSpare(); ++done) {
            const std::optional<bool> goesOn = truthOf(state.front());
            if (done >= m_limit.value() || goesOn == false) {
                count = done;
                stacks = std::move(inAnyRound);
                return state;
            }
            if (!goesOn) break;
            state = round(std::move(state), done);
            inAnyRound = done == 0 ? m_stacked : eitherOfEach(inAnyRound, m_stacked);
        }
        return std::nullopt;
    }

    const Call& m_call;
    Int m_limit;
    Facts m_start;
    Facts m_stacked; ///< of the latest round
};

Fact loop(const Call& call) {
    return LoopRun(call).results();
}

/// One slice of `tensor` along `axis`. Merges the length of that axis into `size`.
Fact withoutOneAxis(const Fact& tensor, std::int64_t axis, Int& size) {
    if (!tensor.shape) return tensorFact(tensor.dtype, std::nullopt);
    size = agreed(size, sizeAt(*tensor.shape, axis));
    return tensorFact(tensor.dtype, withoutAxis(*tensor.shape, axis));
}

/// The body takes the state and a slice of each other operand. In operator set 8 everything has a batch axis first.
template <bool kBatched>
Fact scan(const Call& call) {
    Facts inputs = lastOperands(call, bodyInputCount(call));
    Int batch;
    if (kBatched)
        std::ranges::transform(inputs, inputs.begin(),
                               [&](const Fact& each) { return withoutOneAxis(each, 0, batch); });
    const std::int64_t sliced = call.integer("num_scan_inputs");
    require(sliced >= 0 && sliced <= std::ssize(inputs));
    const Sizes inputAxes = call.ints("scan_input_axes", Sizes(sliced, 0));
    const std::size_t stateSize = inputs.size() - sliced;
    Int length;
    Facts slices;
    for (std::int64_t index = 0; index < sliced; ++index)
        slices.push_back(withoutOneAxis(inputs[stateSize + index], inputAxes.at(index).value(), length));
    inputs.resize(stateSize);
    Facts rest;
    Facts results = steadyState(std::move(inputs), [&](Facts state) {
        state.insert(state.end(), slices.begin(), slices.end());
        return runBody(call, state, stateSize, rest);
    });
    const Sizes outputAxes = call.ints("scan_output_axes", Sizes(rest.size(), 0));
    for (std::size_t index = 0; index < rest.size(); ++index)
        results.push_back(stacked(rest[index], outputAxes.at(index).value(), length));
    if (kBatched)
        std::ranges::transform(results, results.begin(), [&](const Fact& each) { return stacked(each, 0, batch); });
    // In operator set 8, the operand `sequence_lens` may cut each sequence short.
    call.noteRuns(0, !kBatched ? length : operand(call, 0).isNone() ? length * batch : Int());
    return resultsByPosition(call, results);
}

/// The body takes one tensor of each sequence, and the other operands whole.
Fact mapSequence(const Call& call) {
    Facts inputs = call.inputs();
    const std::shared_ptr<const Facts> items = inputs.at(0).items;
    for (Fact& input : inputs) {
        if (input.kind == Fact::Kind::Sequence) input = tensorFact(input.dtype, input.shape);
    }
    Facts results = call.run(0, inputs).value_or(Facts());
    for (Fact& result : results)
        result = sequenceFact(result, items ? std::optional(Facts(items->size(), tensorLike(result))) : std::nullopt);
    call.noteRuns(0, items ? Int(std::ssize(*items)) : Int());
    return resultsByPosition(call, results);
}

} // namespace

OperatorRows controlRows() {
    return {
        {"If", {.shape = branch, .branches = true}},
        {"Loop", {loop}},
        {"Scan", {scan<true>}, {.last = 8}},
        {"Scan", {scan<false>}},
        {"SequenceMap", {.shape = mapSequence, .category = Category::Control}},
    };
}

} // namespace netlens::onnx::rules
