#include "core/analysis/compare/wording.h"
#include "tests/formats/onnx/onnx_graph.h"
#include "tests/support/comparing.h"

#include <gmock/gmock.h>

// Conversions that have the operations of their source, and still give other results.
namespace netlens::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using OnnxElement = OnnxGraph::Element;

/// Compares two graphs whose output is the value "y".
compare::Comparison comparedGraphs(OnnxGraph a, OnnxGraph b) {
    return compared(a.raw("output { name: 'y' }").load(), b.raw("output { name: 'y' }").load(), compare::Level::Lifted);
}

/// The lines of their differences. Also checks that the order of the two does not matter, and that each is the same as
/// itself.
std::vector<std::string> linesOfGraphs(const OnnxGraph& a, const OnnxGraph& b) {
    const compare::Comparison comparison = comparedGraphs(a, b);
    EXPECT_EQ(comparison.same(), comparison.entryCount() == 0);
    EXPECT_EQ(comparedGraphs(b, a).entryCount(), comparison.entryCount());
    for (const OnnxGraph& graph : {a, b}) EXPECT_THAT(differenceLines(comparedGraphs(graph, graph)), IsEmpty());
    return differenceLines(comparison);
}

auto isUndecidedFor(const std::string& reason) {
    return ElementsAre(AllOf(StartsWith("?"), HasSubstr(reason)));
}

auto isChangeOf(const std::string& text) {
    return ElementsAre(AllOf(StartsWith("~"), HasSubstr(text)));
}

std::string castTo(OnnxElement element) {
    return fmt::format("attribute {{ name: 'to' i: {} }}", static_cast<int>(element));
}

/// A MatMul and then this activation, whose result is "h".
OnnxGraph layerWith(std::string_view activation) {
    OnnxGraph graph;
    graph.input("x", {"3", "2"}).constant("w", "2, 2", "0.5, -1, 2, 0.25");
    return graph.node("MatMul", "'x', 'w'", "p").node(activation, "'p'", "h");
}

OnnxGraph unquantized(OnnxGraph graph) {
    return graph.node("Identity", "'h'", "y");
}

OnnxGraph quantizedBy(OnnxGraph graph, std::string_view scales, std::string_view zeros, std::string_view sizes = {}) {
    graph.constant("s", sizes, scales).constant("z", sizes, zeros, OnnxElement::UInt8);
    return graph.node("QuantizeLinear", "'h', 's', 'z'", "q").node("DequantizeLinear", "'q', 's', 'z'", "y");
}

std::vector<std::string> linesOfQuantized(const OnnxGraph& graph, std::string_view scales, std::string_view zeros,
                                          std::string_view sizes = {}) {
    return linesOfGraphs(unquantized(graph), quantizedBy(graph, scales, zeros, sizes));
}

TEST(OnnxConversions, WithUsualQuantizedRangesAreTheSameAndSayWhatIsNotKnown) {
    EXPECT_THAT(linesOfQuantized(layerWith("Identity"), "0.05", "128"), IsEmpty());
    EXPECT_THAT(linesOfQuantized(layerWith("Relu"), "0.02", "0"), IsEmpty());
    EXPECT_THAT(linesOfQuantized(layerWith("Sigmoid"), "0.0035", "0"), IsEmpty());
    EXPECT_THAT(linesOfQuantized(layerWith("Identity"), "0.05, 0.04", "128, 128", "2"), IsEmpty());
    // The range stands for the ReLU.
    const compare::Comparison fused =
        comparedGraphs(unquantized(layerWith("Relu")), quantizedBy(layerWith("Identity"), "0.02", "0"));
    EXPECT_TRUE(fused.same());
    EXPECT_THAT(describeTotals(fused), testing::Contains(HasSubstr("whether the quantized ranges suit your data")));
}

TEST(OnnxConversions, QuantizedByChannelAreTheSameWhereNoLayerComesBefore) {
    OnnxGraph scaledInput;
    scaledInput.input("x", {"3", "2"}).constant("a", "", "3").constant("b", "", "0.25");
    scaledInput.node("Mul", "'x', 'a'", "p").node("Add", "'p', 'b'", "h");
    OnnxGraph transposedInput;
    transposedInput.input("x", {"2", "3"}).node("Transpose", "'x'", "h");
    for (const OnnxGraph& graph : {layerWith("Tanh"), scaledInput, transposedInput})
        EXPECT_THAT(linesOfQuantized(graph, "0.01, 0.013", "128, 120", "2"), IsEmpty());

    OnnxGraph otherScales = layerWith("Tanh");
    otherScales.constant("s", "2", "0.01, 0.013").constant("t", "2", "0.01, 0.02");
    otherScales.constant("z", "2", "128, 120", OnnxElement::UInt8);
    otherScales.node("QuantizeLinear", "'h', 's', 'z'", "q").node("DequantizeLinear", "'q', 't', 'z'", "y");
    EXPECT_THAT(linesOfGraphs(unquantized(layerWith("Tanh")), otherScales), ElementsAre(StartsWith("+")));
}

TEST(OnnxConversions, CompareQuantizedRangesToHalfAStepOfTheirOwnType) {
    const auto sixteenBits = [](std::string_view zero) {
        OnnxGraph graph = layerWith("Identity");
        graph.constant("s", "", "0.0002").constant("z", "", zero, OnnxElement::UInt16);
        return graph.node("QuantizeLinear", "'h', 's', 'z'", "q").node("DequantizeLinear", "'q', 's', 'z'", "y");
    };
    EXPECT_THAT(linesOfGraphs(sixteenBits("32768"), sixteenBits("32868")), isChangeOf("quantized range"));
}

TEST(OnnxConversions, WithCoarseQuantizationAreNotTheSame) {
    EXPECT_THAT(linesOfQuantized(layerWith("Sigmoid"), "10", "0"), isChangeOf("quantized range: [0, 1] → [0, 2550]"));
    EXPECT_THAT(linesOfQuantized(layerWith("Identity"), "0.05, 30", "128, 128", "2"), isUndecidedFor("unusual"));
    EXPECT_THAT(linesOfQuantized(layerWith("Softmax"), "0.25", "0"), isUndecidedFor("too coarse"));
    EXPECT_THAT(linesOfQuantized(layerWith("Relu"), "100", "0"), isUndecidedFor("unusual"));
    EXPECT_THAT(linesOfQuantized(layerWith("Identity"), "1000", "128"), isUndecidedFor("unusual"));

    // A detector's coordinates and scores share one scale.
    OnnxGraph detector;
    detector.input("boxes", {"4"}).input("logits", {"2"}).node("Sigmoid", "'logits'", "scores");
    detector.node("Concat", "'boxes', 'scores'", "h", "attribute { name: 'axis' i: 0 }");
    EXPECT_THAT(linesOfQuantized(detector, "2.5", "0"), isChangeOf("quantized range"));
}

TEST(OnnxConversions, WithAQuantizedRangeThatClipsAreNotTheSame) {
    EXPECT_THAT(linesOfQuantized(layerWith("Relu"), "0.1", "255"), isChangeOf("[0, inf] → [-25.5, 0]"));
    EXPECT_THAT(linesOfQuantized(layerWith("Sigmoid"), "0.001", "0"), isUndecidedFor("cuts off"));
    EXPECT_THAT(linesOfQuantized(layerWith("Tanh"), "0.004", "0"), isUndecidedFor("cuts off"));
    EXPECT_THAT(linesOfQuantized(layerWith("Identity"), "0.05", "0"), isUndecidedFor("cuts off"));
    EXPECT_THAT(linesOfQuantized(layerWith("Identity"), "1e-6", "128"), isUndecidedFor("unusual"));

    OnnxGraph relu6;
    relu6.input("x", {"4"}).constant("min", "", "0").constant("max", "", "6").node("Clip", "'x', 'min', 'max'", "h");
    EXPECT_THAT(linesOfQuantized(relu6, "0.002", "0"), isUndecidedFor("cuts off"));
    EXPECT_THAT(linesOfQuantized(relu6, "0.01", "0"), IsEmpty());
}

TEST(OnnxConversions, ThatNarrowIntegersAreTheSameOnlyIfTheValuesFit) {
    const auto linesOfNarrowed = [](const OnnxGraph& start, const OnnxGraph& rest) {
        const auto castingTo = [&](OnnxElement element) {
            return OnnxGraph(start).node("Cast", "'wide'", "n", castTo(element)).then(rest);
        };
        return linesOfGraphs(castingTo(OnnxElement::Int64), castingTo(OnnxElement::Int32));
    };
    const OnnxGraph given = OnnxGraph().input("wide", {"2"}, OnnxElement::Int64);
    const OnnxGraph asReal = OnnxGraph().node("Cast", "'n'", "y", castTo(OnnxElement::Float));
    EXPECT_THAT(linesOfNarrowed(given, asReal), isUndecidedFor("narrower type"));
    EXPECT_THAT(linesOfNarrowed(OnnxGraph().input("wide", {"2"}), asReal), isUndecidedFor("narrower type"));
    EXPECT_THAT(linesOfNarrowed(given, OnnxGraph().constant("t", "3", "4, 5, 6").node("Gather", "'t', 'n'", "y")),
                IsEmpty());

    const auto bytesTimes = [](std::string_view factor) {
        OnnxGraph graph;
        graph.input("x", {"2"}, OnnxElement::UInt8).constant("k", "", factor, OnnxElement::Int64);
        return graph.node("Cast", "'x'", "c", castTo(OnnxElement::Int64)).node("Mul", "'c', 'k'", "wide");
    };
    EXPECT_THAT(linesOfNarrowed(bytesTimes("65536"), asReal), IsEmpty());
    EXPECT_THAT(linesOfNarrowed(bytesTimes("16777216"), asReal), isUndecidedFor("narrower type"));

    OnnxGraph added;
    added.input("x", {"2"}).node("Cast", "'n'", "r", castTo(OnnxElement::Float)).node("Add", "'x', 'r'", "y");
    const auto stored = [](std::string_view numbers) {
        return OnnxGraph().constant("wide", "2", numbers, OnnxElement::Int64);
    };
    EXPECT_THAT(linesOfNarrowed(stored("7, -2147483648"), added), IsEmpty());
    EXPECT_THAT(linesOfNarrowed(stored("7, 4294967301"), added), isChangeOf("values"));
}

TEST(OnnxConversions, MustKeepTheAxesOfSize1OfTheirOutputs) {
    const auto mean = [](const std::vector<std::string>& sizes, int keepsAxes) {
        OnnxGraph graph;
        graph.input("x", sizes).constant("last", "1", "-1", OnnxElement::Int64);
        return graph.node("ReduceMean", "'x', 'last'", "y",
                          fmt::format("attribute {{ name: 'keepdims' i: {} }}", keepsAxes));
    };
    EXPECT_THAT(linesOfGraphs(mean({"3", "4"}, 1), mean({"3", "4"}, 0)), ElementsAre("~ y | shape: 3×1 → 3"));
    // One of them has no batch axis.
    EXPECT_THAT(linesOfGraphs(mean({"1", "3", "4"}, 0), mean({"3", "4"}, 0)), IsEmpty());
}

TEST(OnnxConversions, ThatFlattenIndicesAreTheSameOnlyIfNoneIsNegative) {
    const auto linesWithColumns = [](std::string_view function) {
        OnnxGraph pairs;
        pairs.input("x", {"3", "4"}).input("i", {"3", "2"}, OnnxElement::Int64).node(function, "'i'", "j");
        OnnxGraph flat = pairs;
        pairs.node("GatherElements", "'x', 'j'", "y", "attribute { name: 'axis' i: 1 }");
        flat.constant("all", "1", "12", OnnxElement::Int64).constant("rows", "3, 1", "0, 4, 8", OnnxElement::Int64);
        flat.node("Reshape", "'x', 'all'", "f").node("Add", "'rows', 'j'", "at").node("Gather", "'f', 'at'", "y");
        return linesOfGraphs(pairs, flat);
    };
    EXPECT_THAT(linesWithColumns("Identity"), isUndecidedFor("negative index"));
    EXPECT_THAT(linesWithColumns("Abs"), IsEmpty());
}

TEST(OnnxConversions, WhoseLargeConstantsCancelAreUndecided) {
    const auto twice = [](std::string_view sizes, std::string_view added, std::string_view taken) {
        OnnxGraph graph;
        graph.input("x", {"3", "2"}).constant("a", sizes, added).constant("b", sizes, taken);
        return graph.node("Add", "'x', 'a'", "p").node("Sub", "'p', 'b'", "y");
    };
    EXPECT_THAT(linesOfGraphs(twice("", "1000000.5", "1e6"), twice("", "0", "0")), isUndecidedFor("cancel"));
    EXPECT_THAT(linesOfGraphs(twice("", "1000010", "1e6"), twice("", "10.25", "0")), isUndecidedFor("cancel"));
    // This rounds to whole numbers.
    EXPECT_THAT(linesOfGraphs(twice("", "12582912", "12582912"), twice("", "0", "0")), isUndecidedFor("cancel"));
    EXPECT_THAT(linesOfGraphs(twice("2", "1000001, 1000002", "1e6, 1e6"), twice("2", "1, 2.25", "0, 0")),
                isUndecidedFor("cancel"));
    EXPECT_THAT(linesOfGraphs(twice("2", "1000001, 1000002", "1e6, 1e6"), twice("2", "1, 2", "0, 0")), IsEmpty());
    EXPECT_THAT(linesOfGraphs(twice("", "10.3", "10.1"), twice("", "0.2", "0")), IsEmpty());

    const auto scaledBy = [](std::string_view added, std::string_view taken) {
        OnnxGraph graph;
        graph.input("x", {"3", "2"}).constant("a", "", added).constant("b", "", taken);
        return graph.node("Sub", "'a', 'b'", "k").node("Mul", "'x', 'k'", "y");
    };
    EXPECT_THAT(linesOfGraphs(scaledBy("1000001.5", "1e6"), scaledBy("1", "0")), isUndecidedFor("cancel"));
}

} // namespace
} // namespace netlens::test
