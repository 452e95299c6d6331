#include "core/layout/card.h"
#include "core/layout/folds.h"
#include "core/layout/follow.h"
#include "core/layout/hierarchy/repeats.h"
#include "tests/support/graphs.h"
#include "tests/support/queries.h"
#include "tests/support/simple_view.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace netlens {
namespace {

using test::GraphMaker;

std::shared_ptr<const Hierarchy> hierarchyOf(std::shared_ptr<const Model> model, NodeFilter filter = {}) {
    Progress progress;
    return buildHierarchy(std::move(model), 0, std::move(filter), progress);
}

/// "x block(relu_0 relu_1) relu_1", as far as `folds` opens it.
std::string outlineOf(const Hierarchy& hierarchy, const Folds& folds, ElementId group = Hierarchy::kRoot) {
    std::string text;
    for (const ElementId child : hierarchy.children(group)) {
        text += (text.empty() ? "" : " ") + elementTitle(hierarchy, child);
        if (folds[child]) text += "(" + outlineOf(hierarchy, folds, child) + ")";
    }
    return text;
}

std::string outlineOf(const Hierarchy& hierarchy) {
    return outlineOf(hierarchy, foldsFor(hierarchy, kExpandAll));
}

const Net& netOf(const Hierarchy& hierarchy, std::string_view value) {
    return hierarchy.nets.at(hierarchy.netOfValue[test::valueNamed(*hierarchy.model, value)]);
}

std::size_t tagCount(const Net& net) {
    return std::ranges::count_if(net.uses, &Net::Use::tag);
}

/// Each letter is a sibling, and equal letters are alike. The fewest values are live before a 'c'.
std::vector<RepeatRun> repeatsIn(std::string_view letters) {
    std::vector<Sibling> siblings;
    for (const char letter : letters)
        siblings.push_back({static_cast<std::uint64_t>(letter), 1, letter == 'c' ? 1U : 2U});
    return findRepeats(siblings);
}

} // namespace

TEST(Hierarchy, AGroupWithOneChildIsThatChild) {
    GraphMaker maker;
    const ValueId first = maker.node("linear", {maker.input()}, "net.stem.conv");
    maker.output(maker.node("relu", {maker.node("relu", {first}, "net.body.inner")}, "net.body.inner"));
    EXPECT_EQ(outlineOf(*hierarchyOf(maker.finish())), "x stem.conv body.inner(relu_1 relu_2) relu_2");
}

TEST(Hierarchy, AModuleCalledTwiceIsTwoGroups) {
    GraphMaker maker;
    ValueId value = maker.input();
    for (const char* scope : {"shared", "shared", "other", "shared", "shared"})
        value = maker.node("relu", {value}, scope);
    EXPECT_EQ(outlineOf(*hierarchyOf(maker.finish())), "x shared(relu_0 relu_1) other shared(relu_3 relu_4)");
}

TEST(Hierarchy, StaysInAScopeWhileItCanAndAdoptsUnscopedNodes) {
    GraphMaker maker;
    const ValueId input = maker.input();
    const ValueId left = maker.node("sin", {input}, "a");
    const ValueId right = maker.node("cos", {input}, "b");
    maker.node("sin", {left}, "a");
    maker.node("cos", {maker.node("cast", {right})}, "b");
    EXPECT_EQ(outlineOf(*hierarchyOf(maker.finish())), "x a(sin_0 sin_2) b(cos_1 cast_3 cos_4)");
}

TEST(Hierarchy, SortsNodesThatAreOutOfOrderAndTagsABackEdge) {
    GraphMaker maker;
    const ValueId last = maker.node("last", {});
    const ValueId first = maker.node("first", {maker.input()});
    maker.builder().node(0).inputs[0].values = {first};
    const ValueId ring = maker.node("ring", {last});
    maker.builder().node(2).inputs[0].values.push_back(maker.node("back", {ring}));
    const auto hierarchy = hierarchyOf(maker.finish());
    EXPECT_EQ(outlineOf(*hierarchy), "x first_1 last_0 ring_2 back_3");
    EXPECT_EQ(tagCount(netOf(*hierarchy, "back_3")), 1);
    EXPECT_EQ(tagCount(netOf(*hierarchy, "ring_2")), 0);
}

TEST(Hierarchy, WiresAWrapperThroughAndAnOwnerToItsBranches) {
    for (const Node::Kind kind : {Node::Kind::Wrapper, Node::Kind::Operator}) {
        GraphMaker maker;
        ModelBuilder& builder = maker.builder();
        const ValueId input = maker.input();
        const GraphId body = builder.addGraph("body");
        maker.use(body);
        const ValueId inner = maker.input("inner");
        builder.value(inner).boundTo = input;
        const ValueId result = maker.node("cos", {maker.node("sin", {inner})});
        maker.output(result);
        maker.use(0);
        const ValueId outer = maker.node("call", {input});
        builder.node(maker.lastNode()).kind = kind;
        builder.node(maker.lastNode()).subgraphs = {body};
        if (kind == Node::Kind::Wrapper) builder.value(outer).boundTo = result;
        maker.output(outer);

        const auto hierarchy = hierarchyOf(maker.finish());
        const bool wrapper = kind == Node::Kind::Wrapper;
        EXPECT_EQ(outlineOf(*hierarchy),
                  wrapper ? "x call(sin_0 cos_1) call_2" : "x call(body(sin_0 cos_1) call_2) call_2");
        ASSERT_EQ(netOf(*hierarchy, "x").uses.size(), 1);
        EXPECT_EQ(netOf(*hierarchy, "x").uses[0].target, hierarchy->elementOfNode[0]);
        EXPECT_EQ(hierarchy->elements[netOf(*hierarchy, "cos_1").uses.at(0).target].kind,
                  wrapper ? Element::Kind::Output : Element::Kind::Node);
    }
}

TEST(Hierarchy, FindsRepeatsWithAndWithoutScopes) {
    const auto scoped = hierarchyOf(test::residualModel(40, true));
    EXPECT_EQ(outlineOf(*scoped, overviewFolds(*scoped)), "x mask embedding_0 layers  ×40 softmax_201 softmax_201");
    const auto flat = hierarchyOf(test::residualModel(40, false));
    EXPECT_EQ(outlineOf(*flat, overviewFolds(*flat)), "x mask embedding_0 blocks  ×40 softmax_201 softmax_201");
    EXPECT_EQ(flat->elements[Hierarchy::kRoot].weights.parameters, 100 + 40 * 30);
}

TEST(Hierarchy, BlocksBeginWhereFewestValuesAreLive) {
    EXPECT_EQ(repeatsIn("xabcdabcdabcdabcdabcdabcdabcy"), (std::vector<RepeatRun>{{3, 4, 6}}));
    EXPECT_EQ(repeatsIn("cabcabcabcab-defgdefgdefg"), (std::vector<RepeatRun>{{0, 3, 4}, {13, 4, 3}}));
    EXPECT_TRUE(repeatsIn("abcdefghijklmnopqrstuvwxyz").empty());
    EXPECT_TRUE(repeatsIn(std::string(40, 'a') + "b").empty());
}

TEST(Hierarchy, AValueUsedAllOverIsATagAndAResidualIsALine) {
    for (const bool scoped : {true, false}) {
        const auto hierarchy = hierarchyOf(test::residualModel(40, scoped));
        EXPECT_EQ(tagCount(netOf(*hierarchy, "mask")), 40);
        EXPECT_EQ(tagCount(netOf(*hierarchy, "add_5")), 0);
    }
}

TEST(Hierarchy, OnlyTheLongestOfManySkipsAreTags) {
    GraphMaker maker;
    std::vector<ValueId> skips{maker.input()};
    for (int index = 0; index < 30; ++index) skips.push_back(maker.node(fmt::format("down{}", index), {skips.back()}));
    ValueId value = skips.back();
    for (int index = 29; index >= 0; --index) value = maker.node(fmt::format("up{}", index), {value, skips[index]});
    const auto hierarchy = hierarchyOf(maker.finish());
    EXPECT_EQ(tagCount(netOf(*hierarchy, "down0_0")), 1);
    EXPECT_EQ(tagCount(netOf(*hierarchy, "down20_20")), 0);
}

TEST(Hierarchy, CarriesFoldsOverToTheSimpleView) {
    GraphMaker maker;
    ValueId value = maker.input();
    for (const char* scope : {"a", "b"}) {
        maker.node("assert", {value}, scope);
        value = maker.node(scope, {maker.node("sin", {value}, scope)}, scope);
    }
    const auto model = maker.finish();
    const auto whole = hierarchyOf(model);
    Folds folds = foldsFor(*whole, 0);
    folds[whole->children(Hierarchy::kRoot).back()] = true;
    const auto filtered = test::simpleView(model);
    EXPECT_EQ(outlineOf(*filtered, restoreFolds(saveFolds(*whole, folds), *filtered)), "x a b(sin b)");
}

TEST(Hierarchy, TracesAncestorsAndDescendantsOnly) {
    GraphMaker maker;
    const ValueId stem = maker.node("stem", {maker.input()});
    const ValueId left = maker.node("left", {stem});
    maker.node("tail", {maker.node("join", {left, maker.node("right", {stem})})});
    const auto hierarchy = hierarchyOf(maker.finish());
    const Trace trace = traceFrom(*hierarchy, hierarchy->elementOfNode[1]);
    for (NodeId node = 0; node < 5; ++node) EXPECT_EQ(trace.elements[hierarchy->elementOfNode[node]], node != 2);
    EXPECT_EQ(neighbourhoodOf(*hierarchy, hierarchy->elementOfNode[1], 1), (std::vector<NodeId>{0, 1, 3}));
}

TEST(Hierarchy, ReadsAnExpansion) {
    EXPECT_EQ(parseExpansion("all"), kExpandAll);
    EXPECT_EQ(parseExpansion("none"), 0);
    EXPECT_EQ(parseExpansion("3"), 3);
    for (const char* wrong : {"", "-1", "2x", "99999999999"}) EXPECT_FALSE(parseExpansion(wrong));
}

} // namespace netlens
