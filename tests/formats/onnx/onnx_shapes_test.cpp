#include "core/analysis/shapes/infer.h"
#include "core/analysis/shapes/losses.h"
#include "core/report/cost_report.h"
#include "tests/formats/onnx/onnx_graph.h"
#include "tests/support/files.h"
#include "tests/support/inference.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace netlens::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// A value's type, with `sizes` for the names in it.
std::string typeAtSizes(const Model& model, std::string_view value, const nlohmann::json& sizes) {
    Type type = model.typeOf(valueNamed(model, value));
    const auto sizeOf = [&](std::string_view name) { return shapes::Int(sizes.at(std::string(name)).get<int>()); };
    if (!type.shape) return "no shape";
    for (Dim& dim : *type.shape) {
        if (!dim.symbol.empty()) dim = {substituted(shapes::Int::named(dim.symbol), sizeOf).value()};
    }
    return describeType(Type{type.dtype, type.shape});
}

TEST(OnnxShapes, AreThoseOfTheRuntime) {
    std::istringstream lines(readData("shapes/onnx_cases.jsonl"));
    int count = 0;
    for (std::string line; std::getline(lines, line); ++count) {
        const auto truth = nlohmann::json::parse(line);
        SCOPED_TRACE(truth["nodes"].get<std::string>());
        const auto loaded = loadBytes(truth["model"]);
        const auto fixed = inferred(*loaded, truth["inputs"]);
        const auto named = inferred(*loaded);
        EXPECT_THAT(fixed->warnings, IsEmpty());
        EXPECT_EQ(costOf(*fixed).withoutFlops, 0U);
        for (const auto& [value, type] : truth["types"].items()) {
            if (value.starts_with("open")) {
                EXPECT_THAT(typeText(*fixed, value), testing::HasSubstr("?"));
                continue;
            }
            EXPECT_EQ(typeText(*fixed, value), type.get<std::string>()) << value;
            EXPECT_EQ(typeAtSizes(*named, value, truth["sizes"]), type.get<std::string>()) << value;
        }
    }
    EXPECT_GT(count, 50);
}

TEST(OnnxShapes, OfTheConversionsAreAllRight) {
    for (const std::string family : {"llama", "unet", "vit"}) {
        const auto path = corpusPath("conversions/" + family + "/truth.json");
        if (!path) GTEST_SKIP();
        const auto truth = nlohmann::json::parse(readFile(*path));
        const auto loaded = loadFile(corpusPath("conversions/" + family + "/legacy.onnx").value_or(""));
        const auto model =
            inferred(*loaded, truth["input"].is_array() ? truth["input"] : nlohmann::json::array({truth["input"]}));
        for (const auto& [value, type] : truth["shapes"].items()) {
            EXPECT_EQ(typeText(*model, value), type["dtype"].get<std::string>() + type["shape"].dump())
                << family << ' ' << value;
        }
        EXPECT_EQ(costOf(*model).flops, truth["flops"]) << family;
        EXPECT_THAT(inferred(*loaded)->shapeLosses, IsEmpty()) << family;
    }
}

constexpr std::string_view kAlongAxis1 = "attribute { name: 'axis' i: 1 }";

TEST(OnnxShapes, NamesThatAnExporterMadeUpGiveWayToFormulas) {
    OnnxGraph graph;
    graph.input("old", {"1", "past"}).input("new", {"1", "seq"}).input("mask", {"1", "seq + past"});
    graph.node("Concat", "'old', 'new'", "all", kAlongAxis1).typed("value_info", "all", {"unk__1", "unk__2"});
    graph.node("Add", "'all', 'mask'", "sum")
        .node("Relu", "'mask'", "kept")
        .typed("value_info", "kept", {"1", "seq + past"});
    EXPECT_EQ(typeText(*graph.infer(), "all"), "float32[1,past + seq]");
    EXPECT_EQ(describeShape({{2}, {-1, "past + seq"}, {-1, "(h//2)"}, {-1, "w//2"}}), "2×(past + seq)×(h//2)×(w//2)");
    EXPECT_EQ(typeText(*graph.infer(), "sum"), "float32[1,past + seq]");
    EXPECT_FALSE(graph.infer()->typeOf(valueNamed(*graph.infer(), "kept")).inferred);
    EXPECT_EQ(typeText(*graph.infer({"old=float32[1,7]", "new=float32[1,2*n]"}), "kept"), "float32[1,2*n + 7]");
}

TEST(OnnxShapes, SizesWithoutNamesCancelOut) {
    OnnxGraph graph;
    graph.input("x", {"", "", "12"}).raw("initializer { name: 'to' dims: 4 data_type: 7 int64_data: [0, 0, -1, 4] }");
    EXPECT_EQ(typeText(*graph.node("Reshape", "'x', 'to'", "y").infer(), "y"), "float32[?,?,3,4]");
}

TEST(OnnxShapes, AnotherDomainsOperatorIsNotTheStandardOne) {
    const auto model = OnnxGraph().input("x", {"2"}).node("Relu", "'x'", "y", "domain: 'custom'").infer();
    EXPECT_FALSE(model->typeOf(valueNamed(*model, "y")).shape);
}

TEST(OnnxShapes, OnlyTheFirstNodeOfALossIsListed) {
    OnnxGraph graph;
    graph.input("x", {"2", "3"}).input("other", {"2", "4"}).input("open", {""});
    graph.node("Mystery", "'x'", "a").node("Relu", "'a'", "afterA").node("NonZero", "'x'", "b");
    graph.node("Transpose", "'b'", "afterB").node("Add", "'x', 'other'", "c").node("Relu", "'open'", "afterOpen");
    const auto model = graph.infer();
    std::vector<std::string> losses;
    for (const ShapeLoss& loss : lossesIn(*model, model->roots.front()))
        losses.push_back(fmt::format("{} {}", std::string_view(nameOfLoss(*model, loss)), keyOfCause(loss.cause)));
    EXPECT_THAT(losses, ElementsAre("open input", "a no_rule", "b data", "c misfit"));
}

TEST(OnnxFlops, OfAttentionAndEinsum) {
    OnnxGraph attention;
    attention.input("q", {"2", "4", "5", "8"}).input("k", {"2", "2", "7", "8"}).input("v", {"2", "2", "7", "6"});
    EXPECT_EQ(costOf(*attention.node("Attention", "'q', 'k', 'v'", "y").infer()).flops, 2U * 2 * 4 * 5 * 7 * (8 + 6));

    OnnxGraph chain;
    chain.input("a", {"2", "3"}).input("b", {"3", "5"}).input("c", {"5", "7"});
    chain.node("Einsum", "'a', 'b', 'c'", "y", "attribute { name: 'equation' s: 'ij,jk,kl->il' }");
    EXPECT_EQ(costOf(*chain.infer()).flops, 2U * (2 * 3 * 5 + 2 * 5 * 7));
}

TEST(OnnxFlops, AreAFormulaOfNamedSizes) {
    OnnxGraph graph;
    graph.input("x", {"batch", "100"}).input("w", {"100", "100"});
    graph.node("MatMul", "'x', 'w'", "y").node("MatMul", "'w', 'w'", "square");
    EXPECT_EQ(describeTotal(costOf(*graph.infer()).flopsFigure(), formatCount), "20 K × batch + 2 M");
    EXPECT_EQ(costOf(*graph.infer()).activationsFigure().formula.symbol(), "400*batch + 40000");
    graph.node("Mystery", "'y'", "z");
    EXPECT_EQ(costOf(*graph.infer()).flopsFigure().formula, shapes::Int());
}

/// The window infers unasked, so a wrong rule would put a warning on a sound model.
TEST(EvidentShapes, AddNoWarningToAnyModel) {
    int changed = 0;
    forEachModel([&](const std::string& path, const std::shared_ptr<const Model>& loaded) {
        Progress progress;
        const auto model = withEvidentShapes(loaded, progress);
        changed += model != loaded ? 1 : 0;
        EXPECT_EQ(model->warnings, loaded->warnings) << path;
    });
    EXPECT_GT(changed, 5);
}

} // namespace
} // namespace netlens::test
