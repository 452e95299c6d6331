#include "core/operations/control.h"

#include "core/operations/arithmetic.h"
#include "formats/pytorch/operators/rules/common.h"

// Branches and loops, as the TorchScript and torch.export readers lay them out.
namespace netlens::torch::rules {
namespace {

Fact branch(const Call& call) {
    const bool named = call.has("condition") || call.has("pred");
    const auto condition = named ? truthOf(call.arg(firstNamed(call, {"condition", "pred"}))) : std::nullopt;
    return call.results(runBranch(call, condition));
}

/// The body takes a counter and the carried values. It gives those, after a condition if the loop has one.
Fact scriptLoop(const Call& call) {
    Facts state = call.boundInputs(0);
    if (state.empty()) throw Undecided();
    state.erase(state.begin());
    const std::size_t count = state.size();
    std::optional<bool> goesOn = !call.has("condition") ? true : truthOf(call.arg("condition"));
    const auto round = [&](Facts inputs, const Int& counter) {
        inputs.insert(inputs.begin(), intFact(counter));
        std::optional<Facts> results = call.run(0, inputs);
        if (results && results->size() > count) {
            goesOn = truthOf(results->front());
            results->erase(results->begin());
        }
        return results;
    };

    // While it is certain that there is another round, follow it: that tells how long the lists grow.
    const Int limit = call.number("max_trip_count", INT64_MAX);
    Facts anyRound = state;
    std::int64_t done = 0;
    const auto finished = [&] { return goesOn == false || (limit.known() && done >= limit.value()); };
    for (; limit.known() && goesOn && !finished() && done < kMostUnrolledRounds && call.hasTimeToSpare(); ++done) {
        anyRound = eitherOfEach(anyRound, state);
        std::optional<Facts> next = round(state, done);
        if (!next) throw NeverReturns();
        state = std::move(*next);
    }
    const bool exact = finished();
    const bool counted = call.has("max_trip_count") && !call.has("condition") && limit.known();
    call.noteRuns(0, exact ? done : counted ? limit : Int());
    if (exact && done <= 1) return call.results(std::move(state));
    anyRound = steadyState(exact ? anyRound : eitherOfEach(anyRound, state),
                           [&](const Facts& inputs) { return round(inputs, {}); });
    return call.results(exact ? std::move(state) : std::move(anyRound));
}

/// The condition and the body both take the carried values and then those that never change. The body gives the carried
/// ones.
Fact whileLoop(const Call& call) {
    const Facts steady = steadyState(call.boundInputs(1), [&](const Facts& inputs) {
        std::optional<Facts> results = call.run(0, inputs) ? call.run(1, inputs) : std::nullopt;
        for (std::size_t index = 0; results && index < inputs.size(); ++index) {
            if (index >= results->size()) results->push_back(inputs[index]);
        }
        return results;
    });
    return call.results(steady);
}

/// The body takes one row of each tensor of the first argument, and then the other arguments whole.
Fact mapRows(const Call& call) {
    // ExecuTorch has already spelled the loop out.
    if (call.has("init")) throw Undecided();
    Facts inputs = call.boundInputs(0);
    Int rows;
    for (std::size_t index = 0; index < call.node().inputs.at(0).values.size(); ++index) {
        Fact& input = inputs.at(index);
        rows = agreed(rows, sizeAt(input.asShape(), 0));
        input = tensorFact(input.dtype, withoutAxis(input.asShape(), 0));
    }
    call.noteRuns(0, rows);
    Facts results = call.run(0, inputs).value_or(Facts());
    for (Fact& result : results) {
        result =
            tensorFact(result.dtype, result.shape ? std::optional(withAxis(*result.shape, 0, rows)) : std::nullopt);
    }
    return call.results(std::move(results));
}

/// The body runs once for each row of `xs`. The types of its values are left to the file.
Fact scanRows(const Call& call) {
    call.noteRuns(0, sizeAt(call.valuesIn("xs").at(0).asShape(), 0));
    throw Undecided();
}

/// The reader folds a check into one node, with its condition as `if` or `unless`.
Fact raise(const Call& call) {
    if (call.has("if") && truthOf(call.arg("if")) != true) return {};
    if (call.has("unless") && truthOf(call.arg("unless")) != false) return {};
    throw NeverReturns();
}

/// What is called is not in the graph, and may be a whole network.
Int hiddenFlops(const Call& /*call*/) {
    return {};
}

} // namespace

OperatorRows controlRules() {
    return {
        {"prim::If higher_order::cond", {.shape = branch, .branches = true}},
        {"prim::Loop", {scriptLoop}},
        {"higher_order::while_loop", {whileLoop}},
        {"higher_order::map_impl", {mapRows}},
        {"higher_order::scan", {scanRows}},
        {"higher_order::wrap_with_autocast", {.mixesPrecision = true, .runsOnce = true}},
        {"higher_order::wrap higher_order::wrap_with_set_grad_enabled higher_order::wrap_activation_checkpoint "
         "higher_order::tag_activation_checkpoint higher_order::invoke_subgraph higher_order::hints_wrapper "
         "higher_order::strict_mode higher_order::invoke_quant",
         {.runsOnce = true}},
        {"prim::RaiseException", {raise}},
        {"prim::CallFunction prim::CallMethod higher_order::with_effects higher_order::auto_functionalized "
         "higher_order::auto_functionalized_v2",
         {.flops = hiddenFlops}},
    };
}

} // namespace netlens::torch::rules
