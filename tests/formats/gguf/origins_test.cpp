#include "core/analysis/compare/wording.h"
#include "tests/formats/gguf/gguf_writer.h"
#include "tests/support/bytes.h"
#include "tests/support/comparing.h"
#include "tests/support/files.h"
#include "tests/support/tensors.h"

#include <gmock/gmock.h>

#include <cmath>

namespace netlens::test {
namespace {

using compare::Comparison;
using compare::Difference;

const Difference& differenceNamed(const Comparison& comparison, std::string_view name) {
    const auto found = std::ranges::find(comparison.differences, name, &Difference::name);
    if (found == comparison.differences.end()) throw std::runtime_error(std::string(name));
    return *found;
}

double relativeNormOf(const Difference& difference) {
    return difference.figures ? difference.figures->relativeNorm : NAN;
}

/// How many weights were added, removed, changed and left the same.
std::array<std::size_t, 4> weightTally(const Comparison& comparison) {
    const compare::Tally tally = compare::tallyWeights(comparison);
    return {tally.added, tally.removed, tally.changed, tally.same};
}

Tensor floatsNamed(Str name, const std::vector<float>& values, std::vector<std::int64_t> shape = {}) {
    return withName(name, makeTensor("float32", values, std::move(shape)));
}

TEST(Origins, AGgufFileDiffersFromItsSourceByItsRoundingAlone) {
    const auto source = loadData("safetensors/llama");
    const auto converted = loadData("gguf/llama_q8_0.gguf");
    for (const Comparison& comparison : {compared(source, converted), compared(converted, source)}) {
        EXPECT_THAT(weightTally(comparison), testing::ElementsAre(0, 0, 12, 0));
        for (const Difference& difference : comparison.differences) {
            const bool isNorm = difference.name.find("norm") != std::string::npos;
            EXPECT_NEAR(relativeNormOf(difference), isNorm ? 0 : 0.0053, isNorm ? 0 : 0.001) << difference.name;
        }
    }
}

TEST(Origins, ExpertsAreStackedNormsShiftedAndAVisionTowerIsPassedOver) {
    const auto source = modelOf({floatsNamed("vision.layers.0.input_layernorm.weight", {7, 8}),
                                 floatsNamed("text.layers.0.input_layernorm.weight", {0.5, 1}),
                                 floatsNamed("text.layers.0.mlp.experts.1.up_proj.weight", {3, 4}, {1, 2}),
                                 floatsNamed("text.layers.0.mlp.experts.0.up_proj.weight", {1, 2}, {1, 2})});
    const auto withExperts = [&](const std::vector<float>& experts) {
        return compared(source, loadBytes(GgufWriter()
                                              .string("general.architecture", "gemma3")
                                              .floats("blk.0.attn_norm.weight", {2}, {1.5, 2})
                                              .floats("blk.0.ffn_up_exps.weight", {2, 1, 2}, experts)
                                              .file()));
    };
    EXPECT_THAT(differenceLines(withExperts({1, 2, 3, 4})), testing::ElementsAre(testing::HasSubstr("vision")));
    EXPECT_DOUBLE_EQ(relativeNormOf(differenceNamed(withExperts({1, 2, 3, 5}), "blk.0.ffn_up_exps.weight")),
                     1 / std::sqrt(30.0));
}

TEST(Origins, AConversionThatForgotToPermuteIsFound) {
    const auto source = modelOf({floatsNamed("model.layers.0.self_attn.q_proj.bias", {0, 1, 2, 3, 4, 5, 6, 7})});
    const auto isSame = [&](const char* architecture, const std::vector<float>& bias) {
        return isCalledSame(source, GgufWriter()
                                        .string("general.architecture", architecture)
                                        .number(std::string(architecture) + ".attention.head_count", 2)
                                        .floats("blk.0.attn_q.bias", {8}, bias)
                                        .file());
    };
    EXPECT_TRUE(isSame("llama", {0, 2, 1, 3, 4, 6, 5, 7}));
    EXPECT_FALSE(isSame("llama", {0, 1, 2, 3, 4, 5, 6, 7}));
    EXPECT_TRUE(isSame("granitehybrid", {0, 2, 1, 3, 4, 6, 5, 7}));
    EXPECT_TRUE(isSame("qwen2", {0, 1, 2, 3, 4, 5, 6, 7}));
}

TEST(Origins, AnAdapterChangesItsBaseAsMergingItDoes) {
    const auto base = loadData("safetensors/llama");
    const auto adapter = loadData("safetensors/lora");
    const Comparison adapted = compared(base, adapter);
    const Comparison merged = compared(base, loadData("safetensors/lora/merged.safetensors"));
    EXPECT_THAT(weightTally(adapted), testing::ElementsAre(0, 0, 3, 9));
    EXPECT_THAT(weightTally(compared(adapter, base)), testing::ElementsAre(0, 0, 3, 9));
    for (const Difference& difference : adapted.differences) {
        const compare::WeightFigures found = difference.figures.value_or(compare::WeightFigures());
        const compare::WeightFigures wanted =
            differenceNamed(merged, difference.name).figures.value_or(compare::WeightFigures());
        EXPECT_GT(found.relativeNorm, 0.01);
        EXPECT_NEAR(found.relativeNorm, wanted.relativeNorm, 1e-6) << difference.name;
        EXPECT_NEAR(found.cosine, wanted.cosine, 1e-6) << difference.name;
    }
    const Difference& query = differenceNamed(adapted, "model.layers.0.self_attn.q_proj.weight");
    EXPECT_THAT(compare::describeDetails(adapted, query),
                testing::StartsWith("rank: – → 2; scale: – → 1.5; ‖scale·B·A‖"));

    const Comparison onGguf = compared(loadData("gguf/llama_q8_0.gguf"), adapter);
    EXPECT_THAT(weightTally(onGguf), testing::ElementsAre(0, 0, 3, 9));
    EXPECT_NEAR(differenceNamed(onGguf, "blk.0.attn_q.weight").figures.value_or(compare::WeightFigures()).cosine,
                query.figures.value_or(compare::WeightFigures()).cosine, 1e-4);
    EXPECT_TRUE(compared(adapter, adapter).same());
}

TEST(Origins, AnAdapterWithoutItsConfigSaysThatItsScaleIsUnknown) {
    const auto adapter = loadBytes(readData("safetensors/lora/adapter_model.safetensors"));
    EXPECT_THAT(differenceLines(compared(loadData("safetensors/llama"), adapter)),
                testing::AllOf(testing::SizeIs(3), testing::Each(testing::HasSubstr("unknown"))));
    EXPECT_GT(weightTally(compared(loadData("safetensors/dtypes.safetensors"), adapter))[1], 0U);
}

TEST(Origins, AGgufAdapterHasTheSizeOfItsProduct) {
    const auto base = loadBytes(GgufWriter().floats("blk.0.attn_q.weight", {2, 2}, {1, 0, 0, 0}).file());
    const auto adapter = loadBytes(GgufWriter()
                                       .string("adapter.type", "lora")
                                       .key("adapter.lora.alpha", 6, GgufWriter::bytesOf(2.0F))
                                       .floats("blk.0.attn_q.weight.lora_a", {1, 2}, {3, 4})
                                       .floats("blk.0.attn_q.weight.lora_b", {2, 1}, {0, 1})
                                       .file());
    const Comparison comparison = compared(base, adapter);
    ASSERT_THAT(differenceLines(comparison), testing::ElementsAre(testing::HasSubstr("‖scale·B·A‖: – → 10")));
    EXPECT_DOUBLE_EQ(relativeNormOf(comparison.differences.front()), 10);
}

TEST(Origins, OnlySomeFamiliesShiftTheirNorms) {
    const auto source = modelOf({floatsNamed("model.norm.weight", {0.5})});
    for (const auto& [architecture, stored] :
         {std::pair("qwen3next", 1.5F), {"qwen35", 1.5F}, {"qwen3", 0.5F}, {"gemma3n", 0.5F}}) {
        GgufWriter writer;
        writer.string("general.architecture", architecture).floats("output_norm.weight", {1}, {stored});
        EXPECT_TRUE(isCalledSame(source, writer.file())) << architecture;
    }
}

TEST(Origins, AnAdapterForABaseOfAnotherSizeShowsBothShapes) {
    const auto adapter = loadBytes(GgufWriter()
                                       .string("adapter.type", "lora")
                                       .floats("w.weight.lora_a", {1, 2}, {3, 4})
                                       .floats("w.weight.lora_b", {1, 1}, {1})
                                       .file());
    for (const std::uint64_t columns : {1, 2}) {
        GgufWriter base;
        base.floats("w.weight", {2, columns}, std::vector<float>(2 * columns)).floats("other", {1}, {1});
        EXPECT_THAT(differenceLines(compared(loadBytes(base.file()), adapter)),
                    testing::ElementsAre(testing::HasSubstr(fmt::format("shape: 2×{} → 1×2", columns))));
    }
}

TEST(Origins, AnAdapterWithMagnitudesIsNotMeasuredAsASum) {
    const std::string header = R"({"l.lora_A.weight": {"dtype": "F32", "shape": [1, 1], "data_offsets": [0, 4]},
        "l.lora_B.weight": {"dtype": "F32", "shape": [1, 1], "data_offsets": [4, 8]},
        "l.lora_magnitude_vector": {"dtype": "F32", "shape": [1], "data_offsets": [8, 12]}})";
    const auto adapter = loadBytes(safetensorsFile(header, rawBytes<float>({2, 3, 1})));
    const Comparison comparison = compared(modelOf({floatsNamed("l.weight", {1}, {1, 1})}), adapter);
    const Difference& weight = differenceNamed(comparison, "l.weight");
    EXPECT_FALSE(weight.figures);
    EXPECT_THAT(compare::describeDetails(comparison, weight), testing::ContainsRegex("→ 6; merging.*not measured"));
}

} // namespace
} // namespace netlens::test
