#include "core/layout/unit_text.h"
#include "core/layout/walk.h"
#include "tests/support/program.h"
#include "tests/ui/window/window_fixture.h"
#include "ui/compare/compare_view.h"

#include <QApplication>
#include <QLabel>

#include <nlohmann/json.hpp>

namespace netlens::ui {
namespace {

class SimpleView : public Window {
protected:
    void SetUp() override {
        start(Preferences());
        openData(kCnn);
    }

    [[nodiscard]] ElementId boxOfNode(std::string_view name) const {
        const auto& nodes = hierarchy().model->nodes;
        const auto node = std::ranges::find_if(nodes, [&](const Node& each) { return each.name == name; });
        return hierarchy().elementOfNode.at(node - nodes.begin());
    }
    [[nodiscard]] bool isVisible(std::string_view node) const {
        return view().diagram()->visible(boxOfNode(node)) == boxOfNode(node);
    }
};

TEST_F(SimpleView, IsWhatTheWindowOpensInAndSaysHowMuchItMerges) {
    ASSERT_NE(shown<QLabel>("boxCount"), nullptr);
    const Element& root = hierarchy().elements[Hierarchy::kRoot];
    EXPECT_EQ(shown<QLabel>("boxCount")->text().toStdString(),
              fmt::format("{} boxes for {} stored nodes", root.boxCount, hierarchy().model->nodes.size()));
    choose("unfoldAll");
    EXPECT_FALSE(isVisible("batch_norm"));
    press(Qt::CTRL | Qt::Key_B);
    EXPECT_TRUE(isVisible("batch_norm"));
    EXPECT_EQ(shown<QLabel>("boxCount"), nullptr);
}

TEST_F(SimpleView, KeepsThePlaceAndTheSelectionWhenItIsSwitched) {
    document().select({hierarchy().unitAround(boxOfNode("conv2d"))});
    const auto place = [&] { return view().toView(view().rectOf(boxOfNode("conv2d")).center()); };
    const QPointF before = place();
    press(Qt::CTRL | Qt::Key_B);
    EXPECT_EQ(document().selectedElement(), boxOfNode("conv2d"));
    EXPECT_LT((place() - before).manhattanLength(), 8);
    press(Qt::CTRL | Qt::Key_B);
    EXPECT_LT((place() - before).manhattanLength(), 8);
}

TEST_F(SimpleView, OpensABoxInPlaceAndToShowWhatIsSearchedFor) {
    const ElementId unit = hierarchy().unitAround(boxOfNode("conv2d"));
    click(view().rectOf(unit).topLeft() + QPointF(12, 12));
    EXPECT_TRUE(isVisible("batch_norm"));
    choose("unfoldAll");
    ASSERT_FALSE(isVisible("batch_norm"));
    press(Qt::CTRL | Qt::Key_F);
    QTest::keyClicks(QApplication::focusWidget(), QStringLiteral("op:batch_norm"));
    press(Qt::Key_Return);
    EXPECT_TRUE(eventually([this] { return isVisible("batch_norm"); }));
}

TEST_F(SimpleView, AClickOnAMarkShowsItsStoredNode) {
    struct MarkFinder : DiagramVisitor {
        const Diagram* diagram = nullptr;
        std::optional<Segment> found;
        void segment(const Segment& each) override {
            if (markedValue(*diagram->hierarchy, each.net, each.target) != kNone) found = each;
        }
    } finder;
    finder.diagram = view().diagram().get();
    walkDiagram(*finder.diagram, finder);
    const Segment marked = finder.found.value_or(Segment());
    ASSERT_NE(marked.target, kNone);
    ASSERT_FALSE(isVisible("flatten"));
    document().reveal(marked.target);
    click(markRect(*finder.diagram, marked).center());
    EXPECT_TRUE(isVisible("flatten"));
    EXPECT_EQ(document().selectedElement(), boxOfNode("flatten"));
}

TEST_F(SimpleView, BothSidesOfAComparisonSwitchAndOpenABoxTogether) {
    window->compareFiles({test::dataPath(kCnn)}, {test::dataPath("export/cnn_torch2.8.pt2")});
    settle();
    const auto other = [this] { return shown<CompareView>()->view(1)->diagram(); };
    const auto openUnits = [&] {
        const Folds closed = foldsFor(*other()->hierarchy, kExpandAll);
        return std::ranges::count(other()->folds, true) - std::ranges::count(closed, true);
    };
    ASSERT_TRUE(eventually([&] { return other()->hierarchy->lifting != nullptr; }));
    EXPECT_EQ(openUnits(), 0);
    document().setOpen(hierarchy().unitAround(boxOfNode("conv2d")), true);
    EXPECT_TRUE(eventually([&] { return openUnits() == 1; }));
    press(Qt::CTRL | Qt::Key_B);
    EXPECT_TRUE(eventually([&] { return other()->hierarchy->lifting == nullptr; }));
}

TEST(SimpleViewExport, AccountsForEachStoredNodeOnceInEitherView) {
    const test::TemporaryFolder folder;
    const std::string file = test::dataPath("executorch/et060_transformer_kv_cache.pte");
    std::multiset<std::string> stored;
    const auto model = test::loadFile(file);
    for (const NodeId node : model->graphs[mainGraphOf(*model)].nodes) stored.emplace(model->nodes[node].name);
    for (const std::string option : {"--view=simple", "--view=stored", "--scale=1"}) {
        ASSERT_EQ(test::runNetlens({"export", file, "-o", folder.path("a.json"), option}).status, 0);
        const auto json = nlohmann::json::parse(test::readFile(folder.path("a.json")));
        auto names = json["hidden"].get<std::multiset<std::string>>();
        int attentions = 0;
        for (const auto& box : json["nodes"]) {
            names.merge(box["nodes"].get<std::multiset<std::string>>());
            attentions += box["kind"] == "attention" ? 1 : 0;
        }
        EXPECT_EQ(names, stored) << option;
        EXPECT_EQ(attentions > 0, option == "--view=simple");
        EXPECT_EQ(json["hidden"].empty(), option != "--view=simple");
    }
    EXPECT_EQ(test::runNetlens({"export", file, "-o", folder.path("a.json"), "--view=plain"}).status, 2);
}

} // namespace
} // namespace netlens::ui
