// A deployer's questions, asked of the real window: types, fusions, fallbacks, memory, source lines and outputs.

#include "tests/support/queries.h"
#include "tests/ui/window/panels_fixture.h"
#include "ui/common/compact_tree.h"
#include "ui/panels/cost/operator_table.h"
#include "ui/panels/properties/editor.h"
#include "ui/panels/search/hit_list.h"
#include "ui/tensor/arena_chart.h"
#include "ui/window/node_stepper.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QToolButton>

#include <filesystem>

namespace netlens::ui {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Deploying : public SmallWindow {
protected:
    void TearDown() override { qunsetenv("NETLENS_EDITOR"); }

    [[nodiscard]] std::string stepperText() const {
        const NodeStepper* bar = NodeStepper::of(&view());
        return bar != nullptr && bar->isVisible() ? bar->findChild<QLabel*>()->text().toStdString() : "";
    }
    [[nodiscard]] std::string edgeLabel(std::string_view value) const {
        return netLabel(hierarchy(), hierarchy().netOfValue[test::valueNamed(*hierarchy().model, value)]);
    }
    std::size_t countHits(const char* query) {
        partOf<QLineEdit>("search").setText(QString::fromUtf8(query));
        return partOf<HitList>("search").hits().size();
    }
    /// Opens a scripted model from the test's folder, and selects a node that line 68 of "./pytorch_script.py" made.
    PropertyTree& selectScriptedNode() {
        open(folder.write("model.pt", test::readData("torchscript/control_scripted_torch2.14.pt")));
        const Node& node = test::firstNodeWithOp(*hierarchy().model, "aten::sigmoid");
        document().select({element(node.name)});
        return partOf<PropertyTree>("selection");
    }
};

TEST_F(Deploying, EdgesAndConversionsShowWhereTypesChange) {
    openData(kCompiled);
    EXPECT_EQ(edgeLabel("trans_Cast_0:0"), "float16 1×16×2×2 NCHW");
    EXPECT_EQ(edgeLabel("trans_TransData_1:0"), "1×1×2×2×16 NC1HWC0");
    EXPECT_EQ(boxCard(hierarchy(), element("trans_Cast_0"), {}).rows.at(0).label, "float32 → float16");
    EXPECT_EQ(boxCard(hierarchy(), element("trans_TransData_1"), {}).rows.at(0).label, "NCHW → NC1HWC0");
}

TEST_F(Deploying, TheToolbarColoursAndShowsTheLegend) {
    openData(kCompiled);
    auto* button = shown<QToolButton>("colourButton");
    button->menu()->popup({});
    const QList<QAction*> items = button->menu()->actions();
    const auto item = std::ranges::find(items, QStringLiteral("Data type"), &QAction::text);
    ASSERT_NE(item, items.end());
    QTest::mouseClick(button->menu(), Qt::LeftButton, {}, button->menu()->actionGeometry(*item).center());
    waitForPanels();
    EXPECT_NE(document().overlay(), nullptr);
    EXPECT_THAT(button->text().toStdString(), HasSubstr("Colour by: Data type"));
    EXPECT_TRUE(shown<LazyDock>("costs")->inFront());
}

TEST_F(Deploying, ASummarysRowMarksItsNodesAndStepsThroughThem) {
    openData("executorch/et141_xnnpack_int8.pte");
    auto& summary = partOf<PropertyTree>("summary");
    clickRow(summary, "float32: ×2");
    EXPECT_EQ(stepperText(), "float32: 1 of 2");
    EXPECT_EQ(selectedNode(), "d0.XNNSigmoid_7");
    EXPECT_TRUE((*view().paintOptions().marked)[element("d0.XNNSoftmax_14")]);
    press(Qt::Key_F3);
    EXPECT_EQ(selectedNode(), "d0.XNNSoftmax_14");
    clickRow(summary, "float32: ×2");
    EXPECT_EQ(selectedNode(), "d0.XNNSigmoid_7");

    // Another view keeps the marks, and a step ends a neighbourhood that hides the node.
    choose("simpleView");
    choose("neighbourhood");
    QTest::mouseClick(shown<NodeStepper>()->findChild<QToolButton*>(QStringLiteral("forward")), Qt::LeftButton);
    EXPECT_TRUE(eventually([this] { return selectedNode() == "d0.XNNSoftmax_14"; }));
    settle();
    QTest::keyClick(&view(), Qt::Key_Escape);
    EXPECT_EQ(stepperText(), "");
    EXPECT_EQ(view().paintOptions().marked, nullptr);
}

TEST_F(Deploying, TheHistogramStepsThroughAnOperator) {
    openData(kCompiled);
    auto& table = partOf<OperatorTable>("costs");
    clickRow(table, "Add");
    EXPECT_EQ(selectedNode(), "stem/Add");
    QTest::keyClick(&table, Qt::Key_Return);
    EXPECT_EQ(selectedNode(), "head/Add");
    EXPECT_EQ(stepperText(), "Add: 2 of 2");
}

TEST_F(Deploying, AFallbackIsExplainedAndDelegatesAreToldApart) {
    openData("executorch/et060_xnnpack_partial.pte");
    auto& outline = partOf<CompactTree>("outline");
    EXPECT_THAT(rowOf(outline, "#0").data().toString().toStdString(), HasSubstr("Linear"));
    EXPECT_NE(rowOf(outline, "#1").data(), rowOf(outline, "#0").data());
    clickRow(partOf<PropertyTree>("summary"), "aten::erf");
    EXPECT_THAT(partOf<PropertyTree>("selection").allText().toStdString(),
                HasSubstr("Not delegated\n  The backend has no such operator."));
}

TEST_F(Deploying, SearchFindsFusionsAndProperties) {
    openData(kCompiled);
    EXPECT_EQ(countHits("fused:"), 1U);
    EXPECT_EQ(countHits("fused:relu"), 1U);
    EXPECT_EQ(countHits("op:add -fused:"), 1U);
    EXPECT_EQ(countHits("fused:conv"), 0U);
    EXPECT_EQ(countHits("prop:stream=3"), 1U);
    EXPECT_EQ(countHits("stream"), 0U);
}

TEST_F(Deploying, TheMemoryPlanListsThePeakAndSelectsFromIt) {
    openData(kCompiled);
    clickButton("Memory Plan");
    auto& chart = partOf<ArenaChart>("memory");
    EXPECT_EQ(chart.caption().toStdString(), "Peak: 456 B of 1 KiB\nInstruction 2  Add");
    EXPECT_TRUE(chart.shownNames().contains(QStringLiteral("Add · stem")));
    clickRow(partOf<CompactTree>("memory"), "TransData");
    EXPECT_EQ(selectedNode(), "trans_TransData_1");
    document().select({element("trans_Cast_0")});
    EXPECT_THAT(chart.caption().toStdString(), testing::StartsWith("Cast · trans_Cast_0"));

    openData(kCnn);
    EXPECT_THAT(partOf<ArenaChart>("memory").caption().toStdString(), testing::StartsWith("Estimated peak: "));
}

TEST_F(Deploying, TheSourceLineComesFirstAndCanBeCopiedAndSearched) {
    PropertyTree& tree = selectScriptedNode();
    EXPECT_THAT(tree.allText().toStdString(),
                HasSubstr("Source\n  ./pytorch_script.py:68  swish · ./\n  return x * torch.sigmoid(x * beta)"));
    EXPECT_FALSE(tree.isExpanded(rowOf(tree, "Other frames: 1")));
    clickRow(tree, "Copy file and line");
    EXPECT_EQ(QApplication::clipboard()->text().toStdString(), "./pytorch_script.py:68");
    clickRow(tree, "Find this line");
    // Two products and a sigmoid in each layer.
    EXPECT_EQ(partOf<HitList>("search").hits().size(),
              3 * test::nodesWithOp(*hierarchy().model, "aten::sigmoid").size());
}

TEST_F(Deploying, AClickGivesTheFileToTheEditorIfItExists) {
    const std::string editor =
        folder.writeScript("editor", "#!/bin/sh\necho \"$@\" > \"$0.new\" && mv \"$0.new\" \"$0.log\"\n");
    qputenv("NETLENS_EDITOR", QByteArray::fromStdString(editor + " +%l %f"));
    PropertyTree& tree = selectScriptedNode();
    clickRow(tree, "pytorch_script.py:68");
    ASSERT_NE(shown<QMessageBox>(), nullptr);
    shown<QMessageBox>()->close();

    const std::string source = std::filesystem::canonical(folder.write("pytorch_script.py", "pass\n"));
    clickRow(tree, "pytorch_script.py:68");
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(editor + ".log"); }));
    EXPECT_EQ(test::readFile(editor + ".log"), "+68 " + source + "\n");
}

TEST_F(Deploying, OnlyALocalPythonFileIsOpenedAndOnlyAsOneArgument) {
    const QString here = QString::fromStdString(folder.path());
    std::filesystem::create_symlink(folder.write("run.desktop", "x"), folder.path("link.py"));
    std::filesystem::create_directory(folder.path("folder.py"));
    const std::string odd = folder.write("-c a; %l.py", "x");
    for (const std::string& named :
         {std::string("run.desktop"), {"link.py"}, {"folder.py"}, {"absent.py"}, "/" + odd, "file://" + odd})
        EXPECT_EQ(findSourceFile(named, here).toStdString(), "") << named;
    const QString found = findSourceFile("-c a; %l.py", here);
    ASSERT_TRUE(found.startsWith(u'/'));
    qputenv("NETLENS_EDITOR", "true --line %l");
    EXPECT_EQ(editorCommand(found, 7).mid(1), (QStringList{QStringLiteral("--line"), QStringLiteral("7"), found}));
}

TEST_F(Deploying, OutputsHaveTheirKeysAndTheSignatureLeadsWithTheUsers) {
    openData("export/nested_outputs.pt2");
    EXPECT_EQ(hierarchy().elements[element("cls_logits")].kind, Element::Kind::Output);
    auto& tree = partOf<CompactTree>("signature");
    std::vector<std::string> rows;
    for (QModelIndex row = tree.model()->index(0, 0); row.isValid(); row = tree.indexBelow(row))
        rows.push_back(tree.shownTexts(row).join(u'|').toStdString());
    EXPECT_THAT(std::vector(rows.begin(), rows.begin() + 4),
                ElementsAre("Inputs||1", "x||float32[1,4]", "Outputs||6", "cls_logits|cat|float32[2,2]"));
    EXPECT_EQ(rows.back(), "Parameters||2");
}

TEST_F(Deploying, TheSignaturesHeadingsAreWords) {
    for (const char* file : {"export/input_kinds_torch2.14.pt2", "export/joint_torch2.14.pt2"}) {
        openData(file);
        const QAbstractItemModel& rows = *partOf<CompactTree>("signature").model();
        ASSERT_GT(rows.rowCount(), 3) << file;
        for (int row = 0; row < rows.rowCount(); ++row)
            EXPECT_THAT(rows.index(row, 0).data().toString().toStdString(), testing::MatchesRegex("[A-Z][a-z ]+"));
    }
}

} // namespace
} // namespace netlens::ui
