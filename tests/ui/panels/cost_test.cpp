#include "tests/ui/panels/panel_fixture.h"
#include "ui/panels/cost/colour_chooser.h"
#include "ui/panels/cost/operator_table.h"
#include "ui/panels/cost_panel.h"
#include "ui/profile/profile_file.h"

#include <QComboBox>

#include <cmath>

namespace netlens::ui {
namespace {

class Costs : public PanelFixture {
protected:
    Costs() { show(document, test::layeredModel(4).finish(), kExpandAll); }

    /// Waits for an overlay on the document's present hierarchy that passes the test.
    template <typename Test>
    static bool comesToColour(const Document& target, Test test) {
        return eventually([&] {
            const auto& overlay = target.overlay();
            return overlay != nullptr && overlay->hierarchy == target.hierarchy() && test(*overlay);
        });
    }
    static bool comesToBadge(const Document& target, std::string_view name, std::string_view badge) {
        return comesToColour(target, [&](const Overlay& overlay) {
            const auto found = overlay.badges.find(test::elementNamed(*overlay.hierarchy, name));
            return found != overlay.badges.end() && found->second == badge;
        });
    }
    struct Matched : ProfileMatch {
        std::vector<double> numbers; ///< by element
    };
    Matched match(std::string_view content) {
        Progress progress;
        const ProfileMatch found = readProfile(folder.write("profile", content), nullptr, progress)
                                       ->match(*hierarchy().model, hierarchy().graph, {}, progress);
        return {found, numbersOfElements(found, hierarchy())};
    }

    test::TemporaryFolder folder;
    CostPanel panel;
    ColourChooser& chooser = panel.colourChooser();
};

TEST_F(Costs, TotalsSayWhatIsLeftOutAndTheHistogramSorts) {
    dock(panel);
    EXPECT_TRUE(comesToSay(panel, "? (operators left out: 8)"));
    EXPECT_TRUE(comesToSay(panel, "4 KiB"));
    auto& table = *panel.findChild<DataTable*>();
    table.sortByColumn(3, Qt::DescendingOrder);
    table.selectRow(0);
    EXPECT_THAT(copyFrom(&table), testing::StartsWith("linear\t4\t?\t128\t1 KiB"));

    show(document, test::loadData("export/cnn_torch2.14.pt2"));
    Progress progress;
    const Cost cost = CostTable(*hierarchy().model, progress).ofGraph(hierarchy().graph);
    ASSERT_GT(cost.flops, 0U);
    EXPECT_TRUE(comesToSay(panel, formatCount(cost.flops).c_str()));
}

TEST_F(Costs, ABadgeSaysThatItsFigureIsABound) {
    HierarchyCosts costs{std::vector<Cost>(hierarchy().elements.size())};
    costs.elements[element("relu_0")] = {.flops = 500};
    costs.elements[element("relu_1")] = {.flops = 500, .conditionalFlops = 200};
    costs.elements[element("relu_2")] = {.flops = 500, .withoutFlops = 1, .conditionalFlops = 200};
    const auto overlay = colourByCost(*document.diagram(), costs, ColourBy::Flops).overlay;
    EXPECT_EQ(overlay->badges.at(element("relu_0")), "500");
    EXPECT_EQ(overlay->badges.at(element("relu_1")), "≤ 500");
    EXPECT_EQ(overlay->badges.at(element("relu_2")), "≥ 300");
}

TEST_F(Costs, ColoursFollowFoldsModelsAndTabsWhileHidden) {
    panel.setDocument(&document);
    chooser.setColourBy(ColourBy::Parameters);
    ASSERT_TRUE(comesToBadge(document, "linear_1", "32"));
    EXPECT_EQ(document.overlay()->colours[element("linear_1")], heatColour(1));
    EXPECT_EQ(document.overlay()->colours[element("relu_1")], 0U);

    chooser.setColourBy(ColourBy::Activations);
    document.setOpen(element("model.layers.2"), false);
    ASSERT_TRUE(comesToBadge(document, "model.layers.2", "1 KiB"));
    EXPECT_EQ(document.overlay()->colours[element("relu_1")], heatColour(0.25));
    show(document, test::layeredModel(6).finish(), kExpandAll);
    EXPECT_TRUE(comesToBadge(document, "relu_5", "256 B"));

    Document other;
    show(other, test::layeredModel(2).finish(), kExpandAll);
    panel.setDocument(&other);
    EXPECT_TRUE(comesToBadge(other, "relu_1", "256 B"));
    EXPECT_EQ(document.overlay(), nullptr);
    chooser.setColourBy(ColourBy::Category);
    EXPECT_EQ(other.overlay(), nullptr);
}

TEST_F(Costs, AColouredDocumentMayGoWhileAnExportHoldsItsColours) {
    auto other = std::make_unique<Document>();
    show(*other, test::layeredModel(2).finish(), kExpandAll);
    panel.setDocument(other.get());
    chooser.setColourBy(ColourBy::Parameters);
    ASSERT_TRUE(comesToBadge(*other, "linear_1", "32"));
    const std::shared_ptr<const Overlay> held = other->overlay();
    other.reset();
    panel.setDocument(&document);
    EXPECT_TRUE(comesToBadge(document, "linear_3", "32"));
}

TEST_F(Costs, LabelsGetALegendAndGroupsTheColourOfTheirNodes) {
    dock(panel);
    const auto legendComesToBe = [&](const char* text) {
        const QList<QWidget*> widgets = chooser.findChildren<QWidget*>();
        return eventually([&] {
            return std::ranges::any_of(
                widgets, [&](auto* each) { return each->accessibleDescription() == QLatin1String(text); });
        });
    };
    EXPECT_TRUE(legendComesToBe("Layer\t8\nActivation\t8"));
    chooser.setColourBy(ColourBy::DType);
    EXPECT_TRUE(legendComesToBe("float32\t16"));
    chooser.setColourBy(ColourBy::Backend);
    ASSERT_TRUE(legendComesToBe("NPU\t4"));
    const std::vector<QRgb>& colours = document.overlay()->colours;
    EXPECT_NE(colours[element("softmax_1")], 0U);
    EXPECT_EQ(colours[element("model.layers.1")], colours[element("softmax_1")]);
    EXPECT_EQ(colours[element("model.layers.1.mlp")], 0U);
}

TEST_F(Costs, OneOutstandingNumberMakesTheScaleLogarithmic) {
    const auto format = [](double number) { return fmt::format("{}", number); };
    const auto colour = [&](const char* profile) {
        return colourByNumbers(*document.diagram(), match(profile).numbers, format);
    };
    const Colouring wide = colour("relu_0,1\nrelu_1,100\nrelu_2,10000\n");
    EXPECT_EQ(wide.legend.scale.join(u' ').toStdString(), "1 100 10000");
    EXPECT_EQ(wide.overlay->colours[element("relu_1")], heatColour(0.5));
    EXPECT_EQ(colour("relu_0,1\nrelu_1,900\nrelu_2,1000\n").legend.scale.join(u' ').toStdString(), "0 500 1000");
}

TEST_F(Costs, AnotherOverlayIsLeftAlone) {
    const auto theirs = std::make_shared<Overlay>(
        Overlay{document.hierarchy(), std::vector<QRgb>(hierarchy().elements.size(), qRgb(1, 2, 3))});
    document.setOverlay(theirs);
    dock(panel);
    chooser.setColourBy(ColourBy::DType);
    EXPECT_TRUE(comesToSay(panel, "colours of its own"));
    panel.setDocument(nullptr);
    EXPECT_EQ(document.overlay(), theirs);
}

TEST_F(Costs, AProfileColoursTheGraphAndSaysHowManyNamesMatched) {
    dock(panel);
    chooser.loadProfile(QString::fromStdString(
        folder.write("run.csv", "calls,name,runs,time\n1,relu_1,7,250us\n2,conv_1,8,1.5ms\n3,<b>gone,9,1s\n")));
    EXPECT_TRUE(comesToSay(panel, "run.csv: 2 of 3 names matched.\nThe first that did not is “<b>gone”."));
    EXPECT_TRUE(comesToBadge(document, "relu_1", "0.25 ms"));
    document.setOpen(element("model.layers.1"), false);
    EXPECT_TRUE(comesToBadge(document, "model.layers.1", "1.75 ms"));
    QTest::keyClick(chooser.findChildren<QComboBox*>().back(), Qt::Key_Up);
    EXPECT_TRUE(comesToBadge(document, "model.layers.1", "15"));

    chooser.loadProfile(QString::fromStdString(folder.write("bad.json", "{\"a\": ")));
    EXPECT_TRUE(comesToSay(panel, "bad.json: "));
    EXPECT_EQ(document.overlay(), nullptr);
}

TEST_F(Costs, AProfileReadsTheSameHoweverItIsWritten) {
    for (const char* content : {
             "relu_1,1234.5\nconv_1,2",
             "\xEF\xBB\xBFRun 7\r\n\r\nname;time\r\nrelu_1;1.234,5\r\n\"conv_1\"; 2\r\n;\r\n",
             "id\tnode\tcost\n0\trelu_1\t1 234,5\n1\tconv_1\t2\n",
             "name,time\nrelu_1,\"1,000.5\"\nrelu_1,234\nconv_1,2e0\nconv_2,n/a\n",
             R"({"relu_1": 1234.5, "conv_1": 2})",
             R"({"version": 1, "nodes": {"relu_1": 1234.5, "conv_1": "2"}})",
             R"({"relu_1": {"calls": 9, "time": 1234.5}, "conv_1": {"time": 2}})",
             R"([["relu_1", 1234.5], ["conv_1", 2]])",
             R"({"traceEvents": [{"name": "relu_1", "ts": 5, "dur": 1234.5}, {"dur": 2, "name": "conv_1"}]})",
         }) {
        const Matched found = match(content);
        EXPECT_EQ(found.matched, 2U) << content;
        EXPECT_EQ(found.names, 2U) << content;
        EXPECT_EQ(found.numbers[element("relu_1")], 1234.5) << content;
        EXPECT_EQ(found.numbers[element("model.layers.1")], 1236.5) << content;
        EXPECT_TRUE(std::isnan(found.numbers[element("conv_2")])) << content;
    }
    EXPECT_EQ(match("model.layers.1.mlp,9\nrelu_1,2\n").numbers[element("model.layers.1")], 9);
    EXPECT_EQ(match("relu_1,1.234\n").numbers[element("relu_1")], 1.234);
}

TEST_F(Costs, ACellThatIsNoNumberCostsOnlyItsRow) {
    const Matched found = match("name,calls,time\nrelu_1,3,n/a\nconv_1,1,2.5\n");
    EXPECT_EQ(found.columns.back().title, "time");
    EXPECT_EQ(found.numbers[Hierarchy::kRoot], 2.5);
    EXPECT_EQ(found.rowsWithoutNumber, 1U);
    EXPECT_EQ(match("name,calls,time\n,n,kg\nrelu_1,3,8\n").numbers[Hierarchy::kRoot], 8);
}

TEST_F(Costs, AProfileThatCannotBeReadForSureIsRefused) {
    for (const char* content :
         {"", "just words\n", "name,time\n", "relu_1;1,234\n", "relu_1;1.5\nconv_1;2,5\n", "[1, 2"})
        EXPECT_THROW(match(content), Error) << content;
}

} // namespace
} // namespace netlens::ui
