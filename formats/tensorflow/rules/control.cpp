#include "core/operations/control.h"

#include "core/operations/arithmetic.h"
#include "formats/tensorflow/rules/rules.h"

namespace netlens::tensorflow {
namespace control_rules {
namespace {

using namespace layers;

Fact branch(const Call& call) {
    return call.results(runBranch(call, truthOf(call.input(0).scalar())));
}

Fact oneOfBranches(const Call& call) {
    std::optional<Facts> results;
    for (std::size_t arm = 0; arm < call.node().subgraphs.size(); ++arm) {
        const std::optional<Facts> own = call.run(arm, call.boundInputs(arm));
        if (own) results = results ? eitherOfEach(*results, *own) : *own;
    }
    return call.results(results.value_or(Facts()));
}

Fact loop(const Call& call) {
    return call.results(runWhile(call, call.inputs()));
}

Fact allInputs(const Call& call) {
    return call.results(call.inputs());
}

Fact onEitherOutput(const Call& call) {
    return call.results({call.input(0), call.input(0)});
}

/// A `Merge` that reads a `NextIteration` is the head of a loop. Sizes may change from round to round there, so only
/// the rank is kept.
Fact merge(const Call& call) {
    Fact result = call.input(0);
    for (const Fact& input : call.inputs()) {
        const NodeId producer = call.model().values[input.source].producer;
        const bool comesBack =
            producer != kNone && call.model().operatorOf(call.model().nodes[producer]).name.ends_with("NextIteration");
        result = comesBack ? tensorFact(result.dtype, Sizes(result.asShape().size())) : either(result, input);
    }
    return call.results({result, tensorFact(dtypeNamed("int32"), Sizes())});
}

} // namespace
} // namespace control_rules

ops::OperatorRows controlRows() {
    using namespace control_rules;
    constexpr Category kControl = Category::Control;
    return {
        {"If StatelessIf", {.shape = branch, .branches = true, .category = kControl}},
        {"Case StatelessCase", {.shape = oneOfBranches, .branches = true, .category = kControl}},
        {"While StatelessWhile", shapedBy(loop, kControl)},
        {"IdentityN", shapedBy(allInputs, Category::Shape)},
        {"Switch RefSwitch", {.shape = onEitherOutput, .skipsNodes = true, .category = kControl}},
        {"Merge RefMerge", shapedBy(merge, kControl)},
        {"NextIteration RefNextIteration", {.shape = allInputs, .repeatsNodes = true, .category = kControl}},
        {"Enter RefEnter Exit RefExit LoopCond", shapedBy(allInputs, kControl)},
        {"Assert", Category::Bookkeeping},
        {"NoOp", {.category = kControl}},
    };
}

} // namespace netlens::tensorflow
