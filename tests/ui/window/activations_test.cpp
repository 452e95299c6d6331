#include "tests/support/arrays.h"
#include "tests/support/queries.h"
#include "tests/ui/window/window_fixture.h"
#include "ui/activations/activations_panel.h"
#include "ui/document/recordings.h"
#include "ui/panels/cost/colour_chooser.h"
#include "ui/tensor/value_table.h"

#include <QLineEdit>
#include <QPushButton>
#include <QTabBar>

#include <cmath>

namespace netlens::ui {
namespace {

class Activations : public Window {
protected:
    void record(const std::string& content) {
        choose("openRecording");
        pickFile(folder.write(fmt::format("run{}.npz", m_runs++), content));
        ASSERT_TRUE(eventually([&] { return !document().recordings().task().running(); }));
        settle();
    }
    [[nodiscard]] ValueId value(const char* name) const { return test::valueNamed(*document().model(), name); }
    /// Waits until the inspector shows this number as its tensor's second element.
    [[nodiscard]] bool comesToInspect(const char* number) const {
        return eventually([&] {
            const auto* table = shown<ValueTable>();
            return table != nullptr && table->model()->index(1, 0).data().toString() == QLatin1String(number);
        });
    }
    /// Waits until the box that produces the value `name` has this badge.
    [[nodiscard]] static bool comesToBadge(const Document& target, const char* name, const char* badge) {
        return eventually([&] {
            if (target.overlay() == nullptr) return false;
            const auto& badges = target.overlay()->badges;
            const auto found = badges.find(target.hierarchy()->elementOfValue(test::valueNamed(*target.model(), name)));
            return found != badges.end() && found->second == badge;
        });
    }
    void chooseSide(int tab) const { shown<QTabBar>("sides")->setCurrentIndex(tab); }
    [[nodiscard]] ColourChooser& chooser() {
        choose("colourBy");
        return *window->findChild<ColourChooser*>();
    }

    std::string model = folder.write("model.onnx", test::threeNodeModel());

private:
    int m_runs = 0;
};

TEST_F(Activations, AnEdgeOpensInTheInspectorAndTheGraphTakesItsFigures) {
    open(model);
    record(test::threeNodeRun(7, NAN));
    EXPECT_TRUE(comesToSay(*window, "run0.npz: 4 of 4 tensors are on the graph."));
    document().select({.value = value("b")});
    EXPECT_TRUE(comesToInspect("7"));
    EXPECT_EQ(shown<QTabBar>("sides"), nullptr);

    chooser().setColourBy(ColourBy::Range);
    EXPECT_TRUE(comesToBadge(document(), "a", "±4"));
    chooser().setColourBy(ColourBy::Sparsity);
    EXPECT_TRUE(comesToBadge(document(), "b", "50%"));
    chooser().setColourBy(ColourBy::FirstNan);
    EXPECT_TRUE(comesToBadge(document(), "y", "First NaN"));
    for (QPushButton* button : shown<ActivationsPanel>()->findChildren<QPushButton*>()) {
        if (button->text() == u"Go to First NaN") button->click();
    }
    EXPECT_EQ(document().selection().value, value("y"));
}

TEST_F(Activations, TwoRunsLeadToTheirFirstDivergence) {
    open(model);
    record(test::threeNodeRun(4, 1));
    record(test::threeNodeRun(5, 2));
    EXPECT_TRUE(comesToBadge(document(), "b", "0.25"));
    press(Qt::Key_F9);
    EXPECT_EQ(document().selection().element, element("/second/Relu"));
    EXPECT_THAT(shown<ErrorChart>()->caption().toStdString(), testing::StartsWith("/second/Relu\nRelative error 0.25"));
    EXPECT_TRUE(comesToInspect("5"));
    chooseSide(2);
    EXPECT_TRUE(comesToInspect("1"));

    auto* tolerance = shown<ActivationsPanel>()->findChild<QLineEdit*>();
    QTest::keyClicks(tolerance, QStringLiteral("0,5"));
    QTest::keyClick(tolerance, Qt::Key_Return);
    EXPECT_TRUE(comesToSay(*window, "First divergence: /last/Tanh"));

    // Another model takes the same files, whatever ids its values have.
    folder.write("model.onnx",
                 "ir_version: 10 graph { input { name: 'x' } node { name: 'only' op_type: 'Relu' input: 'x' "
                 "output: 'y' } output { name: 'y' } }");
    choose("reload");
    EXPECT_TRUE(comesToSay(*window, "First divergence: only"));
    EXPECT_TRUE(comesToBadge(document(), "y", "1"));
}

TEST_F(Activations, ARecordingOfAnotherModelIsRefusedInThePanel) {
    open(model);
    record(test::npzOf({{"<b>z", test::npyOf({1})}}));
    EXPECT_TRUE(comesToSay(*window, "The first is “<b>z”."));
    choose("close");
}

TEST_F(Activations, AComparisonSubtractsWeightsAndColoursBothSidesByError) {
    window->compareFiles({model}, {folder.write("tuned.onnx", test::threeNodeModel(5))});
    settle();
    document().select({.value = value("w")});
    EXPECT_TRUE(comesToInspect("5"));
    chooseSide(0);
    EXPECT_TRUE(comesToInspect("2"));
    chooseSide(2);
    EXPECT_TRUE(comesToInspect("3"));

    document().recordings().load(0, folder.write("a.npz", test::threeNodeRun(4, 1)));
    record(test::threeNodeRun(5, 1));
    for (int round = 0; round < 2; ++round) {
        for (const std::size_t side : {0, 1})
            EXPECT_TRUE(comesToBadge(document().recordings().document(side), "b", "0.25"));
        choose("reload");
    }
    chooser().setColourBy(ColourBy::Category);
    for (const std::size_t side : {0, 1}) EXPECT_TRUE(comesToBadge(document().recordings().document(side), "a", "≠"));
}

} // namespace
} // namespace netlens::ui
