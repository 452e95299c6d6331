#include "core/layout/edges.h"
#include "core/layout/graphviz/pool.h"
#include "tests/support/graphs.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace netlens {
namespace {

std::shared_ptr<const Diagram> withGuesses(std::uint32_t seed, Expansion expansion) {
    const auto model = std::make_shared<Model>(*test::randomModel(seed, 60));
    for (NodeId node = 0; node < model->nodes.size(); node += 3) model->nodes.edit()[node].edgesGuessed = true;
    Progress progress;
    const auto hierarchy = buildHierarchy(model, 0, {}, progress);
    const auto measure = [](std::string_view text, TextRole) { return 6.0F * static_cast<float>(text.size()); };
    return layOut({hierarchy, foldsFor(*hierarchy, expansion), {}, measure}, GraphvizPool::shared(), progress);
}

bool isCertainByTheModel(const Hierarchy& hierarchy, const Edge& edge) {
    const Net& net = hierarchy.nets[edge.net];
    const auto guesses = [&](ElementId element) {
        const NodeId node = hierarchy.elements[element].node;
        return net.value != kNone && node != kNone && hierarchy.model->nodes[node].edgesGuessed;
    };
    return std::ranges::any_of(net.uses, [&](const Net::Use& use) {
        return hierarchy.contains(edge.to, use.target) && use.tag == edge.points.empty() && !guesses(net.source) &&
               !guesses(use.target);
    });
}

TEST(Guesses, AnEdgeIsGuessedIfAllThatItStandsForIs) {
    std::array<int, 2> seen{};
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        const auto diagram = withGuesses(seed, seed % 3 == 0 ? 0 : kExpandAll);
        for (const Edge& edge : traceEdges(*diagram)) {
            ASSERT_NE(edge.guessed, isCertainByTheModel(*diagram->hierarchy, edge)) << seed;
            ++seen[edge.guessed ? 1 : 0];
        }
    }
    EXPECT_GT(std::ranges::min(seen), 100);
}

TEST(Guesses, ALineIsSolidExactlyAsFarAsItLeadsToACertainUse) {
    struct Collector : DiagramVisitor {
        std::vector<Segment> segments;
        void segment(const Segment& segment) override { segments.push_back(segment); }
    };
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        Collector all;
        walkDiagram(*withGuesses(seed, kExpandAll), all);
        for (const Segment& segment : all.segments) {
            if (segment.target != kNone) continue;
            const bool goesOnSolid = std::ranges::any_of(all.segments, [&](const Segment& next) {
                return next.net == segment.net && next.from.x == segment.to.x && next.from.y == segment.to.y &&
                       !next.guessed;
            });
            ASSERT_NE(segment.guessed, goesOnSolid) << seed;
        }
    }
}

} // namespace
} // namespace netlens
