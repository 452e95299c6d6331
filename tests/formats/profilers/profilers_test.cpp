#include "app/formats.h"
#include "core/analysis/runs/run_format.h"
#include "core/base/error.h"
#include "tests/support/arrays.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"

#include <gmock/gmock.h>

#include <cmath>

namespace netlens::test {
namespace {

using testing::ElementsAre;
using testing::IsNan;

ProfileMatch matchTrace(const std::string& content, const Model& model, std::optional<std::size_t> column = {}) {
    Progress progress;
    const Source source(Bytes::owning(content));
    const RunFormat* format = runFormatOf(source, allFormats());
    if (format == nullptr) throw std::runtime_error("no format matches");
    return format->readProfile(source, progress)->match(model, model.roots.front(), column, progress);
}

/// Times are in milliseconds.
std::string traceEvent(std::string_view category, std::string_view name, int start, int duration, int external = 0) {
    return fmt::format(
        R"({{"ph": "X", "cat": "{}", "name": "{}", "tid": 1, "ts": {}, "dur": {}, "args": {{"External id": {}}}}},)",
        category, name, 1000 * start, 1000 * duration, external);
}

TEST(OnnxRuntimeProfile, GivesTheMeanOfItsRunsAlsoToFusedNodes) {
    std::string events = "[" + traceEvent("Session", "session_initialization", 0, 500);
    for (const int time : {1, 3}) {
        events += traceEvent("Node", "/first/Add_fence_before", 0, 50) +
                  traceEvent("Node", "/first/Add_kernel_time", 0, time) +
                  traceEvent("Node", "b_nchwc_token_4_kernel_time", 0, 4) +
                  traceEvent("Node", "fused /last/Tanh/SomeFusion/_kernel_time", 0, 6) +
                  traceEvent("Node", "ReorderOutput_kernel_time", 0, 8) + traceEvent("Session", "model_run", 0, 99);
    }
    const ProfileMatch match = matchTrace(events + "{}]", *loadBytes(threeNodeModel()));
    EXPECT_THAT(match.nodes, ElementsAre(2, 4, 6));
    EXPECT_EQ(std::tuple(match.runs, match.matched, match.names), std::tuple(2U, 3U, 4U));
    EXPECT_EQ(match.unmatched.at(0).name, "ReorderOutput");
    EXPECT_THROW(matchTrace(events, *loadBytes(threeNodeModel())), Error);
}

TEST(OnnxRuntimeProfile, FindsANodeWithNoNameByItsPlace) {
    const auto model =
        loadBytes("ir_version: 10 graph { input { name: 'x' } node { op_type: 'Relu' input: 'x' output: 'a' } "
                  "node { op_type: 'Relu' input: 'a' output: 'y' } output { name: 'y' } }");
    const std::string events =
        traceEvent("Node", "Relu_1_kernel_time", 0, 5) + traceEvent("Node", "Tanh_0_kernel_time", 0, 7);
    EXPECT_THAT(matchTrace("[" + events + "{}]", *model).nodes, ElementsAre(IsNan(), 5));
}

/// Two Linear modules with an addition between them, whose scopes are 0 and 1.
class TorchTraces : public testing::Test {
protected:
    TorchTraces() {
        GraphMaker maker;
        const ValueId first = maker.node("aten::linear", {maker.input()}, "up");
        maker.output(maker.node("aten::linear", {maker.node("aten::add", {first})}, "down"));
        for (const ScopeId scope : {0, 1}) maker.builder().scope(scope).className = "Linear";
        model = maker.finish();
    }

    /// As PyTorch writes them, the operators come before the modules around them.
    static std::string run(int start, bool withModules) {
        std::string events = traceEvent("cpu_op", "aten::linear", start + 2, 3) +
                             traceEvent("cpu_op", "aten::add", start + 3, 1, start + 1) +
                             traceEvent("cpu_op", "aten::add_", start + 10, 1) +
                             traceEvent("cpu_op", "aten::linear", start + 13, 5);
        const auto module = [&](const char* name, int from, int duration) {
            if (withModules)
                events += traceEvent("python_function", std::string("nn.Module: ") + name, start + from, duration);
        };
        module("Wrapper_0", 0, 30);
        module("Net_0", 1, 25);
        module("Linear_0", 1, 6);
        module("Identity_0", 8, 1);
        module("Linear_1", 12, 8);
        return events;
    }
    [[nodiscard]] ProfileMatch match(const std::string& events, std::optional<std::size_t> column = {}) const {
        return matchTrace(R"({"schemaVersion": 1, "traceEvents": [)" + events + R"({}], "traceName": "t"})", *model,
                          column);
    }

    std::shared_ptr<const Model> model;
};

TEST_F(TorchTraces, ModulesAreFoundByClassAndOperatorsByOrder) {
    const ProfileMatch found = match(run(0, true) + run(100, true));
    EXPECT_THAT(found.scopes, ElementsAre(6, 8));
    EXPECT_THAT(found.nodes, ElementsAre(3, 1, 5));
    EXPECT_EQ(std::tuple(found.runs, found.matched, found.names), std::tuple(2U, 5U, 6U));
    EXPECT_THAT(totalsOfScopes(found, *model), ElementsAre(6, 8, 15));
}

TEST_F(TorchTraces, AModuleDoesNotGetTheTimeOfAnotherOfItsClassThatTheGraphLacks) {
    GraphMaker maker;
    maker.output(
        maker.node("Tanh", {maker.node("Relu", {maker.node("Conv", {maker.input()}, "kept")}, "relu")}, "tanh"));
    const auto classes = std::to_array<Str>({"Conv2d", "ReLU", "Tanh"});
    for (ScopeId scope = 0; scope < classes.size(); ++scope) maker.builder().scope(scope).className = classes[scope];
    model = maker.finish();
    std::string events;
    int start = 0;
    for (const std::string name : {"Conv2d_0", "Conv2d_1", "ReLU_0", "Tanh_0"}) {
        start += 10;
        events += traceEvent("python_function", "nn.Module: " + name, start, start / 10);
    }
    EXPECT_THAT(match(events).scopes, ElementsAre(IsNan(), 3, 4));
}

TEST_F(TorchTraces, WithoutModulesTheRunsShowAsARepeat) {
    const ProfileMatch found = match(run(0, false) + run(100, false) + run(200, false));
    EXPECT_EQ(found.runs, 3U);
    EXPECT_THAT(found.nodes, testing::Pointwise(testing::DoubleEq(), {3.0, 1.0, 5.0}));
}

TEST_F(TorchTraces, AnotherModelsTraceIsNotLaidOnThisOne) {
    const ProfileMatch found =
        match(traceEvent("cpu_op", "aten::conv2d", 0, 1) + traceEvent("cpu_op", "aten::add", 2, 1) +
              traceEvent("cpu_op", "aten::relu", 4, 1));
    EXPECT_EQ(found.matched, 0U);
    EXPECT_THAT(found.nodes, testing::Each(IsNan()));
}

TEST_F(TorchTraces, KernelsCountForTheOperatorThatLaunchedThem) {
    const std::string events = run(0, true) + traceEvent("kernel", "gemm", 50, 40, 1);
    EXPECT_THAT(match(events).nodes, ElementsAre(40, 0, 0));
    EXPECT_THAT(match(events).scopes, ElementsAre(40, 0));
    EXPECT_THAT(match(events, 0).nodes, ElementsAre(3, 1, 5));
}

TEST_F(TorchTraces, ARangeThatNamesAModuleGivesItsTime) {
    EXPECT_THAT(match(run(0, true) + traceEvent("user_annotation", "down", 12, 7)).scopes, ElementsAre(6, 7));
}

} // namespace
} // namespace netlens::test
