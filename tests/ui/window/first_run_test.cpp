// What a newcomer meets, and the room that the panels have on a small screen.

#include "tests/ui/window/panels_fixture.h"
#include "ui/common/compact_tree.h"
#include "ui/common/overflow_delegate.h"
#include "ui/compare/difference_list.h"
#include "ui/tensor/value_table.h"
#include "ui/window/command_palette.h"

#include <QAction>
#include <QLineEdit>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTreeWidget>

namespace netlens::ui {
namespace {

using testing::HasSubstr;

TEST_F(SmallWindow, TheWelcomePageOpensTheSample) {
    qputenv("XDG_CACHE_HOME", QByteArray::fromStdString(folder.path()));
    clickButton("Try the Sample");
    qunsetenv("XDG_CACHE_HOME");
    ASSERT_NE(window->currentView(), nullptr) << banners();
    EXPECT_TRUE(hierarchy().model->hasOperators());
}

TEST_F(SmallWindow, HelpOpensTheManualAndTheSearchSyntax) {
    choose("searchSyntax");
    EXPECT_THAT(shown<QTextBrowser>()->toPlainText().toStdString(), HasSubstr("fused:"));
    shown<QDialog>()->close();
    choose("manual");
    auto* browser = shown<QTextBrowser>();
    EXPECT_THAT(browser->toPlainText().toStdString(), testing::StartsWith("Using the window"));
    EXPECT_FALSE(browser->document()
                     ->resource(QTextDocument::ImageResource, QUrl(QStringLiteral("images/overview.png")))
                     .value<QImage>()
                     .isNull());
    Q_EMIT browser->anchorClicked(QUrl(QStringLiteral("command-line.md#extract")));
    EXPECT_EQ(browser->source().fileName().toStdString(), "command-line.md");
    EXPECT_THAT(browser->cursorForPosition({20, 8}).block().text().toStdString(), HasSubstr("extract"));
}

TEST_F(SmallWindow, TheListOfKeysHasNoRecentFiles) {
    openData(kCnn);
    press(Qt::Key_F1);
    const auto count = [this](const QString& text) {
        return shown<QTreeWidget>()->findItems(text, Qt::MatchContains | Qt::MatchRecursive).size();
    };
    EXPECT_EQ(count(QStringLiteral("cnn_torch")), 0);
    EXPECT_EQ(count(QStringLiteral("Find a Command")), 1);
}

TEST_F(SmallWindow, ThePaletteRunsACommandByWordsOfItsName) {
    openData(kCnn);
    press(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
    auto* edit = shown<CommandPalette>()->findChild<QLineEdit*>();
    QTest::keyClicks(edit, QStringLiteral("no such command"));
    QTest::keyClick(edit, Qt::Key_Return);
    ASSERT_NE(shown<CommandPalette>(), nullptr);
    edit->clear();
    QTest::keyClicks(edit, QStringLiteral("right LEFT"));
    QTest::keyClick(edit, Qt::Key_Return);
    EXPECT_TRUE(eventually([this] { return view().diagram()->sideways(); }));
    EXPECT_EQ(shown<CommandPalette>(), nullptr);
}

TEST_F(SmallWindow, TheOutlineCutsNothingWhileItsRowHasRoom) {
    openData("torchscript/bert_traced_torch2.10.pt");
    choose("unfoldAll");
    auto& tree = partOf<CompactTree>("outline");
    int whole = 0;
    for (QModelIndex row = tree.model()->index(0, 0); row.isValid(); row = tree.indexBelow(row)) {
        QStringList texts;
        for (int column = 0; column < CompactTree::ColumnCount; ++column)
            texts << row.siblingAtColumn(column).data().toString();
        if (tree.visualRect(row).left() + tree.fontMetrics().horizontalAdvance(texts.join(QStringLiteral(""))) + 30 >
            tree.viewport()->width())
            continue;
        EXPECT_EQ(tree.shownTexts(row), texts);
        ++whole;
    }
    EXPECT_GT(whole, 10);
}

TEST_F(SmallWindow, TheInspectorGetsRoomAndGivesItBack) {
    openData("export/cnn_torch2.14.pt2");
    const int before = view().width();
    const std::vector<Value>& values = hierarchy().model->values;
    const auto matrix = std::ranges::find_if(values, [this](const Value& value) {
        return value.tensor != kNone && hierarchy().model->tensors[value.tensor].shape.size() == 2;
    });
    document().select({kNone, static_cast<ValueId>(matrix - values.begin())});
    const auto& table = partOf<ValueTable>("tensor");
    EXPECT_GE(table.viewport()->width() / table.columnWidth(0), 4);
    EXPECT_GE(table.viewport()->height() / table.rowHeight(0), 8);
    clickButton("Tensor");
    EXPECT_TRUE(eventually([&] { return view().width() == before; })) << view().width() << " " << before;
}

TEST_F(SmallWindow, ADifferencesTextOverflowsIntoEmptyColumns) {
    window->compareFiles({test::dataPath(kCnn)}, {test::dataPath("export/nested_outputs.pt2")});
    waitForPanels();
    auto* list = shown<DifferenceList>();
    ASSERT_NE(list, nullptr);
    for (int column = 0; column < list->model()->columnCount(); ++column) list->setColumnHidden(column, false);
    const QRect room = static_cast<OverflowDelegate*>(list->itemDelegate())->roomIn(list->model()->index(0, 0));
    EXPECT_GT(room.width(), list->columnWidth(2) + 100);
}

TEST_F(SmallWindow, EachPythonGlobalTakesOneLine) {
    openData("checkpoint/whole_module_torch2.14.pt");
    auto& tree = partOf<PropertyTree>("model");
    const QModelIndex row = rowOf(tree, "torch.nn.modules.conv.Conv2d");
    EXPECT_EQ(row.parent().data().toString().toStdString(), "standard");
    EXPECT_LT(tree.visualRect(row).height(), 2 * tree.fontMetrics().height());
    EXPECT_THAT(rowOf(tree, "pytorch_zoo.Cnn").parent().data().toString().toStdString(), HasSubstr("other code"));
}

} // namespace
} // namespace netlens::ui
