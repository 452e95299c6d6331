#include "tests/ui/panels/panel_fixture.h"
#include "ui/panels/breadcrumb.h"
#include "ui/panels/outline_model.h"
#include "ui/panels/outline_panel.h"
#include "ui/panels/search_panel.h"

#include <QLineEdit>
#include <QMenu>
#include <QToolButton>
#include <QTreeView>

namespace netlens::ui {
namespace {

class Navigation : public PanelFixture {
protected:
    Navigation() { show(document, test::layeredModel(20).finish()); }

    [[nodiscard]] bool comesToSelect(std::string_view name) const {
        return eventually([&] { return document.selection().element == element(name); });
    }
    static QLineEdit* type(SearchPanel& panel, const char* text) {
        auto* edit = panel.findChild<QLineEdit*>();
        panel.focusSearch();
        QTest::keyClicks(edit, QString::fromUtf8(text));
        return edit;
    }
};

TEST_F(Navigation, OutlineAndCanvasShareSelectionAndFolds) {
    OutlinePanel panel;
    dock(panel);
    auto& tree = *panel.findChild<QTreeView*>();
    const auto& rows = *panel.findChild<OutlineModel*>();
    EXPECT_EQ(rows.index(0, OutlineModel::ParametersColumn).data().toString().toStdString(), "640");

    document.goTo({element("softmax_17")});
    settle();
    const ElementId attention = element("model.layers.17.self_attn");
    EXPECT_EQ(tree.currentIndex(), rows.indexOf(attention));
    EXPECT_TRUE(tree.isExpanded(rows.indexOf(attention)));
    EXPECT_EQ(document.selection().element, element("softmax_17"));
    EXPECT_EQ(copyFrom(&tree), "self_attn\tAttention\t32\n");

    click(tree, rows.indexOf(element("linear_17")));
    EXPECT_EQ(document.selection().element, element("linear_17"));
    tree.collapse(rows.indexOf(attention));
    tree.expand(rows.indexOf(element("model.layers.3")));
    settle();
    EXPECT_FALSE(document.diagram()->folds[attention]);
    EXPECT_TRUE(document.diagram()->folds[element("model.layers.3")]);
    document.expand(0);
    settle();
    EXPECT_FALSE(tree.isExpanded(rows.indexOf(element("model.layers.3"))));
}

TEST_F(Navigation, BreadcrumbLeadsUpAndFoldsWhatDoesNotFit) {
    Breadcrumb crumbs;
    dock(crumbs);
    crumbs.resize(900, 30);
    document.select({element("softmax_17")});
    const auto shown = [&] {
        QList<QToolButton*> buttons = crumbs.findChildren<QToolButton*>();
        buttons.removeIf([](const QToolButton* button) { return !button->isVisible(); });
        return buttons;
    };
    EXPECT_THAT(copyFrom(&crumbs), testing::MatchesRegex("forward / .*17 / self_attn / softmax_17"));
    ASSERT_EQ(shown().size(), hierarchy().elements[element("softmax_17")].depth + 1);
    QTest::mouseClick(shown()[shown().size() - 2], Qt::LeftButton);
    EXPECT_EQ(document.selection().element, element("model.layers.17.self_attn"));

    crumbs.resize(150, 30);
    EXPECT_LT(shown().back()->geometry().right(), 150);
    QMenu* outer = shown().front()->menu();
    ASSERT_NE(outer, nullptr);
    Q_EMIT outer->aboutToShow();
    outer->actions().front()->trigger();
    EXPECT_EQ(document.selection().element, Hierarchy::kRoot);
}

TEST_F(Navigation, EnterGoesToTheHitEvenBeforeTheAnswerHasCome) {
    SearchPanel panel;
    dock(panel);
    QLineEdit* edit = type(panel, "layers.17 attn");
    QTest::keyClick(edit, Qt::Key_Return);
    ASSERT_TRUE(comesToSelect("model.layers.17.self_attn"));
    settle();
    EXPECT_EQ(document.diagram()->visible(document.selection().element), document.selection().element);
    EXPECT_TRUE(comesToSay(panel, "Result 1 of 4"));
    EXPECT_EQ(copyFrom(panel.findChild<QAbstractItemView*>()), "self_attn\tAttention\tmodel.layers.17.self_attn\n");

    QTest::keyClick(edit, Qt::Key_Return, Qt::ShiftModifier);
    EXPECT_EQ(document.selection().element, element("softmax_17"));
    panel.previous();
    EXPECT_EQ(document.selection(),
              (Selection{element("linear_17"), value("model.layers.17.self_attn.q_proj.weight")}));
}

TEST_F(Navigation, SearchFollowsAnotherModelWhileHidden) {
    SearchPanel panel;
    dock(panel);
    type(panel, "relu_25");
    EXPECT_TRUE(comesToSay(panel, "Nothing found"));
    panel.hide();
    show(document, test::layeredModel(30).finish());
    panel.next();
    EXPECT_TRUE(comesToSelect("relu_25"));
}

TEST_F(Navigation, RegularExpressionsMatchAndBadOnesSayWhy) {
    ModelBuilder builder = test::layeredModel(20);
    builder.node(0).name = builder.intern(std::string(60, 'a') + "!");
    show(document, std::move(builder).finish());
    SearchPanel panel;
    dock(panel);
    type(panel, R"(^(RELU|conv)_1\d$)");
    EXPECT_TRUE(comesToSay(panel, "Results: 21")) << "ten of each, and the graph's output";
    type(panel, "(relu");
    EXPECT_TRUE(comesToSay(panel, "not a regular expression"));
    type(panel, "^(a+)+$");
    EXPECT_TRUE(comesToSay(panel, "takes too long"));
    type(panel, "a+!");
    EXPECT_TRUE(comesToSay(panel, "Results: 1"));
}

TEST_F(Navigation, NamesWithMarkupStayText) {
    ModelBuilder builder = test::layeredModel(2);
    builder.node(1).name = "<b>a&b\n";
    show(document, std::move(builder).finish());
    Breadcrumb crumbs;
    SearchPanel panel;
    dock(crumbs);
    dock(panel);
    QTest::keyClick(type(panel, "<b>"), Qt::Key_Return);
    ASSERT_TRUE(comesToSelect("<b>a&b\n"));
    const QModelIndex hit = panel.findChild<QAbstractItemView*>()->currentIndex();
    EXPECT_THAT(hit.data(Qt::ToolTipRole).toString().toStdString(), testing::HasSubstr("&lt;b&gt;a&amp;b\\x0"));
    EXPECT_THAT(crumbs.findChildren<QToolButton*>().back()->text().toStdString(), testing::StartsWith("<b>a&&b\\x0"));
}

} // namespace
} // namespace netlens::ui
