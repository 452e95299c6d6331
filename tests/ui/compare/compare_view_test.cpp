#include "app/formats.h"
#include "tests/support/files.h"
#include "tests/support/stack.h"
#include "tests/ui/common/desktop.h"
#include "tests/ui/common/waiting.h"
#include "ui/compare/compare_view.h"
#include "ui/compare/difference_list.h"
#include "ui/window/banner.h"
#include "ui/window/main_window.h"
#include "ui/window/tab.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QScrollBar>
#include <QTest>

#include <gtest/gtest.h>

#include <algorithm>

namespace netlens::ui {
namespace {

using compare::kA;
using compare::kB;
using test::Stack;

class CompareViewTest : public testing::Test {
protected:
    void open(const std::shared_ptr<const Model>& a, const std::shared_ptr<const Model>& b) {
        Progress progress;
        const auto side = [&](const std::shared_ptr<const Model>& model) {
            return CompareView::Side{QStringLiteral("model"), arrange({model, mainGraphOf(*model)}, progress)};
        };
        m_widget =
            std::make_unique<CompareView>(std::make_shared<compare::Comparison>(compare::compareModels(a, b, progress)),
                                          std::array{side(a), side(b)});
        m_widget->resize(1100, 800);
        m_widget->show();
        ASSERT_TRUE(test::activate(*m_widget));
        settle();
    }

    /// In the order of the list: a removed node, an inserted layer, a changed attribute and a changed weight.
    void openEditedStack() {
        m_edited.steps[Stack::at(35, 6)].weight *= 2;
        m_edited.steps[Stack::at(30, 5)].dim = 1;
        m_edited.insertLayer(Stack::at(20, 0));
        m_edited.remove(Stack::at(10, 7));
        open(m_original.build(), m_edited.build());
    }

    void settle() {
        ASSERT_TRUE(eventually([&] { return !m_widget->busy(); }));
    }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(m_widget.get(), key, modifiers);
        settle();
    }

    [[nodiscard]] GraphView& view(std::size_t side) const { return *m_widget->view(side); }
    [[nodiscard]] Document& document(std::size_t side) const { return view(side).document(); }
    [[nodiscard]] DifferenceList& list() const { return *m_widget->findChild<DifferenceList*>(); }
    [[nodiscard]] const Hierarchy& hierarchy(std::size_t side) const { return *view(side).diagram()->hierarchy; }
    /// The box of a step of the original.
    [[nodiscard]] ElementId boxOf(std::size_t side, std::size_t layer, std::size_t step) const {
        const auto& nodes = hierarchy(side).model->nodes;
        const int id = m_original.steps[Stack::at(layer, step)].id;
        return hierarchy(side).elementOfNode.at(std::ranges::find(nodes, id, test::stepIdOf) - nodes.begin());
    }
    [[nodiscard]] bool inView(std::size_t side, ElementId box) const {
        return view(side).diagram()->visible(box) == box && view(side).visibleArea().contains(view(side).rectOf(box));
    }
    [[nodiscard]] double heightOnScreen(std::size_t side, ElementId box) const {
        return view(side).toView(view(side).rectOf(box).topLeft()).y();
    }

    Stack m_original{40};
    Stack m_edited = m_original;
    std::unique_ptr<CompareView> m_widget;
};

TEST_F(CompareViewTest, ColoursDifferencesAndCountsThemOnGroups) {
    openEditedStack();
    const Overlay& first = *view(kA).paintOptions().overlay;
    const Overlay& second = *view(kB).paintOptions().overlay;
    EXPECT_EQ(first.colours[boxOf(kA, 10, 7)], colourOf(DifferenceMark::Removed));
    EXPECT_EQ(second.colours[boxOf(kB, 30, 5)], colourOf(DifferenceMark::Changed));
    EXPECT_EQ(second.colours[boxOf(kB, 35, 6)], colourOf(DifferenceMark::Weights));
    EXPECT_EQ(second.colours[boxOf(kB, 35, 5)], 0);
    const auto layers = [&](std::size_t side) {
        return static_cast<ElementId>(std::ranges::find(hierarchy(side).elements, "layers", &Element::name) -
                                      hierarchy(side).elements.begin());
    };
    EXPECT_EQ(first.badges.at(layers(kA)), "−1  ~1  ≠1");
    EXPECT_EQ(second.badges.at(layers(kB)), "+9  ~1  ≠1");
}

TEST_F(CompareViewTest, TheKeyboardStepsThroughTheDifferencesOnBothSides) {
    openEditedStack();
    const QAbstractItemModelTester tester(list().model(), QAbstractItemModelTester::FailureReportingMode::Fatal);
    press(Qt::Key_F8);
    EXPECT_EQ(m_widget->activeView(), &view(kA));
    EXPECT_EQ(document(kA).selectedElement(), boxOf(kA, 10, 7));
    EXPECT_TRUE(inView(kB, boxOf(kB, 10, 6)));

    press(Qt::Key_F8);
    EXPECT_TRUE(inView(kB, document(kB).selectedElement()));
    EXPECT_EQ(hierarchy(kB).elements[document(kB).selectedElement()].nodeCount, Stack::kLayerSize);
    EXPECT_TRUE(document(kA).selection().empty());

    QTest::keyClick(&list(), Qt::Key_Down);
    settle();
    for (const std::size_t side : compare::kSides) {
        EXPECT_EQ(document(side).selectedElement(), boxOf(side, 30, 5));
        EXPECT_TRUE(inView(side, boxOf(side, 30, 5)));
    }

    press(Qt::Key_F8);
    EXPECT_NE(document(kA).selection().value, kNone);
    EXPECT_EQ(list().currentIndex().siblingAtColumn(4).data().toString().toStdString(), "1");
    press(Qt::Key_F8, Qt::ShiftModifier);
    EXPECT_EQ(list().currentIndex().row(), 2);
}

TEST_F(CompareViewTest, TheListSortsByName) {
    openEditedStack();
    list().sortByColumn(1, Qt::DescendingOrder);
    QStringList names;
    for (int row = 0; row < 4; ++row) names << list().model()->index(row, 1).data().toString();
    EXPECT_TRUE(std::is_sorted(names.rbegin(), names.rend())) << names.join(u'\n').toStdString();
}

TEST_F(CompareViewTest, TheSidesFoldMoveAndSelectTogether) {
    openEditedStack();
    document(kA).goTo({boxOf(kA, 25, 3)});
    settle();
    EXPECT_TRUE(inView(kB, boxOf(kB, 25, 3)));
    EXPECT_NE(view(kB).diagram()->visible(boxOf(kB, 24, 3)), boxOf(kB, 24, 3));

    view(kB).zoomIn();
    view(kB).verticalScrollBar()->setValue(view(kB).verticalScrollBar()->value() + 40);
    EXPECT_DOUBLE_EQ(view(kA).zoom(), view(kB).zoom());
    EXPECT_NEAR(heightOnScreen(kA, boxOf(kA, 25, 3)), heightOnScreen(kB, boxOf(kB, 25, 3)), 1.5);

    QTest::mouseClick(view(kB).viewport(), Qt::LeftButton, {},
                      view(kB).toView(view(kB).rectOf(boxOf(kB, 25, 4)).center()).toPoint());
    EXPECT_EQ(document(kA).selectedElement(), boxOf(kA, 25, 4));

    QTest::keyClick(&view(kB), Qt::Key_Backspace);
    EXPECT_EQ(document(kA).selectedElement(), hierarchy(kA).elements[boxOf(kA, 25, 4)].parent);
    QTest::keyClick(&view(kB), Qt::Key_Return);
    settle();
    EXPECT_EQ(view(kA).diagram()->visible(boxOf(kA, 25, 4)), document(kA).selectedElement());

    document(kA).select({boxOf(kA, 30, 5)});
    EXPECT_EQ(list().currentIndex().row(), 2);
}

TEST_F(CompareViewTest, StyleAndFilterCarryOverAndKeepTheColours) {
    openEditedStack();
    document(kB).setDiagramStyle({.direction = Direction::LeftToRight});
    document(kB).setFilter({.only = neighbourhoodOf(hierarchy(kB), boxOf(kB, 30, 5), 1)});
    settle();
    EXPECT_TRUE(view(kA).diagram()->sideways());
    EXPECT_EQ(hierarchy(kA).filter.only.size(), 3);
    EXPECT_EQ(view(kA).paintOptions().overlay->colours[boxOf(kA, 30, 5)], colourOf(DifferenceMark::Changed));
}

TEST_F(CompareViewTest, TurnsToTheMethodThatDiffers) {
    const auto original = test::loadData("export/two_models_torch2.14.pt2");
    auto edited = std::make_shared<Model>(*original);
    const GraphId second = original->roots[1];
    const NodeId changed = original->graphs[second].nodes.back();
    edited->nodes.edit()[changed].attributes.push_back({"extra", true});
    open(original, edited);
    press(Qt::Key_F8);
    EXPECT_EQ(m_widget->findChild<QComboBox*>()->currentIndex(), 1);
    EXPECT_EQ(document(kA).selectedElement(), hierarchy(kA).elementOfNode[changed]);
    EXPECT_EQ(hierarchy(kA).graph, second);
}

TEST_F(CompareViewTest, AMethodThatOneSideLacksIsShownAlone) {
    open(test::loadData("export/two_models_torch2.14.pt2"), test::loadData("export/cnn_torch2.14.pt2"));
    auto* chooser = m_widget->findChild<QComboBox*>();
    QTest::keyClick(chooser, Qt::Key_Down);
    settle();
    EXPECT_TRUE(view(kA).isVisible() && !view(kB).isVisible());
    QTest::keyClick(chooser, Qt::Key_Up);
    settle();
    EXPECT_TRUE(view(kA).isVisible() && view(kB).isVisible());
    EXPECT_EQ(hierarchy(kA).graph, hierarchy(kA).model->roots.front());
}

TEST_F(CompareViewTest, AFileWithNoGraphStaysBesideTheOther) {
    const std::shared_ptr<const Model> none = ModelBuilder().finish();
    for (const auto& [a, b] : {std::pair(none, m_original.build()), {m_original.build(), none}, {none, none}}) {
        open(a, b);
        press(Qt::Key_F8);
        for (const std::size_t side : compare::kSides) document(side).expand(kExpandAll);
        settle();
        EXPECT_TRUE(view(kA).isVisible() && view(kB).isVisible());
    }
}

TEST(CompareInWindow, TheFileMenuOpensATabThatReloadsAndGoesIfAFileIsRefused) {
    const test::TemporaryFolder folder;
    const std::string first = folder.write("one/cnn.pt2", test::readData("export/cnn_torch2.6.pt2"));
    const std::string second = folder.write("two/cnn.pt2", test::readData("export/cnn_torch2.14.pt2"));
    MainWindow window(allFormats());
    const auto settled = [&] { return eventually([&] { return !window.busy(); }); };
    const auto rows = [&] { return window.findChild<DifferenceList*>()->model()->rowCount(); };
    window.show();
    window.open(QString::fromStdString(first));
    ASSERT_TRUE(settled());
    window.findChild<QAction*>(QStringLiteral("compare"))->trigger();
    auto* dialog = window.findChild<QFileDialog*>();
    Q_EMIT dialog->filesSelected({QString::fromStdString(second)});
    dialog->close();
    ASSERT_TRUE(settled());
    const Tab* comparison = window.currentTab();
    EXPECT_EQ(comparison->title().toStdString(), "one/cnn.pt2 ↔ two/cnn.pt2");
    EXPECT_EQ(window.currentView(), window.findChild<CompareView*>()->view(kB));
    EXPECT_EQ(rows(), 10);

    folder.write("two/cnn.pt2", test::readFile(first));
    window.currentTab()->reload();
    ASSERT_TRUE(settled());
    EXPECT_EQ(rows(), 0);

    window.compareFiles({first}, {folder.write("empty.pt", "")});
    ASSERT_TRUE(settled());
    EXPECT_EQ(window.currentTab(), comparison);
    EXPECT_TRUE(std::ranges::any_of(window.findChildren<Banner*>(), [](const Banner* banner) {
        return banner->isVisible() && banner->text().contains(u"empty.pt: The file is empty");
    }));
}

TEST(DifferenceList, FitsLongNamesUntilTheirColumnIsDragged) {
    constexpr int kNames = 1;
    const auto model = Stack(1).build();
    compare::Comparison comparison{.models = {model, model}};
    comparison.differences.push_back({.subject = compare::Difference::Subject::Graph,
                                      .name = std::string(70, 'w'),
                                      .items = {{compare::Pair{0, 0}}}});
    DifferenceList list(std::make_shared<compare::Comparison>(std::move(comparison)));
    const auto widthOfNamesAt = [&](int width) {
        list.resize(width, 200);
        QCoreApplication::processEvents();
        return list.columnWidth(kNames);
    };
    list.show();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(&list));
    const int narrow = widthOfNamesAt(400);
    const int wide = widthOfNamesAt(1400);
    EXPECT_GT(wide, narrow);
    EXPECT_GE(wide, list.fontMetrics().horizontalAdvance(QString(70, u'w')));

    QWidget* header = list.header()->viewport();
    const QPoint edge(list.header()->sectionViewportPosition(kNames) + wide - 1, header->height() / 2);
    QTest::mousePress(header, Qt::LeftButton, {}, edge);
    QTest::mouseMove(header, edge - QPoint(100, 0));
    QTest::mouseRelease(header, Qt::LeftButton, {}, edge - QPoint(100, 0));
    EXPECT_EQ(list.columnWidth(kNames), wide - 100);
    EXPECT_EQ(widthOfNamesAt(1500), wide - 100);
    EXPECT_EQ(widthOfNamesAt(400), wide - 100);
}

TEST(ComparisonTab, GroupsAConvertedProgramByItsSourcesModules) {
    MainWindow window(allFormats());
    window.show();
    window.compareFiles({test::dataPath("conversions/unet.pt2")}, {test::dataPath("conversions/unet_xnnpack.pte")});
    ASSERT_TRUE(eventually([&] { return !window.busy(); }));
    EXPECT_EQ(window.findChild<DifferenceList*>()->model()->rowCount(), 0);
    EXPECT_TRUE(window.findChild<QLabel*>(QStringLiteral("totals"))->text().contains(u"batch norms folded: 14"));
    const Hierarchy& program = *window.findChild<CompareView*>()->view(kB)->document().hierarchy();
    EXPECT_TRUE(
        std::ranges::any_of(program.elements, [](const Element& element) { return element.name.starts_with("down"); }));
}

} // namespace
} // namespace netlens::ui
