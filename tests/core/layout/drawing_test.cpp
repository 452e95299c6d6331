#include "core/layout/edges.h"
#include "core/layout/overview.h"
#include "tests/support/diagrams.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace netlens {
namespace {

using test::GraphMaker;

ValueId addChain(GraphMaker& maker, ValueId value, int length, std::string_view scope, std::int64_t weights = 0) {
    for (int index = 0; index < length; ++index) {
        const std::string op = fmt::format("op{}", maker.builder().model().nodes.size());
        std::vector<ValueId> inputs{value};
        if (weights > 0) inputs.push_back(maker.weight(op + ".weight", weights));
        value = maker.node(op, inputs, scope);
    }
    return value;
}

/// An encoder that hands the result of each of its levels to a decoder.
std::shared_ptr<const Model> uNet(int levels) {
    GraphMaker maker;
    std::vector<ValueId> skips{maker.input()};
    for (int level = 0; level < levels; ++level)
        skips.push_back(addChain(maker, skips.back(), 4, fmt::format("encoder.{}", level), 10 << level));
    ValueId value = skips.back();
    for (int level = levels - 1; level > 0; --level) {
        const std::string scope = fmt::format("decoder.{}", level);
        value = addChain(maker, maker.node("cat", {value, skips[level]}, scope), 3, scope, 10 << level);
    }
    maker.output(maker.node("head", {value}));
    return maker.finish();
}

ElementId groupNamed(const Hierarchy& hierarchy, std::string_view name) {
    return std::ranges::find(hierarchy.elements, name, &Element::name) - hierarchy.elements.begin();
}

struct Lines : DiagramVisitor {
    std::vector<Segment> segments;
    void segment(const Segment& each) override { segments.push_back(each); }

    explicit Lines(const Diagram& diagram) { walkDiagram(diagram, *this); }

    [[nodiscard]] int crossings() const {
        int count = 0;
        for (const Segment& one : segments) {
            count += std::ranges::count_if(segments, [&](const Segment& other) {
                return one.to.y == other.to.y && one.from.x < other.from.x && one.to.x > other.to.x;
            });
        }
        return count;
    }
};

bool fitsOneScreen(const Diagram& diagram) {
    return diagram.root().width <= kOverviewWidth && diagram.root().height <= kOverviewHeight;
}

} // namespace

TEST(Drawing, SkipsCrossFramesWithoutCrossingEachOther) {
    const auto diagram = test::diagramFor(test::requestFor(uNet(6)));
    EXPECT_EQ(Lines(*diagram).crossings(), 0);
    std::set<int> middles;
    for (const ElementId box : diagram->hierarchy->elementOfNode)
        middles.insert(diagram->boxOf(box).x + diagram->boxOf(box).width / 2);
    EXPECT_EQ(middles.size(), 1);
}

TEST(Drawing, AGroupTakesItsValuesInTheOrderInWhichTheyArrive) {
    GraphMaker maker;
    std::vector<ValueId> levels{maker.input()};
    for (int level = 0; level < 4; ++level) levels.push_back(addChain(maker, levels.back(), 2, "body"));
    std::vector<ValueId> heads;
    for (const int level : {2, 4, 1, 3}) heads.push_back(addChain(maker, levels[level], 2, "head"));
    maker.output(maker.node("cat", heads, "head"));
    EXPECT_EQ(Lines(*test::diagramFor(test::requestFor(maker.finish()))).crossings(), 0);
}

TEST(Drawing, SmallNeighboursSitBesideATallGroup) {
    GraphMaker maker;
    const ValueId input = maker.input();
    const ValueId tall = addChain(maker, input, 12, "tall");
    maker.output(maker.node("join", {tall, addChain(maker, input, 8, "")}));
    const auto diagram = test::diagramFor(test::requestFor(maker.finish()));
    const Box frame = diagram->boxOf(groupNamed(*diagram->hierarchy, "tall"));
    for (NodeId node = 12; node < 20; ++node) {
        const Box box = diagram->boxOf(diagram->hierarchy->elementOfNode[node]);
        EXPECT_TRUE(box.y >= frame.y && box.bottom() <= frame.bottom()) << node;
    }
}

TEST(Drawing, ASourceSitsJustAboveItsConsumer) {
    GraphMaker maker;
    const ValueId source = maker.node("identity", {maker.weight("bias", 4)});
    const ValueId value = addChain(maker, addChain(maker, maker.input(), 6, "first"), 6, "second");
    maker.output(maker.node("add", {value, source}, "second"));
    const auto diagram = test::diagramFor(test::requestFor(maker.finish()));
    const std::vector<ElementId>& boxes = diagram->hierarchy->elementOfNode;
    EXPECT_LT(diagram->boxOf(boxes.back()).y - diagram->boxOf(boxes.front()).bottom(), 60);
}

TEST(Drawing, ValuesBetweenTheSameTwoBoxesAreOneLine) {
    LayoutRequest request = test::requestFor(uNet(5));
    const Hierarchy& hierarchy = *request.hierarchy;
    const ElementId encoder = groupNamed(hierarchy, "encoder");
    request.folds = foldsFor(hierarchy, 0);
    request.previous = test::diagramFor(request);
    const auto labelsBelowEncoder = [&](const Diagram& diagram) {
        std::vector<std::string> labels;
        for (const Segment& segment : Lines(diagram).segments) {
            if (hierarchy.contains(encoder, hierarchy.nets[segment.net].source) && segment.target != kNone)
                labels.push_back(lineLabel(hierarchy, diagram.bundles, segment.net));
        }
        std::ranges::sort(labels);
        return labels;
    };
    EXPECT_EQ(labelsBelowEncoder(*request.previous), std::vector<std::string>{"5 tensors"});
    EXPECT_EQ(std::ranges::count(traceEdges(*request.previous), encoder, &Edge::from), 5);

    // The deepest block reads two of them, and each other block one. Every line has its own label.
    request.folds[groupNamed(hierarchy, "decoder")] = true;
    const auto opened = test::diagramFor(request);
    const std::vector<std::string> labels = labelsBelowEncoder(*opened);
    EXPECT_EQ(labels.size(), 4);
    EXPECT_EQ(std::ranges::count(labels, "2 tensors"), 1);
}

TEST(Drawing, EachOfABoxsLinesHasItsOwnLabelIfTheyDiffer) {
    GraphMaker maker;
    const ValueId first = maker.node("sin", {maker.input()}, "source");
    const ValueId second = maker.node("cos", {first}, "source");
    const ValueId third = maker.node("tan", {second}, "source");
    maker.output(maker.node("late", {maker.node("early", {third}), first, second}));
    LayoutRequest request = test::requestFor(maker.finish());
    request.folds = foldsFor(*request.hierarchy, 0);
    const auto diagram = test::diagramFor(request);
    for (const ValueId value : {first, third}) {
        EXPECT_EQ(std::ranges::count_if(Lines(*diagram).segments,
                                        [&](const Segment& segment) {
                                            return segment.labelled &&
                                                   segment.net == request.hierarchy->netOfValue[value];
                                        }),
                  1);
    }
}

TEST(Overview, FitsOneScreenWithOrWithoutGroupsInTheFile) {
    for (const int length : {5, 40, 3000}) {
        GraphMaker maker;
        maker.output(addChain(maker, maker.input(), length, "", 8));
        const auto diagram = test::overviewOf(maker.finish());
        EXPECT_TRUE(fitsOneScreen(*diagram)) << length;
        EXPECT_GE(diagram->root().children.size(), 7) << length;
        EXPECT_EQ(diagram->hierarchy->hasSections, length > 5);
    }
    EXPECT_TRUE(fitsOneScreen(*test::overviewOf(uNet(7))));
}

TEST(Overview, TheCorpusIsShownWhole) {
    const auto corpus = test::corpusPath("made");
    if (!corpus) GTEST_SKIP();
    for (const auto& folder : {*corpus, *test::corpusPath("public")}) {
        for (const std::string& path : test::corpusModelsIn(folder)) {
            const auto diagram = test::overviewOf(test::loadFile(path));
            if (diagram->hierarchy->nets.empty()) continue;
            // The canvas of a window on a screen of 1366 by 768, at the least zoom at which it shows a model whole.
            EXPECT_LE(diagram->root().width, 630 / 0.45) << path;
            EXPECT_LE(diagram->root().height, 570 / 0.45) << path;
        }
    }
}

TEST(Overview, GivesItsRoomToParametersAndFlops) {
    GraphMaker maker;
    ValueId value = maker.input();
    for (const char* scope : {"light", "heavy", "busy"})
        value = addChain(maker, value, 7, scope, scope == std::string_view("heavy") ? 100 : 20);
    maker.output(value);
    const auto model = maker.finish();
    const auto openGroup = [&](const std::vector<std::uint64_t>& flops) {
        const auto diagram = test::overviewOf(model, flops);
        EXPECT_EQ(std::ranges::count(diagram->folds, true), 2);
        const auto open = std::find(diagram->folds.begin() + 1, diagram->folds.end(), true);
        return std::string(diagram->hierarchy->elements.at(open - diagram->folds.begin()).name);
    };
    EXPECT_EQ(openGroup({}), "heavy");
    std::vector<std::uint64_t> flops(model->nodes.size());
    flops.back() = 1000;
    EXPECT_EQ(openGroup(flops), "busy");
}

TEST(Overview, OpensTheFirstBlockOfARepeat) {
    const auto diagram = test::overviewOf(test::residualModel(40, true));
    const Hierarchy& hierarchy = *diagram->hierarchy;
    EXPECT_TRUE(fitsOneScreen(*diagram));
    EXPECT_EQ(diagram->visible(hierarchy.elementOfNode[1]), hierarchy.elementOfNode[1]);
    EXPECT_EQ(elementTitle(hierarchy, diagram->visible(hierarchy.elementOfNode[100])), "1–39  ×39");
}

} // namespace netlens
