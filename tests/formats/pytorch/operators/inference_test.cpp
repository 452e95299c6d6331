#include "tests/support/archives.h"
#include "tests/support/files.h"
#include "tests/support/inference.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <map>

// Inference on whole PyTorch models, against the types that their files store or that running them gives.
namespace netlens::test {
namespace {

struct Recovered {
    int values = 0;
    int whole = 0; ///< how many of those got their whole type back
};

/// Takes away the tensor types that operators produce, infers them and compares. Custom operators keep theirs.
void stripAndInfer(const std::string& path, Recovered& recovered) {
    const auto truth = loadFile(path);
    Model stripped = *truth;
    std::vector<ValueId> taken;
    for (ValueId id = 0; id < truth->values.size(); ++id) {
        const Value& value = truth->values[id];
        if (value.producer == kNone || !truth->typeOf(id).shape) continue;
        const Operator& op = truth->operatorOf(truth->nodes[value.producer]);
        if (truth->nodes[value.producer].backend == "VulkanBackend") continue; // it narrows indices to int32
        if (!op.name.starts_with("aten::") && !op.name.starts_with("higher_order::")) continue;
        // ExecuTorch's bounds are not shapes, and its oldest releases give not even those.
        const auto isOpen = [](Dim dim) { return dim.size >= 0 ? !dim.isStatic() : dim.symbol.empty(); };
        if (std::ranges::any_of(*truth->typeOf(id).shape, isOpen)) return;
        stripped.values[id].type = kNone;
        taken.push_back(id);
    }
    const auto model = inferred(stripped);
    EXPECT_EQ(model->warnings, truth->warnings) << path;
    for (const ValueId id : taken) {
        const Type& found = model->typeOf(id);
        const Type& stored = truth->typeOf(id);
        EXPECT_FALSE(contradicts(found, stored)) << path << ": " << truth->values[id].name << " is "
                                                 << describeType(stored) << ", not " << describeType(found);
        ++recovered.values;
        recovered.whole += found.dtype == stored.dtype && found.shape == stored.shape ? 1 : 0;
    }
}

Recovered stripAndInferAll(const std::string& folder, std::string_view extension) {
    Recovered recovered;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() == extension) stripAndInfer(entry.path(), recovered);
    }
    return recovered;
}

TEST(TorchInference, RecoversTheTypesThatExportsStore) {
    const Recovered recovered = stripAndInferAll(corpusPath("made/export").value_or(dataPath("export")), ".pt2");
    EXPECT_GT(recovered.values, 100);
    EXPECT_GT(recovered.whole, recovered.values * 0.8);
}

TEST(TorchInference, RecoversTheTypesOfExecuTorchKernels) {
    const Recovered recovered =
        stripAndInferAll(corpusPath("made/executorch").value_or(dataPath("executorch")), ".pte");
    EXPECT_GT(recovered.values, 100);
    EXPECT_GT(recovered.whole, recovered.values * 0.8);
}

TEST(TorchInference, GivesEveryTracedTensorTheTypeAndFlopsThatPyTorchDoes) {
    const auto truths = nlohmann::json::parse(readData("shapes/traced_truth.json"));
    for (const auto& [name, truth] : truths.items()) {
        const auto model = inferred(*loadData("torchscript/" + name), {truth["input"].get<std::string>()});
        std::map<std::string, std::vector<std::string>> found;
        for (const NodeId id : model->graphs[model->roots[0]].nodes) {
            const Node& node = model->nodes[id];
            for (const Port& port : node.outputs) {
                for (const ValueId value : port.values) {
                    if (!model->typeOf(value).other.empty()) continue;
                    found[std::string(model->operatorOf(node).name)].push_back(typeText(*model, value));
                }
            }
        }
        auto expected = truth["types"].get<decltype(found)>();
        // The reader drops those that only turn a size into a tensor and back.
        expected["prim::NumToTensor"].resize(found["prim::NumToTensor"].size());
        EXPECT_EQ(found, expected) << name;
        const Cost cost = costOf(*model);
        EXPECT_EQ(cost.withoutFlops, 0U) << name;
        if (truth.contains("flops")) {
            EXPECT_EQ(cost.flops, truth["flops"].get<std::uint64_t>()) << name;
        }
    }
}

TEST(TorchInference, StartsFromTheTracedExampleOrADynamicExportsNames) {
    EXPECT_EQ(costOf(*inferred(*loadData("torchscript/bert_traced_torch2.10.pt"))).flops, 14720U);
    const auto dynamic = loadData("export/dynamic_torch2.14.pt2");
    EXPECT_GT(costOf(*dynamic).withoutFlops, 0U);
    EXPECT_EQ(typeText(*inferred(*dynamic, {"float32[3,5,8]"}), "reshape"), "float32[6,20]");
}

/// Infers a `forward(x, n, flag, state)` with this body, which leaves its result in `y`.
std::shared_ptr<const Model> inferScript(std::string_view body, const std::vector<std::string>& inputs) {
    const std::string source = "class M(Module):\n  __parameters__ = []\n"
                               "  def forward(self: __torch__.M, x: Tensor, n: int, flag: bool,\n"
                               "    state: Tuple[Tensor, Tensor]) -> Tensor:" +
                               std::string(body) + "\n    return y\n";
    return inferred(
        *loadBytes(makeArchive(
            {{"m/data.pkl", "c__torch__\nM\n)\x81}b."}, {"m/constants.pkl", ")."}, {"m/code/__torch__.py", source}})),
        inputs);
}

std::string scriptResult(std::string_view body, std::vector<std::string> inputs = {}) {
    inputs.emplace_back("x=float32[2,6]");
    const auto model = inferScript(body, inputs);
    return typeText(*model, model->graphs[model->roots[0]].outputs.at(0));
}

TEST(ScriptInference, KeepsWhatBothBranchesShareUnlessTheConditionIsKnown) {
    constexpr std::string_view kBody = R"(
    if flag:
      y = torch.cat([x, x], 1)
    else:
      y = torch.relu(x))";
    EXPECT_EQ(scriptResult(kBody), "float32[2,?]");
    EXPECT_EQ(scriptResult(kBody, {"flag=true"}), "float32[2,12]");
    EXPECT_EQ(scriptResult(kBody, {"flag=false"}), "float32[2,6]");
}

TEST(ScriptInference, KnowsOnlyWhatHoldsInEveryRoundInsideALoop) {
    constexpr std::string_view kBody = R"(
    y = x
    for i in range(n):
      grown = torch.cat([y, x], 0)
      y = torch.relu(grown))";
    EXPECT_EQ(scriptResult(kBody), "float32[?,6]");
    EXPECT_EQ(scriptResult(kBody, {"n=0"}), "float32[2,6]");
    EXPECT_EQ(scriptResult(kBody, {"n=3"}), "float32[8,6]");
    EXPECT_EQ(scriptResult(kBody, {"n=1000000000000"}), "float32[?,6]");
    EXPECT_EQ(typeText(*inferScript(kBody, {"x=float32[2,6]", "n=3"}), "grown"), "float32[?,6]");
}

TEST(ScriptInference, FollowsListsDictsAndTuples) {
    EXPECT_EQ(scriptResult(R"(
    steps = annotate(List[Tensor], [])
    for i in range(torch.size(x, 1)):
      _0 = torch.append(steps, torch.select(x, 1, i))
    y = torch.stack(steps))"),
              "float32[6,2]");
    EXPECT_EQ(scriptResult(R"(
    maps = torch.dict()
    torch._set_item(maps, "low", x)
    torch._set_item(maps, "high", torch.t(x))
    y = torch.matmul(maps["high"], maps["low"]))"),
              "float32[6,6]");
    EXPECT_EQ(scriptResult(R"(
    h, c, = state
    y = torch.matmul(x, c))",
                           {"state=(float32[1], float32[6,3])"}),
              "float32[2,3]");
}

TEST(ScriptInference, FollowsSizeArithmeticThroughTensors) {
    EXPECT_EQ(scriptResult(R"(
    width = ops.prim.NumToTensor(torch.size(x, 1))
    half = torch.div(width, torch.tensor(2), rounding_mode="floor")
    _0 = torch.add_(half, -1)
    y = torch.view(x, [int(_0), -1, torch.floordiv(torch.size(x, 1), 3)]))"),
              "float32[2,3,2]");
}

TEST(ScriptInference, DistrustsWhatWasChangedInPlace) {
    EXPECT_EQ(scriptResult(R"(
    same = torch.contiguous(x)
    _0 = torch.unsqueeze_(same, 0)
    y = torch.relu(x))"),
              "float32");
    EXPECT_EQ(scriptResult(R"(
    count = torch.tensor(torch.size(x, 0))
    for i in range(n):
      _0 = torch.add_(count, 1)
    y = torch.zeros([int(count)]))"),
              "float32[?]");
}

TEST(ScriptInference, WarnsWhenTheModelsOwnCheckFails) {
    constexpr std::string_view kBody = R"(
    if torch.ne(torch.dim(x), 4):
      ops.prim.RaiseException("expected 4D input")
    else:
      pass
    y = torch.relu(x))";
    EXPECT_EQ(scriptResult(kBody), "");
    EXPECT_THAT(inferScript(kBody, {"float32[2]"})->warnings,
                testing::ElementsAre(testing::HasSubstr("RaiseException")));
    EXPECT_THAT(inferScript(kBody, {"float32[1,1,1,1]"})->warnings, testing::IsEmpty());
}

} // namespace
} // namespace netlens::test
