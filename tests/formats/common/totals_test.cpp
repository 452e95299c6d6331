#include "core/model/builder.h"
#include "formats/caffe2/net/catalog.h"
#include "formats/executorch/delegates/xnnpack_operators.h"
#include "formats/om/catalog.h"
#include "formats/onnx/catalog.h"
#include "formats/pytorch/operators/catalog.h"
#include "tests/formats/pytorch/script_support.h"
#include "tests/support/inference.h"

#include <gmock/gmock.h>

#include <filesystem>

// Totals over branches, loops and delegates, and the sizes that an input may have.
namespace netlens::test::totals {
namespace {

using enum CostFigure::Bound;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Figure = std::pair<std::uint64_t, CostFigure::Bound>;

Figure flopsOf(const Model& model) {
    const CostFigure figure = costOf(model).flopsFigure();
    return {figure.value, figure.bound};
}

/// The FLOPs of a `forward(x, n, flag)` with this body, on an `x` whose square takes 16 FLOPs.
Figure scriptFlops(const std::string& body, std::vector<std::string> inputs = {}) {
    inputs.emplace_back("x=float32[2,2]");
    const std::string heading = "class M(Module):\n  def forward(self, x: Tensor, n: int, flag: bool) -> Tensor:";
    return flopsOf(*inferred(*loadBytes(scriptArchive(heading + body + "\n    return x\n")), inputs));
}

TEST(Totals, CountTheArmThatIsTakenOrAreAnUpperBound) {
    const std::string body = R"(
    if flag:
      x = torch.mm(torch.mm(x, x), x)
    else:
      x = torch.mm(x, x))";
    EXPECT_EQ(scriptFlops(body, {"flag=true"}), Figure(32, Exact));
    EXPECT_EQ(scriptFlops(body, {"flag=false"}), Figure(16, Exact));
    EXPECT_EQ(scriptFlops(body), Figure(48, Upper));
}

TEST(Totals, FollowWhetherTwoTensorsAreOneObject) {
    const std::string body = R"(
    if flag:
      y = torch.contiguous(x)
    else:
      if torch.eq(n, 0):
        y = x
      else:
        y = torch.transpose(x, 0, 1)
    if torch.__is__(x, y):
      x = torch.mm(x, y))";
    EXPECT_EQ(scriptFlops(body, {"flag=false", "n=0"}), Figure(16, Exact));
    EXPECT_EQ(scriptFlops(body, {"flag=false", "n=1"}), Figure(0, Exact));
    EXPECT_EQ(scriptFlops(body, {"flag=false"}), Figure(16, Upper));
    EXPECT_EQ(scriptFlops(body, {"flag=true"}), Figure(16, Upper));
}

TEST(Totals, CountEveryRoundOfALoopOrAreALowerBound) {
    const std::string body = R"(
    for i in range(n):
      for j in range(3):
        x = torch.mm(x, x))";
    EXPECT_EQ(scriptFlops(body, {"n=0"}), Figure(0, Exact));
    EXPECT_EQ(scriptFlops(body, {"n=5"}), Figure(240, Exact));
    EXPECT_EQ(scriptFlops(body, {"n=1000000"}), Figure(48'000'000, Exact));
    EXPECT_EQ(scriptFlops(body), Figure(48, Lower));
}

TEST(Totals, AreBoundsWhereRoundsDiffer) {
    EXPECT_EQ(scriptFlops(R"(
    for i in range(4):
      if torch.eq(i, 3):
        x = torch.mm(x, x))"),
              Figure(64, Upper));
    EXPECT_EQ(scriptFlops(R"(
    for i in range(4):
      for j in range(torch.add(i, 1)):
        x = torch.mm(x, x))"),
              Figure(64, Lower));
}

/// Whether the total of the activations is exact or a bound, for one node that lies in a subgraph of an operator
/// `owner`, or beside that operator if not `inside`.
CostFigure::Bound boundUnder(OperatorCatalog catalog, std::string_view owner, bool inside = true) {
    ModelBuilder builder;
    const GraphId main = builder.addGraph("main");
    const GraphId graph = inside ? builder.addGraph("inner") : main;
    const ValueId value = builder.addValue("y", builder.addType({dtypeNamed("float32"), Shape{{2}}}));
    builder.addNode(graph, {.op = builder.addOperator(nullptr, "work"), .outputs = {{"y", {value}}}});
    builder.addNode(main, {.op = builder.addOperator(catalog, owner),
                           .subgraphs = inside ? std::vector{graph} : std::vector<GraphId>()});
    return costOf(*std::move(builder).finish()).activationsFigure().bound;
}

TEST(Totals, KnowEachFormatsControlOperators) {
    EXPECT_EQ(boundUnder(torch::operatorInfo, "higher_order::cond"), Upper);
    EXPECT_EQ(boundUnder(torch::operatorInfo, "higher_order::while_loop"), Lower);
    EXPECT_EQ(boundUnder(torch::operatorInfo, "higher_order::hints_wrapper"), Exact);
    EXPECT_EQ(boundUnder(onnx::operatorInfo, "If"), Upper);
    EXPECT_EQ(boundUnder(onnx::operatorInfo, "Loop"), Lower);
    EXPECT_EQ(boundUnder(caffe2::operatorInfo, "If"), Upper);
    EXPECT_EQ(boundUnder(caffe2::operatorInfo, "While"), Lower);
    EXPECT_EQ(boundUnder(caffe2::operatorInfo, "Do"), Exact);
    for (const char* name : {"If", "StatelessIf", "Case"}) EXPECT_EQ(boundUnder(om::operatorInfo, name), Upper) << name;
    EXPECT_EQ(boundUnder(om::operatorInfo, "While"), Lower);
    EXPECT_EQ(boundUnder(om::operatorInfo, "Switch", false), Upper);
    EXPECT_EQ(boundUnder(om::operatorInfo, "NextIteration", false), Lower);
}

TEST(Totals, OfPyTorchsOwnModulesAreExact) {
    const auto run = [](const std::string& name, const std::vector<std::string>& inputs) {
        return inferred(*loadData("shapes/models/" + name), inputs);
    };
    EXPECT_EQ(flopsOf(*run("add_relu.ptl", {"float32[1,2,4,4]"})), Figure(256, Exact));
    EXPECT_EQ(flopsOf(*run("quantized_lstm.pt", {"float32[5,2,8]"})), Figure(6720, Exact));
    EXPECT_EQ(flopsOf(*run("encoder_layer.pt", {"float32[2,5,8]", "none", "none", "false"})), Figure(11840, Exact));
    EXPECT_EQ(typeText(*run("recomputed_scale.pt", {"float32[1,2,4,4]"}), "upsample_bilinear2d"), "float32[1,2,8,8]");
}

/// A delegate around one fully connected layer, with up to 100 rows.
std::shared_ptr<const Model> boundedDelegate() {
    ModelBuilder builder;
    const auto rows = [&](std::string_view name, std::int64_t width) {
        return builder.addValue(name, builder.addType({dtypeNamed("float32"), Shape{{100, "≤100"}, {width}}}));
    };
    const GraphId main = builder.addGraph("forward");
    const GraphId inner = builder.addGraph("XnnpackBackend");
    const ValueId x = builder.graph(main).inputs.emplace_back(rows("x", 4));
    const ValueId input = builder.graph(inner).inputs.emplace_back(rows("input", 4));
    const ValueId output = builder.graph(inner).outputs.emplace_back(rows("output", 8));
    const ValueId y = builder.graph(main).outputs.emplace_back(rows("y", 8));
    builder.value(input).boundTo = x;
    builder.value(y).boundTo = output;
    const ValueId filter = builder.addWeight("w", builder.addTensor({.dtype = dtypeNamed("float32"), .shape = {8, 4}}));
    builder.addNode(inner, {.op = builder.addOperator(executorch::xnnOperatorInfo, "XNNFullyConnected"),
                            .inputs = {{"input", {input}}, {"filter", {filter}}},
                            .outputs = {{"output", {output}}}});
    builder.addNode(main, {.op = builder.addOperator(nullptr, "XnnpackBackend"),
                           .kind = Node::Kind::Wrapper,
                           .inputs = {{"inputs", {x}}},
                           .outputs = {{"outputs", {y}}},
                           .subgraphs = {inner}});
    return std::move(builder).finish();
}

TEST(InputSizes, PassThroughADelegateUpToItsBound) {
    const auto model = boundedDelegate();
    EXPECT_EQ(flopsOf(*model), Figure(0, Lower));
    EXPECT_EQ(flopsOf(*inferred(*model, {"float32[3,4]"})), Figure(192, Exact));
    EXPECT_EQ(typeText(*inferred(*model, {"float32[100,4]"}), "y"), "float32[100,8]");
    EXPECT_THAT([&] { inferred(*model, {"float32[101,4]"}); }, ThrowsMessage<Error>(HasSubstr("at most 100")));
}

TEST(InputSizes, AreHeldToAnExportsRanges) {
    ModelBuilder builder;
    const GraphId main = builder.addGraph("forward");
    for (const Str size : {Str("s0"), Str("2*s0"), Str("s1 + 1")}) {
        const TypeId type = builder.addType({dtypeNamed("float32"), Shape{{-1, size}}});
        builder.graph(main).inputs.push_back(builder.addValue(size.substr(0, 2), type));
    }
    builder.graph(main).symbolRanges = {{"s0", 2, 8}, {"2*s0", 4, 16}, {"s1", 5, INT64_MAX}};
    const auto model = std::move(builder).finish();
    const auto refusal = [&](const std::vector<std::string>& inputs) {
        return errorMessageOf([&] { inferred(*model, inputs); });
    };
    EXPECT_EQ(refusal({"s0=float32[1]"}), "");
    EXPECT_EQ(refusal({"s0=float32[8]", "2*=float32[16]", "s1=float32[6]"}), "");
    EXPECT_THAT(refusal({"s0=float32[9]"}), HasSubstr("size 9 on axis 0, but the model takes at most 8"));
    EXPECT_THAT(refusal({"2*=float32[18]"}), HasSubstr("at most 16"));
    EXPECT_THAT(refusal({"2*=float32[7]"}), HasSubstr("not of the form 2*s0"));
    EXPECT_THAT(refusal({"s1=float32[5]"}), HasSubstr("at least 6"));
    EXPECT_THAT(refusal({"s0=float32[3]", "2*=float32[8]"}), HasSubstr("must fit"));
    EXPECT_EQ(typeText(*inferred(*model, {"s0=float32[3]"}), "2*"), "float32[6]");
}

TEST(XnnpackRules, RecoverTheShapesThatDelegatesStore) {
    int checked = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator(corpusPath("made/executorch").value_or(dataPath("executorch")))) {
        if (entry.path().extension() != ".pte") continue;
        const auto truth = loadFile(entry.path());
        Model stripped = *truth;
        std::vector<ValueId> taken;
        for (const Node& node : truth->nodes) {
            const Operator& op = truth->operatorOf(node);
            if (!op.name.starts_with("XNN") || op.info.rules == nullptr) continue;
            const ValueId result = node.outputs.at(0).values.at(0);
            if (!std::ranges::all_of(truth->typeOf(result).shape.value(), &Dim::isStatic)) continue;
            taken.push_back(result);
            stripped.values[result].type = kNone;
        }
        const auto model = inferred(stripped);
        for (const ValueId value : taken) {
            EXPECT_EQ(describeShape(model->typeOf(value).shape.value_or(Shape())),
                      describeShape(truth->typeOf(value).shape.value()))
                << entry.path() << truth->nodes[truth->values[value].producer].name;
            ++checked;
        }
    }
    EXPECT_GT(checked, 10);
}

} // namespace
} // namespace netlens::test::totals
