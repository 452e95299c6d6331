#include "tests/support/graphs.h"
#include "tests/support/queries.h"
#include "tests/ui/common/desktop.h"
#include "tests/ui/common/waiting.h"
#include "ui/canvas/graph_view.h"
#include "ui/canvas/minimap.h"

#include <QApplication>
#include <QTest>
#include <QWheelEvent>

#include <gtest/gtest.h>

namespace netlens::ui {
namespace {

class Canvas : public testing::Test {
protected:
    void SetUp() override {
        Progress progress;
        view.resize(900, 700);
        document.setDiagram(
            arrange({.model = test::residualModel(20, true), .graph = 0, .expansion = kExpandAll}, progress));
        view.show();
        ASSERT_TRUE(QTest::qWaitForWindowExposed(&view));
    }

    void settle() {
        ASSERT_TRUE(eventually([&] { return !document.layoutTask().running(); }));
    }
    [[nodiscard]] const Hierarchy& hierarchy() const { return *view.diagram()->hierarchy; }
    [[nodiscard]] ElementId box(NodeId node) const { return hierarchy().elementOfNode[node]; }
    [[nodiscard]] ElementId groupOf(NodeId node) const { return hierarchy().elements[box(node)].parent; }
    [[nodiscard]] ValueId value(std::string_view name) const { return test::valueNamed(*hierarchy().model, name); }
    [[nodiscard]] QPoint at(ElementId element, QPointF offset = {}) const {
        return view.toView(view.rectOf(element).topLeft() + offset).toPoint();
    }
    void click(QPoint point) { QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, point); }

    void wheel(QPoint point, int angle, Qt::KeyboardModifiers modifiers) {
        QWheelEvent event(point, view.mapToGlobal(point), {}, {0, angle}, {}, modifiers, Qt::NoScrollPhase, false);
        QApplication::sendEvent(view.viewport(), &event);
    }

    static constexpr QPointF kOnHeader{30, 10};
    static constexpr QPointF kOnFirstRow{30, Card::kHeaderHeight + 10};
    Document document;
    GraphView view{document};
};

TEST_F(Canvas, StartsAtTheInputsAtFullSize) {
    EXPECT_EQ(view.zoom(), 1);
    EXPECT_TRUE(view.visibleArea().contains(view.rectOf(1)));
    const QRgb header = test::colourAt(*view.viewport(), at(box(2), {12, 3}));
    EXPECT_EQ(header, view.paintOptions().theme->colourOf(Category::Layer));
}

TEST_F(Canvas, AClickSelectsANodeAWeightAnEdgeOrNothing) {
    click(at(box(0), kOnHeader));
    EXPECT_EQ(document.selection(), Selection{box(0)});
    click(at(box(0), kOnFirstRow));
    EXPECT_EQ(document.selection(), (Selection{box(0), value("table")}));
    click(view.toView(view.rectOf(box(0)).center() + QPointF(0, view.rectOf(box(0)).height() / 2 + 8)).toPoint());
    EXPECT_EQ(document.selection(), (Selection{kNone, value("embedding_0")}));
    click({3, 3});
    EXPECT_TRUE(document.selection().empty());
}

TEST_F(Canvas, TooltipsSayThatEdgesAreGuessed) {
    const auto model = std::make_shared<Model>(*hierarchy().model);
    model->nodes.edit()[3].edgesGuessed = true;
    Progress progress;
    const auto diagram = arrange({.model = model, .graph = 0, .expansion = kExpandAll}, progress);
    const auto saysGuessed = [&](NodeId node, double down) {
        const QRectF rect = pictureRect(*diagram, diagram->boxOf(box(node)));
        return describeHit(*diagram, hitAt(*diagram, {rect.center().x(), rect.top() + down}, {rect}))
            .contains(u"guessed", Qt::CaseInsensitive);
    };
    // The line that enters, the box, and the tag of the mask.
    for (const double down : {-3.0, kOnHeader.y(), kOnFirstRow.y()}) {
        EXPECT_TRUE(saysGuessed(3, down)) << down;
        EXPECT_FALSE(saysGuessed(8, down)) << down;
    }
}

TEST_F(Canvas, AGroupFoldsInPlace) {
    const ElementId layer = groupOf(5 * 7);
    document.reveal(layer);
    const QPoint corner = at(layer);
    for (const bool open : {false, true}) {
        click(at(layer, {12, 12}));
        settle();
        EXPECT_EQ(view.diagram()->folds[layer], open);
        EXPECT_EQ(at(layer), corner);
    }
    QTest::mouseDClick(view.viewport(), Qt::LeftButton, {}, at(layer, {40, 12}));
    settle();
    EXPECT_FALSE(view.diagram()->folds[layer]);
}

TEST_F(Canvas, AHeadingStaysInViewWithItsTriangle) {
    document.setDiagramStyle({.direction = Direction::LeftToRight});
    settle();
    const ElementId layer = groupOf(5 * 7);
    const auto titleWithCornerAt = [&](int x) {
        view.hold(view.rectOf(layer).topLeft(), {static_cast<double>(x), 300}, 1);
        return view.viewport()->grab({Card::kPadding, 305, 70, 15}).toImage();
    };
    const QImage atCorner = titleWithCornerAt(0);
    EXPECT_EQ(titleWithCornerAt(-200), atCorner);
    click({12, 312});
    settle();
    EXPECT_FALSE(view.diagram()->folds[layer]);
}

TEST_F(Canvas, ATagLeadsToItsSource) {
    const ElementId masked = box(5 * 15 + 3);
    document.goTo({masked});
    click(at(masked, kOnFirstRow));
    EXPECT_EQ(document.selection().value, value("mask"));
    EXPECT_TRUE(view.visibleArea().contains(view.rectOf(document.selectedElement())));
}

TEST_F(Canvas, ZoomsAboutThePointerAndPans) {
    const QPoint pointer(500, 200);
    const QPointF under = view.toScene(pointer);
    wheel(pointer, 360, Qt::ControlModifier);
    EXPECT_GT(view.zoom(), 1.5);
    EXPECT_LT((view.toView(under) - pointer).manhattanLength(), 1.5);
    wheel(pointer, -120, {});
    QTest::mousePress(view.viewport(), Qt::LeftButton, {}, pointer);
    QTest::mouseMove(view.viewport(), pointer + QPoint(40, 30));
    QTest::mouseRelease(view.viewport(), Qt::LeftButton, {}, pointer + QPoint(40, 30));
    EXPECT_LT((view.toView(under) - pointer - QPoint(40, 30 - 120)).manhattanLength(), 1.5);
    EXPECT_TRUE(document.selection().empty());
    view.fit();
    EXPECT_TRUE(view.visibleArea().contains(view.content()));
}

TEST_F(Canvas, APinchZooms) {
    QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, {100, 100}, {}, {},
                              0.5, {});
    QApplication::sendEvent(view.viewport(), &pinch);
    EXPECT_DOUBLE_EQ(view.zoom(), 1.5);
}

TEST_F(Canvas, HoverLightsANodesEdges) {
    test::movePointer(*view.viewport(), at(box(0), kOnHeader));
    EXPECT_EQ(view.paintOptions().highlightedNets,
              (std::vector{hierarchy().netOfValue[value("x")], hierarchy().netOfValue[value("embedding_0")]}));
}

TEST_F(Canvas, HoverFollowsWhatScrollsUnderThePointer) {
    const QPoint pointer = at(box(0), kOnHeader);
    test::movePointer(*view.viewport(), pointer);
    ASSERT_EQ(view.paintOptions().hovered, box(0));
    view.hold(view.rectOf(box(7)).topLeft() + kOnHeader, pointer, 1);
    EXPECT_EQ(view.paintOptions().hovered, box(7));
}

TEST_F(Canvas, TheOverviewShowsAllAndUnfoldingRemovesItsSections) {
    test::GraphMaker maker;
    ValueId last = maker.input();
    for (int index = 0; index < 80; ++index) last = maker.node(fmt::format("op{}", index), {last});
    maker.output(last);
    Progress progress;
    document.setDiagram(arrange({.model = maker.finish(), .graph = 0, .expansion = kExpandAll}, progress));
    document.expand(std::nullopt);
    settle();
    EXPECT_TRUE(hierarchy().hasSections);
    EXPECT_TRUE(view.visibleArea().contains(view.rectOf(Hierarchy::kRoot)));
    EXPECT_GT(view.zoom(), 0.7);
    document.expand(kExpandAll);
    settle();
    EXPECT_EQ(view.diagram()->root().children.size(), 82);
}

TEST_F(Canvas, ALineOfSeveralValuesOpensUnderThePointer) {
    test::GraphMaker maker;
    std::vector<ValueId> values{maker.node("sin", {maker.input()}, "source")};
    for (const char* op : {"cos", "tan"}) values.push_back(maker.node(op, {values.back()}, "source"));
    maker.output(maker.node("cat", values));
    Progress progress;
    document.setDiagram(arrange({.model = maker.finish(), .graph = 0, .expansion = 0}, progress));
    const QRectF source = view.rectOf(groupOf(0));
    const QPointF onLine(source.center().x(), source.bottom() + 6);
    EXPECT_TRUE(describeHit(*view.diagram(), hitAt(*view.diagram(), onLine, {source})).startsWith(u"3 tensors"));

    const auto colourAbovePointer = [&] {
        return test::colourAt(*view.viewport(), view.toView(onLine + QPointF(14, -42)));
    };
    const QRgb card = view.paintOptions().theme->card;
    EXPECT_NE(colourAbovePointer(), card);
    const QPointF pointer = view.toView(onLine);
    test::movePointer(*view.viewport(), pointer);
    EXPECT_EQ(colourAbovePointer(), card);
}

TEST_F(Canvas, KeysWalkAndFold) {
    for (int step = 0; step < 3; ++step) QTest::keyClick(&view, Qt::Key_Down);
    EXPECT_EQ(document.selection().element, box(1));
    EXPECT_TRUE(view.accessibleDescription().contains(u"norm_1"));
    QTest::keyClick(&view, Qt::Key_Backspace);
    QTest::keyClick(&view, Qt::Key_Return);
    settle();
    EXPECT_FALSE(view.diagram()->folds[groupOf(1)]);
    QTest::keyClick(&view, Qt::Key_Up);
    EXPECT_EQ(document.selection().element, box(0));
}

TEST_F(Canvas, GoingToANodeOpensTheGroupsAroundIt) {
    document.expand(0);
    settle();
    document.goTo({box(5 * 17 + 2)});
    settle();
    EXPECT_EQ(view.diagram()->visible(box(5 * 17 + 2)), box(5 * 17 + 2));
    EXPECT_FALSE(view.diagram()->folds[groupOf(5 * 16)]);
    EXPECT_TRUE(view.visibleArea().contains(view.rectOf(box(5 * 17 + 2))));
}

TEST_F(Canvas, ChangesOfStyleAndFilterKeepThePlaceAndTheFolds) {
    document.setOpen(groupOf(5), false);
    settle();
    const Folds folds = view.diagram()->folds;
    constexpr NodeId kNode = 5 * 12 + 1;
    document.goTo({box(kNode)});
    const QPointF before = view.toView(view.rectOf(box(kNode)).center());
    document.setDiagramStyle({.showNames = true, .direction = Direction::LeftToRight});
    settle();
    EXPECT_LT((view.toView(view.rectOf(box(kNode)).center()) - before).manhattanLength(), 1.5);

    document.setFilter({.only = neighbourhoodOf(hierarchy(), box(kNode), 1)});
    settle();
    EXPECT_EQ(hierarchy().elements[Hierarchy::kRoot].nodeCount, 3);
    EXPECT_EQ(document.selection().element, box(kNode));
    document.setFilter({});
    settle();
    EXPECT_EQ(view.diagram()->folds, folds);
}

TEST_F(Canvas, TheMinimapMovesTheView) {
    Minimap map;
    map.setView(&view);
    map.resize(200, 200);
    const double before = view.visibleArea().y();
    QTest::mouseClick(&map, Qt::LeftButton, {}, {100, 190});
    EXPECT_GT(view.visibleArea().y(), before + 1000);
}

} // namespace
} // namespace netlens::ui
