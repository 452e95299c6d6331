#include "core/analysis/shapes/infer.h"
#include "core/report/deployment_report.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"
#include "tests/support/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace netlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Summaries : public testing::Test {
protected:
    void read(std::shared_ptr<const Model> loaded) {
        model = std::move(loaded);
        deployment = deploymentOf(*model, model->roots.front(), progress);
    }

    /// "label|figure|remark" for each row.
    [[nodiscard]] std::vector<std::string> rowsOf(std::string_view title) const {
        std::vector<std::string> rows;
        for (const SummarySection& section : sectionsOf(*model, deployment)) {
            for (const SummarySection::Row& row : section.rows) {
                if (section.title == title) rows.push_back(row.label + "|" + row.figure + "|" + row.remark);
            }
        }
        return rows;
    }

    /// An ONNX graph from `x`, of 100 floats, to `y`.
    void readOnnx(const std::string& body) {
        const std::string type =
            "type { tensor_type { elem_type: 1 shape { dim { dim_value: 10 } dim { dim_value: 10 } } } }";
        const std::string text = "ir_version: 8 opset_import { version: 17 } graph { name: 'g' " + body +
                                 " input { name: 'x' " + type + " } output { name: 'y' } }";
        read(inferShapes(*loadBytes(text), {}, progress));
    }
    static std::string onnxNode(const char* op, std::initializer_list<const char*> inputs, const char* output) {
        std::string text = fmt::format("node {{ name: '{1}' op_type: '{0}' output: '{1}' ", op, output);
        for (const char* input : inputs) text += fmt::format("input: '{}' ", input);
        return text + "} ";
    }

    Progress progress;
    std::shared_ptr<const Model> model;
    Deployment deployment;
};

TEST_F(Summaries, AQuantizedDelegateHasTypesSchemesIslandsAndFusions) {
    read(loadData("executorch/et141_xnnpack_int8.pte"));
    EXPECT_THAT(rowsOf("Operators by type"), ElementsAre("qint8|×9|Results: 3.88 KiB", "float32|×2|Results: 404 B"));
    EXPECT_THAT(rowsOf("Weights by type"),
                ElementsAre("qint8, per channel|1.41 KiB|Tensors: 4", "qint32, per channel|184 B|Tensors: 4"));
    EXPECT_THAT(rowsOf("Float islands"), ElementsAre("Sigmoid|×1|d0.XNNSigmoid_7", "Softmax|×1|d0.XNNSoftmax_14"));
    EXPECT_THAT(rowsOf("Conversions"), ElementsAre("float32 → qint8|×2|", "qint8 → float32|×2|"));
    EXPECT_THAT(rowsOf("Fusions"), ElementsAre("XNNConv2d + ReLU|×1|"));
    EXPECT_THAT(deployment.backends.fallbacks, IsEmpty());
}

TEST_F(Summaries, DynamicQuantizationHasNoIslands) {
    read(loadData("executorch/et110_xnnpack_dynamic_int8.pte"));
    EXPECT_THAT(rowsOf("Operators by type").at(0), testing::StartsWith("qdint8 with qint8 weights|×3"));
    EXPECT_THAT(deployment.types.floatIslands, IsEmpty());
}

TEST_F(Summaries, OperatorsBetweenQuantizePairsCountAsQuantized) {
    std::string zeros;
    for (int index = 0; index < 100; ++index) zeros += "int32_data: 0 ";
    readOnnx(
        "initializer { name: 's' data_type: 1 float_data: 0.5 } initializer { name: 'z' data_type: 3 int32_data: 0 } "
        "initializer { name: 'w' data_type: 3 dims: 10 dims: 10 " +
        zeros + "} " + onnxNode("QuantizeLinear", {"x", "s", "z"}, "q") +
        onnxNode("DequantizeLinear", {"q", "s", "z"}, "d") + onnxNode("DequantizeLinear", {"w", "s", "z"}, "dw") +
        onnxNode("MatMul", {"d", "dw"}, "product") + onnxNode("Relu", {"product"}, "relu") +
        onnxNode("QuantizeLinear", {"relu", "s", "z"}, "q2") + onnxNode("DequantizeLinear", {"q2", "s", "z"}, "d2") +
        onnxNode("Erf", {"d2"}, "erf") + onnxNode("Softmax", {"erf"}, "y"));
    const std::vector<ComputeType>& types = deployment.types.operators;
    ASSERT_EQ(types.size(), 2U);
    EXPECT_EQ(types[1].dtype, "int8");
    EXPECT_TRUE(types[1].simulated);
    EXPECT_THAT(types[1].nodes, ElementsAre(3, 4));
    EXPECT_THAT(rowsOf("Float islands"), ElementsAre("Erf, Softmax|×2|erf"));
    EXPECT_EQ(rowsOf("Weights by type").at(0), "int8, per tensor|100 B|Tensors: 1");
    EXPECT_THAT(rowsOf("Conversions"), testing::Contains("int8 → float32, of weights|×1|"));
}

TEST_F(Summaries, AFallbackSaysOnlyWhatTheFileTells) {
    read(loadData("executorch/et060_xnnpack_partial.pte"));
    EXPECT_THAT(rowsOf("Operators that are not delegated"),
                testing::Contains("aten::erf|×1|The backend has no such operator."));
    // Vulkan's operators are not a closed set.
    read(loadData("executorch/et021_vulkan_partial.pte"));
    EXPECT_THAT(rowsOf("Operators that are not delegated"),
                testing::Contains("aten::erf|×1|No delegated node is of its kind."));
    read(loadData("executorch/et060_opaque_mps_delegate.pte"));
    ASSERT_THAT(deployment.backends.fallbacks, testing::Not(IsEmpty()));
    EXPECT_EQ(deployment.backends.fallbacks[0].finding, Fallback::Finding::Unreadable);
    read(loadData("executorch/et141_cond.pte"));
    EXPECT_THAT(deployment.backends.fallbacks, IsEmpty());
}

TEST_F(Summaries, ResultsOfUnknownSizeMakeTheirTotalABound) {
    readOnnx(onnxNode("Relu", {"x"}, "a") + onnxNode("Unique", {"a"}, "y"));
    EXPECT_THAT(rowsOf("Operators by type"), ElementsAre("float32|×2|Results: ≥ 400 B"));
}

TEST_F(Summaries, AClosedDelegateComputesInAnUnknownType) {
    read(loadData("executorch/et060_opaque_mps_delegate.pte"));
    std::size_t delegates = 0;
    for (const ComputeType& type : deployment.types.operators) {
        for (const NodeId node : type.nodes) {
            const bool isDelegate = model->operatorOf(model->nodes[node]).info.category == Category::Delegate;
            delegates += isDelegate ? 1 : 0;
            EXPECT_EQ(type.dtype.empty(), isDelegate);
        }
    }
    EXPECT_GT(delegates, 0U);
}

TEST_F(Summaries, LayerNamesAreNotTakenForFusedOperators) {
    const auto fusionsOfMembers = [this](const char* first, const char* second) {
        read(loadBytes(fmt::format(
            R"(graph {{ name: "g" op {{ name: "n" type: "Conv2D" output_desc {{ }} attr {{ key: "_datadump_original_op_names" )"
            R"(value {{ list {{ s: "{}" s: "{}" val_type: VT_LIST_STRING }} }} }} }} }})",
            first, second)));
        return rowsOf("Fusions");
    };
    EXPECT_THAT(fusionsOfMembers("conv12", "relu2"), ElementsAre("Conv2D + …|×1|"));
    EXPECT_THAT(fusionsOfMembers("stem/Conv2D", "Relu_1"), ElementsAre("Conv2D + Relu|×1|"));
}

TEST_F(Summaries, AFallbackIsComparedWithDelegatedNodesOfItsOperator) {
    read(loadData("om/ge_proto_compiled.txt"));
    EXPECT_THAT(rowsOf("Operators that are not delegated"), ElementsAre("Add|×1|Rank: 1 (delegated: 5)"));
}

TEST_F(Summaries, AFallbackOfTheCorpusDiffersFromDelegatedNodesByItsInputType) {
    const std::optional<std::string> vit = corpusPath("conversions/vit/xnnpack.pte");
    if (!vit) GTEST_SKIP();
    read(loadFile(*vit));
    EXPECT_THAT(rowsOf("Operators that are not delegated"),
                testing::Contains(testing::StartsWith("aten::add|×1|Input type: int64 (delegated: float32)")));
}

TEST_F(Summaries, ACompiledModelsOffsetsMakeAPlan) {
    read(loadData("om/ge_proto_compiled.txt"));
    std::vector<std::string> blocks;
    const MemoryPlan& plan = deployment.memory.plan;
    for (const MemoryPlan::Block& block : plan.blocks) {
        blocks.push_back(fmt::format("{} {} {}+{} {}-{}", kindOfBlock(*model, plan, block),
                                     placeOfBlock(*model, plan, block), block.offset, block.size, block.firstStep,
                                     block.lastStep));
    }
    EXPECT_THAT(blocks, ElementsAre("Input or state x:0 768+256 0-0", "Cast trans_Cast_0 0+128 0-1",
                                    "TransData trans_TransData_1 128+128 1-2", "Add stem 0+128 2-3",
                                    "Workspace stem 256+200 2-2"));
    EXPECT_EQ(describePeak(deployment.memory, 0), "Peak: 456 B of 1 KiB");
    EXPECT_THAT(rowsOf("Fusions"), ElementsAre("Add + Relu|×1|"));
    EXPECT_THAT(rowsOf("Conversions"), ElementsAre("NCHW → NC1HWC0|×1|", "float32 → float16|×1|"));
}

TEST_F(Summaries, AnEstimateFollowsLifetimesAndViews) {
    // The sum needs `a`, through its view, and `c`; `x` and `b` are gone by then.
    readOnnx(onnxNode("Sin", {"x"}, "a") + onnxNode("Flatten", {"a"}, "view") + onnxNode("Cos", {"a"}, "b") +
             onnxNode("Exp", {"b"}, "c") + onnxNode("Add", {"view", "c"}, "y"));
    EXPECT_EQ(deployment.memory.plan.blocks.size(), 5U);
    EXPECT_EQ(deployment.memory.arenas.at(0).peakBytes, 1200U);
    EXPECT_EQ(describePeak(deployment.memory, 0), "Estimated peak: 1.17 KiB");
    readOnnx(onnxNode("Sin", {"x"}, "a") + onnxNode("NonZero", {"a"}, "y"));
    EXPECT_EQ(describePeak(deployment.memory, 0), "Estimated peak: ≥ 800 B");
}

TEST_F(Summaries, AnEstimateKeepsTheFilesOrderIfItCanBeRun) {
    // The unused `c` could run before `b`.
    readOnnx(onnxNode("Sin", {"x"}, "a") + onnxNode("Cos", {"x"}, "b") + onnxNode("Exp", {"a"}, "c") +
             onnxNode("Exp", {"b"}, "y"));
    EXPECT_THAT(deployment.memory.plan.steps, ElementsAre(0, 1, 2, 3));
    readOnnx(onnxNode("Cos", {"a"}, "y") + onnxNode("Sin", {"x"}, "a"));
    EXPECT_THAT(deployment.memory.plan.steps, ElementsAre(1, 0));
}

TEST_F(Summaries, AnEstimateNeverPutsTwoLiveValuesInOnePlace) {
    std::size_t pairs = 0;
    for (std::uint32_t seed = 1; seed <= 20; ++seed) {
        read(randomModel(seed, 60));
        const std::vector<MemoryPlan::Block>& blocks = deployment.memory.plan.blocks;
        for (auto a = blocks.begin(); a != blocks.end(); ++a) {
            for (auto b = a + 1; b != blocks.end() && b->firstStep <= a->lastStep; ++b, ++pairs)
                ASSERT_TRUE(a->offset + a->size <= b->offset || b->offset + b->size <= a->offset) << seed;
        }
    }
    EXPECT_GT(pairs, 1000U);
}

TEST_F(Summaries, InfoPrintsThemAndItsJsonHasThem) {
    const std::string path = dataPath("om/ge_proto_compiled.txt");
    EXPECT_THAT(runNetlens({"info", path}).out,
                testing::AllOf(HasSubstr("Fusions\n  Add + Relu"), HasSubstr("Peak: 456 B")));
    const auto summary = nlohmann::json::parse(runNetlens({"info", path, "--json"}).out)["graphs"][0]["summary"];
    EXPECT_EQ(summary["fallbacks"][0]["finding"], "differs");
    EXPECT_EQ(summary["fallbacks"][0]["nodes"][0], "head/Add");
    EXPECT_EQ(summary["conversions"][1]["to_dtype"], "float16");
    EXPECT_EQ(summary["peaks"][0]["bytes"], 456);
    EXPECT_EQ(summary["peaks"][0]["estimated"], false);
    EXPECT_EQ(summary["peaks"][0]["alive"].size(), 3U);
}

} // namespace
} // namespace netlens::test
