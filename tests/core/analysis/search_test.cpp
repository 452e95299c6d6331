#include "core/analysis/search/index.h"
#include "tests/support/layered_model.h"

#include <gmock/gmock.h>

#include <random>

namespace netlens::search {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

class Search : public testing::Test {
protected:
    /// Here a pattern matches the texts that end in what it has before "$".
    std::vector<std::string> found(std::string_view query) {
        const PatternCompiler compile = [this](std::string_view pattern) {
            patterns.emplace_back(pattern);
            return [end = std::string(pattern.substr(0, pattern.find('$')))](auto text) { return text.ends_with(end); };
        };
        const Model& model = *hierarchy->model;
        std::vector<std::string> names;
        for (const auto& [id, weight] : find(index, parseQuery(query, compile), progress)) {
            const Element& element = hierarchy->elements[id];
            names.emplace_back(weight != kNone          ? model.values[weight].name
                               : element.node != kNone  ? model.nodes[element.node].name
                               : element.scope != kNone ? model.scopes[element.scope].path
                                                        : element.name);
        }
        return names;
    }

    Progress progress;
    std::shared_ptr<const Hierarchy> hierarchy = buildHierarchy(test::layeredModel(180).finish(), 0, {}, progress);
    Index index = buildIndex(*hierarchy, progress);
    std::vector<std::string> patterns;
};

TEST_F(Search, AGroupComesBeforeWhatIsInIt) {
    EXPECT_THAT(found("layers.17 attn"), ElementsAre("model.layers.17.self_attn", "linear_17",
                                                     "model.layers.17.self_attn.q_proj.weight", "softmax_17"));
    EXPECT_THAT(found("op:attention 17"), ElementsAre("model.layers.17.self_attn"));
}

TEST_F(Search, NumbersMatchWholeAndCaseIsIgnored) {
    EXPECT_THAT(found("RELU_17"), ElementsAre("relu_17"));
    EXPECT_THAT(found("shape:6"), IsEmpty());
}

TEST_F(Search, AnExactNameComesFirst) {
    EXPECT_EQ(found("x").front(), "x");
}

TEST_F(Search, FiltersKeepToTheirField) {
    EXPECT_THAT(found("op:linear dtype:int8"), SizeIs(90));
    EXPECT_THAT(found("OP: linear dtype:int8 module:layers.3"), ElementsAre("linear_3"));
    EXPECT_THAT(found("op:linear -dtype:int8 module:layers.3"), IsEmpty());
    EXPECT_THAT(found("op:mlp"), IsEmpty());
    EXPECT_THAT(found("dtype:loat32"), IsEmpty());
    EXPECT_THAT(found("backend:npu name:_5"), ElementsAre("softmax_5"));
    EXPECT_THAT(found("op:aten::conv2d"), SizeIs(180));
}

TEST_F(Search, ShapesAndAttributesAreFoundHoweverTheyAreSpelled) {
    for (const char* query : {"shape:4x8", "shape:4×8", "shape:[4, 8]", "[4,8]", "4,8"})
        EXPECT_THAT(found(query), SizeIs(2 * 180)) << query;
    EXPECT_THAT(found("int8[4,8]"), SizeIs(2 * 90));
    EXPECT_THAT(found("stride=[7, 2]"), ElementsAre("conv_7"));
    EXPECT_THAT(found("attr:stride"), SizeIs(180));
}

TEST_F(Search, SlashesAndMetacharactersMakeAPatternAndQuotesDoNot) {
    EXPECT_THAT(found("u_9$ op:/elu/"), ElementsAre("relu_9"));
    EXPECT_THAT(found("\"u_9$\""), IsEmpty());
    EXPECT_THAT(patterns, ElementsAre("u_9$", "elu"));
}

TEST_F(Search, WhatIsHalfTypedCountsAsFarAsItGoes) {
    EXPECT_THAT(found("  "), IsEmpty());
    EXPECT_THAT(found("relu_3 op:"), ElementsAre("relu_3"));
    EXPECT_THAT(found("\"relu_3"), ElementsAre("relu_3"));
}

TEST_F(Search, AFurtherTermOnlyTakesHitsAway) {
    const std::vector<std::string> pieces{"op:", "-op:", "shape:", "1", "e", ".", ",", "/", "x", "×", "$", "\xC3", "["};
    std::mt19937 random(1);
    for (int round = 0; round < 100; ++round) {
        std::string query = "mlp ";
        for (int count = 0; count < 3; ++count) query += pieces[random() % pieces.size()];
        for (const std::string& name : found(query))
            ASSERT_THAT(name, testing::ContainsRegex("mlp|conv|relu")) << query;
    }
}

TEST_F(Search, CanBeCancelled) {
    progress.cancel();
    EXPECT_THROW(found("relu"), Cancelled);
}

} // namespace
} // namespace netlens::search
