#include "core/layout/edges.h"
#include "core/layout/follow.h"
#include "core/layout/graphviz/pool.h"
#include "tests/support/diagrams.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <filesystem>
#include <random>
#include <set>
#include <thread>

namespace netlens {
namespace {

using test::diagramFor;
using test::requestFor;

struct Parts : DiagramVisitor {
    std::vector<Frame::Child> boxes;
    std::vector<Frame::Child> frames;
    void box(ElementId element, const Box& box) override { boxes.push_back({element, box}); }
    void frame(ElementId element, const Box& box) override { frames.push_back({element, box}); }
};

Parts partsIn(const Diagram& diagram, const Box& area) {
    Parts parts;
    walkDiagram(diagram, area, parts);
    return parts;
}

bool encloses(const Box& outer, const Box& inner) {
    return inner.x >= outer.x && inner.y >= outer.y && inner.right() <= outer.right() &&
           inner.bottom() <= outer.bottom();
}

void expectNoOverlap(const Diagram& diagram) {
    for (const auto& frame : diagram.frames) {
        if (frame == nullptr) continue;
        const std::vector<Frame::Child>& children = frame->children;
        for (auto child = children.begin(); child != children.end(); ++child) {
            ASSERT_TRUE(encloses({0, 0, frame->width, frame->height}, child->box));
            for (auto other = child + 1; other != children.end() && other->box.y < child->box.bottom(); ++other) {
                ASSERT_FALSE(child->box.overlaps(other->box));
            }
        }
    }
}

/// A line starts on its source, ends on its target, never runs upwards, and meets no box. It meets only the frames
/// around its own two ends.
void expectClearLine(const Diagram& diagram, const Edge& edge) {
    const Box from = diagram.boxOf(edge.from);
    const Box to = diagram.boxOf(edge.to);
    ASSERT_EQ(edge.points.front().y, from.bottom());
    ASSERT_TRUE(edge.points.front().x > from.x && edge.points.front().x < from.right());
    ASSERT_EQ(edge.points.back().y, to.y);
    ASSERT_TRUE(edge.points.back().x > to.x && edge.points.back().x < to.right());
    for (std::size_t index = 1; index < edge.points.size(); ++index) {
        const RealPoint a = edge.points[index - 1];
        const RealPoint b = edge.points[index];
        ASSERT_LE(a.y, b.y);
        const Box reach{static_cast<int>(std::min(a.x, b.x)), static_cast<int>(a.y),
                        static_cast<int>(std::abs(a.x - b.x)) + 1,
                        static_cast<int>(std::ceil(b.y)) - static_cast<int>(a.y)};
        const Parts met = partsIn(diagram, reach);
        ASSERT_TRUE(met.boxes.empty());
        for (const Frame::Child& frame : met.frames) {
            ASSERT_TRUE(diagram.hierarchy->contains(frame.element, edge.from) ||
                        diagram.hierarchy->contains(frame.element, edge.to));
        }
    }
}

/// No boxes overlap, every use of a value has its edge, and every line is clear.
void expectSound(const Diagram& diagram) {
    expectNoOverlap(diagram);
    std::set<std::pair<NetId, ElementId>> missing;
    const std::vector<Net>& nets = diagram.hierarchy->nets;
    for (NetId net = 0; net < nets.size(); ++net) {
        for (const Net::Use& use : nets[net].uses) {
            if (diagram.visible(use.target) != diagram.visible(nets[net].source))
                missing.emplace(net, diagram.visible(use.target));
        }
    }
    for (const Edge& edge : traceEdges(diagram)) {
        missing.erase({edge.net, edge.to});
        if (edge.points.empty()) continue;
        ASSERT_NO_FATAL_FAILURE(expectClearLine(diagram, edge));
    }
    EXPECT_TRUE(missing.empty());
}

std::size_t segmentCount(const Diagram& diagram) {
    std::size_t count = 0;
    for (const auto& frame : diagram.frames) count += frame != nullptr ? frame->segments.size() : 0;
    return count;
}

/// A graph of the kind "chain", "parallel", "fan" or "skips". No two nodes are alike, so nothing folds into repeats.
std::shared_ptr<const Model> awkwardModel(std::string_view kind, int size) {
    test::GraphMaker maker;
    std::vector<ValueId> values{maker.input()};
    for (int index = 0; index < size; ++index) {
        std::vector<ValueId> inputs{kind == "parallel" ? values.front() : values.back()};
        if (kind == "fan") inputs.push_back(values.front());
        if (kind == "skips") inputs.push_back(values[index / 2]);
        values.push_back(maker.node(fmt::format("op{}", index), inputs));
    }
    maker.output(maker.node("cat", kind == "parallel" ? values : std::vector{values.back()}));
    return maker.finish();
}

} // namespace

TEST(Diagram, RandomGraphsAreSoundHoweverTheyAreFolded) {
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        SCOPED_TRACE(seed);
        LayoutRequest request = requestFor(test::randomModel(seed, 5 + 4 * seed));
        request.style = {.showNames = seed % 4 == 0,
                         .showShapes = seed % 7 != 0,
                         .direction = seed % 2 == 0 ? Direction::TopDown : Direction::LeftToRight};
        request.previous = diagramFor(request);
        ASSERT_NO_FATAL_FAILURE(expectSound(*request.previous));
        std::mt19937 random(seed);
        for (ElementId id = 1; id < request.folds.size(); ++id)
            request.folds[id] = request.folds[id] && random() % 4 != 0;
        request.previous = diagramFor(request);
        ASSERT_NO_FATAL_FAILURE(expectSound(*request.previous));
        // Opening groups may part bundles far from them.
        for (ElementId id = 1; id < request.folds.size(); id += 2)
            request.folds[id] = request.hierarchy->elements[id].isGroup();
        ASSERT_NO_FATAL_FAILURE(expectSound(*diagramFor(request)));
        if (seed % 4 != 0) continue;
        ASSERT_NO_FATAL_FAILURE(expectSound(*test::overviewOf(request.hierarchy->model)));
    }
}

TEST(Diagram, TheCorpusIsSound) {
    const auto corpus = test::corpusPath("made");
    if (!corpus) GTEST_SKIP();
    for (const std::string& path : test::corpusModelsIn(*corpus)) {
        SCOPED_TRACE(path);
        const auto model = test::loadFile(path);
        for (const GraphId graph : model->roots)
            ASSERT_NO_FATAL_FAILURE(expectSound(*diagramFor(requestFor(model, graph))));
    }
}

TEST(Diagram, AwkwardGraphsAreSoundAndTheirGeometryIsLinear) {
    for (const char* kind : {"chain", "parallel", "fan", "skips"}) {
        SCOPED_TRACE(kind);
        expectSound(*diagramFor(requestFor(awkwardModel(kind, 300))));
        EXPECT_LT(segmentCount(*diagramFor(requestFor(awkwardModel(kind, 3000)))), 3000 * 20);
    }
}

TEST(Diagram, StaysSoundWhenTooLargeForThoroughOrdering) {
    expectSound(*diagramFor(requestFor(test::randomModel(1, 4000))));
}

TEST(Diagram, GraphvizKeepsTheGapsAndFollowsTheStrongerPull) {
    const auto distances = [](const Piece& piece) {
        const Message xs = GraphvizPool::shared().place({encodePiece(piece)}, Progress()).front();
        return std::pair(xs.at(1) - xs.at(0), xs.at(2) - xs.at(1));
    };
    const std::vector<Piece::Gap> gaps{{0, 1, 10}, {1, 2, 20}};
    EXPECT_EQ(distances({3, gaps, {{0, 2, 50, 3}, {0, 1, 0, 1}}}), std::pair(10, 40));
    EXPECT_EQ(distances({3, gaps, {{2, 0, -50, 3}, {1, 2, 0, 1}}}), std::pair(30, 20));
    EXPECT_EQ(distances({3, gaps, {{0, 2, 50, 1}, {0, 1, 0, 2}, {1, 2, 0, 2}}}), std::pair(10, 20));
}

TEST(Diagram, TheMainPathRunsStraightDown) {
    for (const bool scoped : {true, false}) {
        const auto diagram = diagramFor(requestFor(test::residualModel(30, scoped)));
        std::set<int> middles;
        for (const ElementId element : diagram->hierarchy->elementOfNode)
            middles.insert(diagram->boxOf(element).x + diagram->boxOf(element).width / 2);
        EXPECT_LE(*middles.rbegin() - *middles.begin(), 2);
    }
}

TEST(Diagram, FoldingLaysOutOnlyTheAncestors) {
    LayoutRequest request = requestFor(test::residualModel(5, true));
    request.previous = diagramFor(request);
    const Hierarchy& hierarchy = *request.hierarchy;
    const ElementId mlp = hierarchy.elements[hierarchy.elementOfNode[3]].parent;
    request.folds[mlp] = false;
    const auto folded = diagramFor(request);
    for (ElementId id = 0; id < hierarchy.elements.size(); ++id) {
        EXPECT_EQ(folded->frames[id] != request.previous->frames[id], hierarchy.contains(id, mlp)) << id;
    }
}

TEST(Diagram, ArrowKeysFollowEdgesAndRows) {
    const auto diagram = diagramFor(requestFor(awkwardModel("parallel", 2)));
    const std::vector<ElementId>& boxes = diagram->hierarchy->elementOfNode;
    EXPECT_EQ(stepFrom(*diagram, boxes[0], Step::Forward), boxes[2]);
    EXPECT_EQ(stepFrom(*diagram, boxes[0], Step::Back), 1);
    const bool firstIsLeft = diagram->boxOf(boxes[0]).x < diagram->boxOf(boxes[1]).x;
    EXPECT_EQ(stepFrom(*diagram, boxes[0], firstIsLeft ? Step::After : Step::Before), boxes[1]);
    EXPECT_EQ(stepFrom(*diagram, boxes[0], firstIsLeft ? Step::Before : Step::After), kNone);
}

TEST(Diagram, SurvivesALayoutProgramThatIsAlwaysKilled) {
    const test::TemporaryFolder folder;
    const std::string program = folder.writeScript("layout", "#!/bin/sh\nkill -9 $$\n");
    GraphvizPool pool(program);
    expectSound(*diagramFor(requestFor(test::randomModel(4, 40)), pool));
}

TEST(Diagram, NamesALayoutProgramThatIsMissing) {
    GraphvizPool pool("/nonexistent/netlens-layout");
    EXPECT_THROW(diagramFor(requestFor(test::residualModel(2, true)), pool), Error);
}

TEST(Diagram, CancellingEndsALayoutProgramThatHangs) {
    const test::TemporaryFolder folder;
    const std::string program =
        folder.writeScript("layout", "#!/bin/sh\necho $$ >\"$0.new\"\nmv \"$0.new\" \"$0.pid\"\nexec sleep 600\n");
    GraphvizPool pool(program);
    Progress progress;
    const std::jthread canceller([&] {
        while (!std::filesystem::exists(program + ".pid")) std::this_thread::yield();
        progress.cancel();
    });
    EXPECT_THROW(static_cast<void>(pool.place({encodePiece({1})}, progress)), Cancelled);
    EXPECT_NE(::kill(std::stoi(test::readFile(program + ".pid")), 0), 0);
}

} // namespace netlens
