#include "core/operations/control.h"

#include "core/operations/arithmetic.h"
#include "formats/tflite/rules/rows.h"

// Every operator that calls subgraphs. The reader looks for them by this category.
namespace netlens::tflite {

ops::OperatorRows controlRows() {
    using namespace ops;
    const auto branch = [](const Call& call) { return call.results(runBranch(call, truthOf(call.input(0)))); };
    const auto loop = [](const Call& call) { return call.results(rules::runWhile(call, call.inputs())); };
    return {
        {"IF", {.shape = branch, .branches = true, .category = Category::Control}},
        {"STABLEHLO_CASE", {.branches = true, .category = Category::Control}},
        {"WHILE STABLEHLO_WHILE", {.shape = loop, .category = Category::Control}},
        {"CALL CALL_ONCE STABLEHLO_COMPOSITE", {.runsOnce = true, .category = Category::Control}},
        {"STABLEHLO_REDUCE STABLEHLO_REDUCE_WINDOW STABLEHLO_SCATTER STABLEHLO_SORT STABLEHLO_CUSTOM_CALL",
         Category::Control},
    };
}

} // namespace netlens::tflite
