#include "core/analysis/shapes/infer.h"
#include "core/model/builder.h"
#include "core/operations/geometry.h"
#include "core/operations/table.h"
#include "tests/support/inference.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

// The engine and the cost table, on operators made up here.
namespace netlens::test::toy {
namespace {

using namespace shapes;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Fact multiplied(const Call& call) {
    return tensorFact(call.input(0).dtype, matrixProduct(call.input(0).asShape(), call.input(1).asShape()));
}

Int productCost(const Call& call) {
    return productFlops(call.outputShape(), sizeAt(call.input(0).asShape(), -1));
}

Fact first(const Call& call) {
    return call.input(0);
}

Fact grown(const Call& call) {
    return tensorFact(call.input(0).dtype, withAxis(call.input(0).asShape(), 0, 1));
}

Fact twice(const Call& call) {
    std::ignore = call.run(0, {});
    std::ignore = call.run(0, {});
    return {};
}

OperatorInfo toyCatalog(std::string_view name) {
    static const ops::OperatorTable kTable{
        ops::OperatorRows{{"matmul", {multiplied, productCost}},
                          {"relu copy", {first}},
                          {"alias", {first, nullptr, OperatorRules::Effect::Aliases}},
                          {"grow_", {grown, nullptr, OperatorRules::Effect::ChangesShape}},
                          {"twice", {twice}}}};
    return kTable.lookUp(name);
}

class Toy : public testing::Test {
protected:
    TypeId floats(Shape shape) { return builder.addType({dtypeNamed("float32"), std::move(shape)}); }

    ValueId input(std::string_view name, TypeId type = kNone) {
        return builder.graph(main).inputs.emplace_back(builder.addValue(name, type));
    }

    ValueId weight(std::vector<std::int64_t> shape, const Bytes& data = {}) {
        return builder.addWeight(
            "w", builder.addTensor({.dtype = dtypeNamed("float32"), .shape = std::move(shape), .data = data}));
    }

    ValueId add(std::string_view op, const std::vector<ValueId>& inputs, std::string_view result, Node node = {},
                GraphId graph = 0) {
        const ValueId value = builder.addValue(result);
        node.name = builder.intern(result);
        node.op = builder.addOperator(toyCatalog, op);
        node.inputs = {{"inputs", inputs}};
        node.outputs = {{"output", {value}}};
        builder.addNode(graph, std::move(node));
        return value;
    }

    /// A node around a graph that applies "relu" to its operand.
    void addOwner(Node::Kind kind, ValueId operand, const std::string& result) {
        const GraphId inner = builder.addGraph("inner");
        const ValueId parameter = builder.graph(inner).inputs.emplace_back(builder.addValue("parameter"));
        builder.value(parameter).boundTo = operand;
        const ValueId inside = add("relu", {parameter}, result + " inside", {}, inner);
        const ValueId outside = add("owner", {operand}, result, {.kind = kind, .subgraphs = {inner}});
        if (kind == Node::Kind::Wrapper) builder.value(outside).boundTo = inside;
    }

    std::shared_ptr<const Model> finish() { return std::move(builder).finish(); }

    ModelBuilder builder;
    GraphId main = builder.addGraph("forward");
};

TEST(ParseInput, ReadsTensorsAndConstants) {
    const InputSpec image = parseInput(" gpu_0/data:0 = float16[N, 3,?] ");
    EXPECT_EQ(image.name, "gpu_0/data:0");
    EXPECT_EQ(image.dtype, "float16");
    ASSERT_EQ(image.shape.size(), 3U);
    EXPECT_EQ(image.shape[0].name, "N");
    EXPECT_EQ(image.shape[1].number, 3);
    EXPECT_EQ(image.shape[2].number, -1);
    EXPECT_EQ(parseInput("state=(float32[2,3], (int64[1], 4))").items.at(1).items.at(0).dtype, "int64");
    EXPECT_EQ(parseInput("x=torch.bfloat16[1]").dtype, "bfloat16");
    EXPECT_EQ(parseInput("torch.long[1]").dtype, "int64");
    EXPECT_EQ(parseInput("float[1]").dtype, "float32");
    EXPECT_TRUE(parseInput("int64[]").shape.empty());
    EXPECT_EQ(*parseInput("rate=16000").constant->as<std::int64_t>(), 16000);
    EXPECT_TRUE(*parseInput("train=true").constant->as<bool>());
    EXPECT_NE(parseInput("mask=none").constant->as<std::monostate>(), nullptr);
}

TEST(ParseInput, RefusesAnythingElse) {
    for (const char* text :
         {"", "x", "x=", "x=[1]", "x=float32", "x=float32[1", "x=float32[1,]", "x=float32[,1]", "x=float32[-2]",
          "x=float32[1x3]", "x=float32[99999999999999999999]", "x=flaot32[1]", "x=()", "x=(1,)", "x=(1))"}) {
        EXPECT_THROW(std::ignore = parseInput(text), Error) << text;
    }
}

TEST_F(Toy, SaysSoIfNoOperatorHasARule) {
    add("mystery", {input("x", floats({{2}}))}, "y");
    EXPECT_THAT(inferred(*finish())->warnings, ElementsAre(HasSubstr("cannot infer")));
}

TEST(Sizes, OverflowToUnknownAndCancelNames) {
    EXPECT_FALSE((Int(INT64_MAX) + 1).known());
    EXPECT_FALSE(floorDivide(INT64_MIN, -1).known());
    const Int batch = Int::named("N");
    EXPECT_EQ(reshaped({batch, 4, 6}, {batch, -1}), (Sizes{batch, 24}));
    EXPECT_EQ(reshaped({batch, 4, 6}, {-1, 24}), (Sizes{batch, 24}));
    EXPECT_EQ(reshaped({batch, 4, 6}, {-1, 12}), (Sizes{batch * 2, 12}));
    EXPECT_EQ(broadcast({batch, batch, batch}, {1, Int::named("M"), 5}), (Sizes{batch, {}, 5}));
    EXPECT_THROW(std::ignore = reshaped({4, 6}, {5, -1}), Misfit);
}

RC_GTEST_PROP(Window, TakesAsManyPlacesAsFit, ()) {
    const auto between = [](int least, int most) { return *rc::gen::inRange(least, most + 1); };
    const int kernel = between(1, 5);
    const int stride = between(1, 4);
    const int padding = between(0, 4);
    const int dilation = between(1, 3);
    const int size = between(13, 40);
    int count = 0;
    while (count * stride + dilation * (kernel - 1) < size + padding) ++count;
    const Window window{kernel, stride, padding / 2, padding - padding / 2, dilation};
    RC_ASSERT(window.positions(size).is(count));
    RC_ASSERT(window.positions(window.transposedSize(count)).is(count));
}

TEST_F(Toy, PrefersTheUsersInputToTheExampleAndMarksWhatItInfers) {
    const ValueId stored = weight({3, 5});
    const ValueId result = add("matmul", {input("x"), stored}, "y");
    builder.graph(main).exampleInputs = {floats({{2}, {3}})};
    auto loaded = finish();
    EXPECT_EQ(typeText(*inferred(*loaded), "y"), "float32[2,5]");
    EXPECT_EQ(typeText(*inferred(*loaded, {"forward.x=float32[7,3]"}), "y"), "float32[7,5]");
    const auto model = inferred(*loaded, {"float32[rows,3]"});
    EXPECT_EQ(loaded->values[result].type, kNone);
    loaded.reset();
    EXPECT_EQ(describeType(model->typeOf(result)), "float32[rows,5] (inferred)");
    EXPECT_FALSE(model->typeOf(stored).inferred);
}

TEST_F(Toy, SaysWhyThereAreNoShapes) {
    builder.graph(main).outputs = {add("relu", {add("matmul", {input("x"), weight({3, 5})}, "y")}, "z")};
    const auto loaded = finish();
    EXPECT_THAT(inferred(*loaded)->warnings, ElementsAre(HasSubstr("input “x”")));
    const auto model = inferred(*loaded, {"x=float32[2,4]"});
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("“y” (matmul)")));
    EXPECT_EQ(typeText(*model, "z"), "");
    EXPECT_THAT([&] { inferred(*loaded, {"image=float32[2,3]"}); }, ThrowsMessage<Error>(HasSubstr("inputs are: x.")));
}

TEST_F(Toy, PutsTheUsersSizesForTheFilesNames) {
    const ValueId result = add("unknown", {input("x", floats({{-1, "s0"}, {3}}))}, "y");
    builder.value(result).type = floats({{9}, {-1, "s0"}});
    builder.graph(main).exampleInputs = {floats({{2}, {3}})};
    const auto loaded = finish();
    EXPECT_EQ(describeType(inferred(*loaded)->typeOf(result)), "float32[9,s0]");
    EXPECT_EQ(typeText(*inferred(*loaded, {"x=float32[4,3]"}), "y"), "float32[9,4]");
    for (const char* misfit : {"x=float32[4,2]", "x=float32[4]", "x=int64[4,3]", "x=1"}) {
        EXPECT_THAT([&] { inferred(*loaded, {misfit}); }, ThrowsMessage<Error>(HasSubstr("float32[s0,3]")));
    }
}

TEST_F(Toy, TakesProducersFirstWhateverTheOrderOfNodes) {
    add("relu", {input("x", floats({{2}}))}, "late");
    builder.node(0).inputs[0].values[0] = add("relu", {0}, "early");
    EXPECT_EQ(typeText(*inferred(*finish()), "late"), "float32[2]");
}

TEST_F(Toy, FollowsTheBindingsOfWrappersOnly) {
    const ValueId x = input("x", floats({{2}}));
    addOwner(Node::Kind::Wrapper, x, "wrapped");
    addOwner(Node::Kind::Operator, x, "looped");
    const auto model = inferred(*finish());
    EXPECT_EQ(typeText(*model, "wrapped"), "float32[2]");
    EXPECT_EQ(typeText(*model, "looped inside"), "");
}

TEST_F(Toy, ForgetsAShapeThatChangedThroughAnAlias) {
    const ValueId x = input("x", floats({{2}}));
    const ValueId copy = add("copy", {x}, "copy");
    add("grow_", {add("alias", {x}, "alias")}, "grown");
    add("relu", {x}, "from x");
    add("relu", {copy}, "from copy");
    const auto model = inferred(*finish());
    EXPECT_EQ(typeText(*model, "alias"), "float32[2]");
    EXPECT_EQ(typeText(*model, "grown"), "float32[1,2]");
    EXPECT_EQ(typeText(*model, "from x"), "float32");
    EXPECT_EQ(typeText(*model, "from copy"), "float32[2]");
}

TEST_F(Toy, RefusesLoopsThatMultiplyWithoutEnd) {
    for (GraphId depth = 0; depth < 60; ++depth)
        add("twice", {}, "loop", {.subgraphs = {builder.addGraph("body")}}, depth);
    const auto loaded = finish();
    EXPECT_THAT([&] { inferred(*loaded); }, ThrowsMessage<Error>(HasSubstr("nest too deeply")));
}

TEST_F(Toy, CountsTiedWeightsOnceAndSaysWhatItLeavesOut) {
    const Bytes shared = Bytes::owning(std::string(36, 0));
    const ScopeId a = builder.scopeAt("net.a", '.');
    const ValueId once = add("matmul", {input("x", floats({{2}, {3}})), weight({3, 3}, shared)}, "once", {.scope = a});
    const ValueId again =
        add("matmul", {once, weight({3, 3}, shared)}, "again", {.scope = builder.scopeAt("net.b", '.')});
    addOwner(Node::Kind::Wrapper, again, "wrapped");
    add("matmul", {add("unknown", {again}, "mystery"), weight({3, 1})}, "last", {.scope = a});
    weight({100});
    const auto model = inferred(*finish());
    Progress progress;
    CostTable costs(*model, progress);

    EXPECT_EQ(costs.ofNode(1).parameters, 9U);
    EXPECT_EQ(costs.ofNode(1).flops, 36U);
    EXPECT_EQ(costs.ofNode(1).activationBytes, 24U);
    const Cost pair = costs.ofNodes(std::vector<NodeId>{0, 1, 1});
    EXPECT_EQ(std::tuple(pair.parameters, pair.weightBytes, pair.flops), std::tuple(9, 36, 72));
    const Cost all = costs.ofModel();
    EXPECT_EQ(std::tuple(all.parameters, all.flops, all.activationBytes), std::tuple(112, 72, 72));
    EXPECT_EQ(std::tuple(all.operators, all.withoutFlops, all.withoutActivationBytes), std::tuple(5, 2, 2));

    std::vector<std::string> rows;
    for (const OperatorCost& row : costs.histogram(main))
        rows.push_back(fmt::format("{} {}", row.name, row.cost.operators));
    EXPECT_THAT(rows, ElementsAre("matmul 3", "relu 1", "unknown 1"));
    rows.clear();
    for (const ScopeCost& row : costs.byScope(main))
        rows.push_back(fmt::format("{} {}", row.path, row.cost.parameters));
    EXPECT_THAT(rows, ElementsAre("net 12", "net.a 12", "net.b 9"));
}

} // namespace
} // namespace netlens::test::toy
