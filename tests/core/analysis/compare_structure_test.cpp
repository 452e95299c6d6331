#include "core/analysis/compare/wording.h"
#include "tests/support/comparing.h"
#include "tests/support/files.h"
#include "tests/support/queries.h"
#include "tests/support/stack.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

namespace netlens::compare {
namespace {

using test::compared;
using test::Stack;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> linesOf(std::shared_ptr<const Model> a, std::shared_ptr<const Model> b) {
    const Comparison comparison = compared(std::move(a), std::move(b));
    std::vector<std::string> lines;
    for (const Difference& each : comparison.differences) {
        lines.push_back(fmt::format("{} {} {} | {}", markOf(each.kind), describeSubject(each),
                                    describePlace(comparison, each), describeDetails(comparison, each)));
    }
    return lines;
}

/// What an edit is expected to give: the kind, the id of the first step, how many steps, and the aspects.
std::string finding(Difference::Kind kind, int id, std::size_t count, const std::vector<Change::Aspect>& aspects = {}) {
    std::string text = fmt::format("{}{} x{}", markOf(kind), id, count);
    for (const Change::Aspect aspect : aspects) text += fmt::format(" {}", static_cast<int>(aspect));
    return text;
}

std::vector<std::string> findingsOf(const Comparison& comparison) {
    std::vector<std::string> found;
    for (const Difference& each : comparison.differences) {
        const Model& model = *comparison.models[each.side()];
        std::vector<Change::Aspect> aspects;
        for (const Change& change : each.items.front().changes) aspects.push_back(change.aspect);
        int id = each.subject == Difference::Subject::Weight ? -1 : INT_MAX;
        for (const Difference::Item& item : each.items) {
            if (each.subject == Difference::Subject::Nodes)
                id = std::min(id, test::stepIdOf(model.nodes[item.ids[each.side()]]));
        }
        found.push_back(finding(each.kind, id, each.items.size(), aspects));
    }
    return found;
}

/// Makes a random edit in a layer, and returns the finding that it should give. Call it from the last layer to the
/// first, because an edit may move the steps after it.
std::string editAtRandom(Stack& stack, std::size_t layer, std::mt19937& random) {
    using enum Difference::Kind;
    using Aspect = Change::Aspect;
    const std::size_t position = Stack::at(layer, random() % (Stack::kLayerSize - 1));
    const std::size_t start = Stack::at(layer, 0);
    const int firstId = stack.steps[start].id;
    Stack::Step& step = stack.steps[position];
    switch (random() % 11) {
    case 0: step.op = "gelu"; return finding(Changed, step.id, 1, {Aspect::Operator});
    case 1: step.dim = 1; return finding(Changed, step.id, 1, {Aspect::Attribute});
    case 2: step.width = 8; return finding(Changed, step.id, 1, {Aspect::Shape});
    case 3: step.dtype = "float16"; return finding(Changed, step.id, 1, {Aspect::DType});
    case 4: stack.steps[start + 8].inputs[0] = firstId; return finding(Changed, firstId + 8, 1, {Aspect::Input});
    case 5:
        std::ranges::reverse(stack.steps[start + 3].inputs);
        return finding(Changed, firstId + 3, 1, {Aspect::Input, Aspect::Input});
    case 6: stack.insertAfter(position, random() % 2 == 0 ? "clone" : "matmul"); break;
    case 7: stack.remove(start + 5); return finding(Removed, firstId + 5, 1);
    case 8: stack.insertLayer(start); return finding(Added, stack.steps[start].id, Stack::kLayerSize);
    case 9: stack.remove(start, Stack::kLayerSize); return finding(Removed, firstId, Stack::kLayerSize);
    default: stack.steps[start + 6].weight += 0.5F; return finding(Changed, -1, 1, {Aspect::Values});
    }
    return finding(Added, stack.lastId, 1);
}

TEST(CompareStructure, RandomEditsAreEachFoundAndNothingElseIs) {
    for (unsigned seed = 0; seed < 150; ++seed) {
        std::mt19937 random(seed);
        // A layer removed near an inserted one would be reported as changed weights, so the edits lie far apart.
        constexpr int kApart = 14;
        const int edits = 1 + static_cast<int>(random() % 5);
        const Stack original(edits * kApart);
        Stack edited = original;
        std::vector<std::string> expected;
        for (int edit = edits; edit-- > 0;)
            expected.push_back(editAtRandom(edited, edit * kApart + random() % 2, random));
        EXPECT_THAT(findingsOf(compared(original.build(), edited.build())),
                    testing::UnorderedElementsAreArray(expected))
            << "seed " << seed;
    }
}

TEST(CompareStructure, AnInsertedLayerIsOneDifferenceAmongHundredsOfItsLike) {
    const Stack original(400);
    Stack edited = original;
    edited.insertLayer(Stack::at(123, 0));
    EXPECT_THAT(linesOf(original.build(), edited.build()),
                ElementsAre("+ 9 nodes norm_123 … (layers.123) | norm, linear, linear, matmul, …"));
    const Comparison reverse = compared(edited.build(), original.build());
    ASSERT_EQ(reverse.differences.size(), 1);
    EXPECT_EQ(reverse.differences.front().weights.size(), 4);
    EXPECT_EQ(reverse.identicalWeights, 1600);
}

TEST(CompareStructure, WithoutWeightsAnInsertedLayerIsStillCutOutWhole) {
    std::array stacks{Stack(50), Stack(51)};
    for (Stack& stack : stacks) {
        for (Stack::Step& step : stack.steps) step.weight = 0;
    }
    EXPECT_THAT(linesOf(stacks[kA].build(), stacks[kB].build()),
                ElementsAre(testing::MatchesRegex("\\+ 9 nodes norm_.* \\(layers.[0-9]+\\) .*")));
}

TEST(CompareStructure, TheOrderOfNodesInTheFileDoesNotCount) {
    const Stack original(30);
    for (unsigned seed = 0; seed < 10; ++seed) {
        Stack shuffled = original;
        shuffled.steps[Stack::at(seed, 5)].dim = 3;
        const int changed = shuffled.steps[Stack::at(seed, 5)].id;
        std::shuffle(shuffled.steps.begin() + 1, shuffled.steps.end(), std::mt19937(seed));
        EXPECT_THAT(findingsOf(compared(original.build(), shuffled.build())),
                    ElementsAre(finding(Difference::Kind::Changed, changed, 1, {Change::Aspect::Attribute})));
    }
}

TEST(CompareStructure, SwappedWeightsAreNotTakenForMovedNodes) {
    const Stack original(2);
    Stack edited = original;
    std::swap(edited.steps[Stack::at(0, 6)].weight, edited.steps[Stack::at(1, 6)].weight);
    EXPECT_THAT(linesOf(original.build(), edited.build()),
                ElementsAre("~ Weight layers.0.part3.weight | values", "~ Weight layers.1.part3.weight | values"));
}

TEST(CompareStructure, ASizeThatChangesThroughoutIsOneDifferenceAndHidesNoOther) {
    const Stack original(200);
    Stack edited = original;
    edited.insertAfter(Stack::at(70, 7), "dropout");
    for (Stack::Step& step : edited.steps) step.width = 6;
    EXPECT_THAT(linesOf(original.build(), edited.build()),
                ElementsAre("~ Output add_399 | shape: 4 → 6", "~ 1801 nodes mask_0 … | shape: 4 → 6",
                            "+ Node dropout_0 (layers.70) | dropout"));
}

TEST(CompareStructure, NodesInsertedEverywhereLeaveTheOthersPaired) {
    const Stack original(60);
    Stack edited = original;
    for (std::size_t position = edited.steps.size(); position-- > 0;) edited.insertAfter(position, "quantize");
    const Tally nodes = tallyNodes(compared(original.build(), edited.build()));
    EXPECT_EQ(nodes.added, original.steps.size());
    EXPECT_EQ(nodes.same, original.steps.size());
}

TEST(CompareStructure, FindsAChangeInsideASubgraph) {
    const auto original = test::loadData("onnx/if_in_loop.onnx");
    auto edited = std::make_shared<Model>(*original);
    edited->nodes.edit()[edited->graphs[test::firstNodeWithOp(*original, "If").subgraphs[1]].nodes.front()]
        .attributes.push_back({"extra", true});
    EXPECT_THAT(linesOf(original, edited), ElementsAre(HasSubstr("| extra: – → True")));
}

TEST(CompareStructure, SwappedBranchesDiffer) {
    const auto original = test::loadData("executorch/et141_cond.pte");
    auto edited = std::make_shared<Model>(*original);
    for (Node& node : edited->nodes.edit()) std::ranges::reverse(node.subgraphs);
    EXPECT_THAT(linesOf(original, edited), testing::Not(IsEmpty()));
}

TEST(CompareStructure, MethodsArePairedByName) {
    const auto original = test::loadData("executorch/et110_multi_method.pte");
    auto edited = std::make_shared<Model>(*original);
    std::ranges::reverse(edited->roots);
    EXPECT_THAT(linesOf(original, edited), IsEmpty());
    const std::string name(edited->graphs[edited->roots.front()].name);
    edited->graphs[edited->roots.front()].name = "other";
    EXPECT_THAT(linesOf(original, edited),
                testing::IsSupersetOf({"− Graph " + name + " | ", std::string("+ Graph other | ")}));
}

TEST(CompareStructure, ReportsTheSignature) {
    const auto original = Stack(2).build();
    auto edited = std::make_shared<Model>(*original);
    Signature& signature = edited->graphs.front().signature;
    signature.inputs.front().name = "image";
    signature.inputs.push_back({.kind = "constant_input", .name = "scale", .constant = 2.0});
    signature.outputs.front().value = test::valueNamed(*original, "relu_1");
    EXPECT_THAT(linesOf(original, edited), ElementsAre("~ Input image | name: x → image", "+ Input scale | ",
                                                       "~ Output add_3 | input: add_3 → relu_1"));
}

TEST(CompareStructure, OtherNumbersForSymbolsAreNoDifference) {
    const auto withSymbols = [](Str first, Str second) {
        auto model = std::make_shared<Model>(*Stack(1).build());
        model->types.front().shape = Shape{{.symbol = first}, {.symbol = second}};
        return model;
    };
    EXPECT_THAT(linesOf(withSymbols("s0", "2*s0"), withSymbols("s77", "2*s77")), IsEmpty());
    EXPECT_THAT(linesOf(withSymbols("s0", "2*s0"), withSymbols("s0", "2*s1")), testing::Not(IsEmpty()));
}

/// Compares two copies of a model of one layer, after `edit(model, isSecond)` has changed each.
template <typename Edit>
Comparison comparedAfter(Edit edit) {
    const auto copy = [&](bool isSecond) {
        auto model = std::make_shared<Model>(*Stack(1).build());
        edit(*model, isSecond);
        return model;
    };
    return compared(copy(false), copy(true));
}

TEST(CompareStructure, NumbersInTypesCountUnlessTheyAreSerial) {
    const auto areSame = [](Str a, Str b) {
        return comparedAfter([&](Model& model, bool second) { model.types.front() = {.other = second ? b : a}; })
            .same();
    };
    EXPECT_TRUE(areSame("mangle_3.List<float32[s0]>", "mangle_12.List<float32[s77]>"));
    EXPECT_FALSE(areSame("sequence<float32[3]>", "sequence<float16[3]>"));
    EXPECT_FALSE(areSame("sequence<float32[3]>", "sequence<float32[4]>"));
}

TEST(CompareStructure, LiteralsAndTheQuantizationOfResultsCountAndOtherPropertiesDoNot) {
    const auto differences = [](std::string_view name, const auto& change) {
        const auto edit = [&](Model& model, bool second) {
            change(model.values[test::valueNamed(model, name)], second ? 0.5F : 0.25F);
        };
        return comparedAfter(edit).differences.size();
    };
    const auto scale = [](Value& value, float number) { value.setFacts({.scaling = {{.scale = number}}}); };
    const auto literal = [](Value& value, float number) { value.setFacts({.literal = Datum(number)}); };
    // A property is not compared, even if it has the name of one of the `ValueFacts`.
    const auto property = [](Value& value, float number) { value.properties = {{"Scale", number}}; };
    EXPECT_EQ(differences("relu_0", scale), 1);
    EXPECT_GT(differences("x", literal), 0);
    EXPECT_EQ(differences("relu_0", property), 0);
}

TEST(CompareStructure, LongTextsAreComparedToTheirEnds) {
    const auto text = [](Model& model, bool second) {
        return model.strings->intern(std::string(190, 'a') + "\u202e" + std::string(300, 'a') + (second ? "b" : "c"));
    };
    const auto inSignature = [&](Model& model, bool second) {
        model.graphs.front().signature.inputs.push_back({.kind = "constant_input", .constant = text(model, second)});
    };
    const auto inNode = [&](Model& model, bool second) {
        model.nodes.edit().front().attributes.push_back({"text", text(model, second)});
    };
    EXPECT_EQ(comparedAfter(inSignature).differences.size(), 1);
    EXPECT_EQ(comparedAfter(inNode).differences.size(), 1);
}

TEST(CompareStructure, WhatWasNotReadLeavesTheQuestionOpen) {
    EXPECT_TRUE(comparedAfter([](Model&, bool) {}).same());
    EXPECT_FALSE(comparedAfter([](Model& model, bool second) { model.partial = second; }).same());
    EXPECT_TRUE(comparedAfter([](Model& model, bool) { model.warnings.resize(1); }).same());
    const Comparison comparison = comparedAfter([](Model& model, bool) {
        model.nodes.edit().front().attributes.push_back({"code", DatumList{ByteCount{100}}});
    });
    EXPECT_THAT(describeTotals(comparison), ElementsAre(HasSubstr("may differ"), HasSubstr("Nodes"),
                                                        HasSubstr("Weights"), HasSubstr("in full: 1.")));
}

TEST(CompareStructure, EveryFileEqualsItself) {
    std::size_t opened = 0;
    test::forEachModel([&](const std::string& path, const std::shared_ptr<const Model>& model) {
        ++opened;
        const Comparison comparison = compared(model, test::loadFile(path));
        EXPECT_THAT(comparison.differences, IsEmpty()) << path;
        // Only what is not in the file at all may leave the question open.
        EXPECT_TRUE(comparison.same() || model->partial || comparison.unreadWeights > 0) << path;
    });
    EXPECT_GT(opened, 50);
}

} // namespace
} // namespace netlens::compare
