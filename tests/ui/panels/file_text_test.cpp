#include "core/operations/rules.h"
#include "tests/ui/panels/panel_fixture.h"
#include "ui/compare/compare_view.h"
#include "ui/panels/breadcrumb.h"
#include "ui/panels/cost/colour_chooser.h"
#include "ui/panels/cost_panel.h"
#include "ui/panels/infer_shapes_dialog.h"
#include "ui/panels/model_panel.h"
#include "ui/panels/outline_panel.h"
#include "ui/panels/properties/property_tree.h"
#include "ui/panels/search_panel.h"
#include "ui/panels/selection_panel.h"
#include "ui/panels/signature_panel.h"
#include "ui/panels/summary_panel.h"
#include "ui/tensor/arena_chart.h"
#include "ui/tensor/memory_chart.h"
#include "ui/tensor/tensor_inspector.h"
#include "ui/tensor/weights_table.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QTextDocument>
#include <QToolButton>

namespace netlens::ui {
namespace {

/// A model in which everything that a file can name has one awkward name.
class FileText : public PanelFixture {
protected:
    static constexpr const char* kStored = "=cmd<img src=x>&a\"%1\x1b\t";
    static constexpr const char* kShown = R"(=cmd<img src=x>&a"%1\x1b\x09)";
    static constexpr const char* kCell = R"("'=cmd<img src=x>&a""%1\x1b\x09")";

    FileText() { show(document, makeModel(1), kExpandAll); }

    static std::shared_ptr<const Model> makeModel(std::int64_t setting) {
        static const OperatorRules kRules{[](const shapes::Call& call) { return call.input(0); }};
        ModelBuilder builder;
        const Str name = builder.intern(kStored);
        builder.setFormat(name, name);
        builder.warn(kStored);
        builder.addSection(name, {{name, name}, {"Long", builder.intern("<img src=x>\x1b" + std::string(2000, '\n'))}});
        const GraphId graph = builder.addGraph(name);
        const TypeId type = builder.addType({dtypeNamed(name), Shape{{.symbol = name}}, name});
        const ValueId weight = builder.addWeight(name, builder.addTensor({name, dtypeNamed(name), {2}}));
        const ScopeId scope = builder.addScope({.name = name, .path = name, .className = name});
        ValueId flowing = builder.addValue(name, type);
        builder.graph(graph).inputs = {flowing};
        for (const ScopeId place : {scope, scope, kNone}) {
            Node node{.name = name, .scope = place, .backend = name, .inputs = {{name, {flowing, weight}}}};
            node.op = builder.addOperator([](std::string_view) { return OperatorInfo{.rules = &kRules}; }, name);
            node.attributes = {{name, setting}};
            flowing = builder.addValue(name, type);
            node.outputs = {{name, {flowing}}};
            builder.addNode(graph, std::move(node));
        }
        builder.graph(graph).outputs = {flowing};
        builder.graph(graph).memoryPlan = {{{name, 8}, {name, 4}}, {{flowing, 0, 0, 8, 0, 0}}, {0}};
        builder.addGraph("other");
        return std::move(builder).finish();
    }

    /// Expects no control character in the text. If it mentions the awkward name, expects that to be `kShown` and
    /// returns 1, and otherwise 0, so that callers can count the mentions.
    static int check(const QString& text) {
        EXPECT_FALSE(text.contains(u'\x1b') || text.contains(u'\t')) << text.toStdString();
        if (!text.contains(u"cmd")) return 0;
        EXPECT_THAT(text.toStdString(), testing::HasSubstr(kShown));
        return 1;
    }
    static int checkToolTip(const QString& tip) {
        QTextDocument document;
        document.setHtml(tip);
        return check(Qt::mightBeRichText(tip) ? document.toPlainText() : tip);
    }
    static int checkRows(const QAbstractItemModel& model, const QModelIndex& parent = {}) {
        int found = 0;
        for (int row = 0; row < model.rowCount(parent); ++row) {
            for (int column = 0; column < model.columnCount(parent); ++column) {
                const QModelIndex cell = model.index(row, column, parent);
                found += check(cell.data().toString()) + checkToolTip(cell.data(Qt::ToolTipRole).toString());
            }
            found += checkRows(model, model.index(row, 0, parent));
        }
        return found;
    }

    /// Looks at every label, tooltip, cell and list in the panel, at least one of which must mention the name.
    static void expectOnlyText(const QWidget& panel) {
        int found = 0;
        for (const QWidget* part : panel.findChildren<QWidget*>()) found += checkToolTip(part->toolTip());
        for (const QLabel* label : panel.findChildren<QLabel*>()) {
            if (check(label->text()) == 0) continue;
            ++found;
            EXPECT_EQ(label->textFormat(), Qt::PlainText);
            EXPECT_EQ(label->buddy(), nullptr);
        }
        for (const auto* items : panel.findChildren<QAbstractItemView*>()) found += checkRows(*items->model());
        for (const auto* list : panel.findChildren<QComboBox*>()) found += checkRows(*list->model());
        EXPECT_GT(found, 0);
    }

    /// Expects the name in the table, and no cell that a spreadsheet would take for a formula.
    static void expectNoFormula(const std::string& table) {
        EXPECT_THAT(table, testing::HasSubstr(kCell));
        EXPECT_THAT(table, testing::Not(testing::ContainsRegex("\x1b|(^|[\n\t,])\"?=")));
    }
    static void expectSafeRows(const QWidget& panel, const char* accessibleName) {
        expectOnlyText(panel);
        const QList<QAbstractItemView*> all = panel.findChildren<QAbstractItemView*>();
        const auto items = std::ranges::find(all, QString::fromUtf8(accessibleName), &QWidget::accessibleName);
        ASSERT_NE(items, all.end());
        (*items)->setCurrentIndex((*items)->model()->index(0, 0));
        (*items)->selectAll();
        expectNoFormula(copyFrom(*items));
    }
};

TEST_F(FileText, StaysPlainInProperties) {
    ModelPanel model;
    dock(model);
    expectOnlyText(model);
    auto& tree = *model.findChild<PropertyTree*>();
    EXPECT_THAT(tree.allText().toStdString(),
                testing::AllOf(testing::HasSubstr(kShown), testing::Not(testing::HasSubstr("\x1b"))));
    tree.setCurrentIndex(rowOf(tree, "Open in a window"));
    QTest::keyClick(&tree, Qt::Key_Return);
    EXPECT_THAT(model.findChild<QPlainTextEdit*>()->toPlainText().toStdString(),
                testing::StartsWith("<img src=x>\\x1b\n"));
}

TEST_F(FileText, StaysPlainInTheSelection) {
    SelectionPanel panel;
    dock(panel);
    for (const Selection selection : allSelections()) {
        document.select(selection);
        expectOnlyText(panel);
        EXPECT_EQ(check(panel.findChild<PropertyTree*>()->allText()), 1);
    }
}

TEST_F(FileText, StaysPlainInTheSignatureAndTheOutline) {
    SignaturePanel signature;
    dock(signature);
    expectSafeRows(signature, "Signature");
    OutlinePanel outline;
    dock(outline);
    expectSafeRows(outline, "Outline");
}

TEST_F(FileText, StaysPlainInTheSummary) {
    SummaryPanel panel;
    dock(panel);
    ASSERT_TRUE(eventually([] { return !BackgroundTask::anyRunning(); }));
    expectOnlyText(panel);
}

TEST_F(FileText, StaysPlainInSearchHits) {
    SearchPanel panel;
    dock(panel);
    panel.findChild<QLineEdit*>()->setText(QStringLiteral("=cmd"));
    ASSERT_TRUE(comesToSay(panel, "Results: "));
    expectSafeRows(panel, "Results");
}

TEST_F(FileText, StaysPlainInCostsAndTheirLegend) {
    CostPanel panel;
    dock(panel);
    ASSERT_TRUE(comesToSay(panel, "Operators"));
    expectSafeRows(panel, "Operators");

    const QList<QWidget*> parts = panel.findChildren<QWidget*>();
    QWidget* legend = *std::ranges::find(parts, QStringLiteral("Legend"), &QWidget::accessibleName);
    panel.colourChooser().setColourBy(ColourBy::Backend);
    ASSERT_TRUE(eventually([&] { return legend->accessibleDescription().contains(u"cmd"); }));
    expectNoFormula(copyFrom(legend));

    const test::TemporaryFolder folder;
    const std::string profile = fmt::format("name;{0};b\n{0};1;2\nother;3;4\n", std::string(kStored) + "x");
    panel.colourChooser().loadProfile(QString::fromStdString(folder.write("p.csv", profile)));
    ASSERT_TRUE(comesToSay(panel, "cmd"));
    expectOnlyText(panel.colourChooser());
}

TEST_F(FileText, StaysPlainInTheBreadcrumb) {
    Breadcrumb crumbs;
    dock(crumbs);
    document.select({hierarchy().elementOfNode[0]});
    auto* menu = crumbs.findChild<QMenu*>();
    Q_EMIT menu->aboutToShow();
    const QString escaped = QString::fromUtf8(kShown).replace(u'&', QStringLiteral("&&"));
    ASSERT_FALSE(menu->isEmpty());
    EXPECT_EQ(menu->actions().front()->text(), escaped);
    EXPECT_EQ(crumbs.findChildren<QToolButton*>().back()->text(), escaped);
    EXPECT_EQ(check(QString::fromStdString(copyFrom(&crumbs))), 1);
}

TEST_F(FileText, StaysPlainInTheInferenceDialog) {
    expectOnlyText(InferShapesDialog(&document));
}

TEST_F(FileText, StaysPlainInTheTensorPanels) {
    TensorInspector inspector;
    inspector.setTensor(hierarchy().model, 0);
    inspector.show();
    ASSERT_TRUE(comesToSay(inspector, "cannot be read"));
    expectOnlyText(inspector);

    WeightsTable weights;
    weights.setModel(hierarchy().model);
    weights.checkAll();
    ASSERT_TRUE(eventually([&] { return !weights.busy(); }));
    expectSafeRows(weights, "Tensors");
    const test::TemporaryFolder folder;
    weights.saveCsv(QString::fromStdString(folder.path("t.csv")));
    ASSERT_TRUE(eventually([&] { return !weights.busy(); }));
    expectNoFormula(test::readFile(folder.path("t.csv")));

    MemoryChart memory;
    memory.setGraph(hierarchy().model, hierarchy().graph);
    ASSERT_TRUE(eventually([&] { return !memory.busy(); }));
    expectOnlyText(memory);
    EXPECT_EQ(check(memory.findChild<ArenaChart*>()->caption()), 1);
    memory.highlightValue(hierarchy().model->graphs.front().outputs.front());
    EXPECT_EQ(check(memory.findChild<ArenaChart*>()->caption()), 1);
}

TEST_F(FileText, StaysPlainInAComparison) {
    Document other;
    show(other, makeModel(2));
    Progress progress;
    const auto comparison = std::make_shared<compare::Comparison>(
        compare::compareModels(hierarchy().model, other.hierarchy()->model, progress));
    const QString title = QString::fromUtf8(kShown);
    const CompareView sides(comparison, {{{title, document.diagram()}, {title, other.diagram()}}});
    expectOnlyText(sides);
    auto* list = sides.findChild<QTreeView*>();
    list->setCurrentIndex(list->model()->index(0, 0));
    EXPECT_THAT(copyFrom(list), testing::HasSubstr("\t\"'=cmd<img src=x>"));
}

} // namespace
} // namespace netlens::ui
