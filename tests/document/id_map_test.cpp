#include "tests/support/chain_format.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"
#include "ui/document/id_map.h"

#include <gtest/gtest.h>

namespace netlens::ui {
namespace {

std::shared_ptr<const Model> chainOf(const char* words) {
    const test::TemporaryFolder folder;
    Progress progress;
    return test::chainFormats().load(folder.write("a.chain", words), progress);
}

TEST(IdMap, PairsByNameAndRepeatedNamesInOrder) {
    const auto from = chainOf("chain a b a gone");
    const auto to = chainOf("chain new b a a");
    const IdMap ids = IdMap::byName(*from, *to);
    EXPECT_EQ((std::vector{ids.node(0), ids.node(1), ids.node(2), ids.node(3), ids.node(kNone)}),
              (std::vector<NodeId>{2, 1, 3, kNone, kNone}));
    EXPECT_EQ(to->tensors[ids.tensor(0)].name, "a.weight");
    EXPECT_EQ(ids.value(from->nodes[2].outputs[0].values[0]), to->nodes[3].outputs[0].values[0]);
    EXPECT_EQ(IdMap().node(1), kNone);
    EXPECT_EQ(IdMap::identity().node(1), 1U);
}

TEST(IdMap, PairsNodesAndValuesOnlyWithinTheirGraph) {
    const auto from = chainOf("chain a b chain a b");
    const auto to = chainOf("chain b chain a b");
    const IdMap ids = IdMap::byName(*from, *to);
    EXPECT_EQ(ids.node(0), kNone);
    EXPECT_EQ(ids.node(2), 1U);
    EXPECT_EQ(ids.value(from->graphs[1].inputs[0]), to->graphs[1].inputs[0]);
    EXPECT_EQ(IdMap::byName(*from, *chainOf("chain a b")).graph(1), kNone);
}

TEST(IdMap, FindsEveryElementAgainEvenIfNodesHaveNoNames) {
    Progress progress;
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        const auto model = std::make_shared<Model>(*test::randomModel(seed, 50));
        for (Node& node : model->nodes.edit()) node.name = {};
        const auto whole = buildHierarchy(model, 0, {}, progress);
        const IdMap again =
            IdMap::byName(*model, *model).withHierarchies(whole, buildHierarchy(model, 0, {}, progress));
        for (ElementId id = 0; id < whole->elements.size(); ++id) ASSERT_EQ(again.element(id), id) << seed;

        const NodeId last = model->graphs[0].nodes.back();
        const auto part = buildHierarchy(model, 0, {.only = {last}}, progress);
        const IdMap narrowed = IdMap::identity().withHierarchies(whole, part);
        EXPECT_EQ(narrowed.element(whole->elementOfNode[last]), part->elementOfNode[last]) << seed;
        EXPECT_EQ(narrowed.element(whole->elementOfNode[model->graphs[0].nodes.front()]), kNone) << seed;
    }
}

} // namespace
} // namespace netlens::ui
