#include "tests/ui/panels/panel_fixture.h"
#include "ui/panels/model_panel.h"
#include "ui/panels/properties/property_tree.h"
#include "ui/panels/selection_panel.h"
#include "ui/panels/signature_panel.h"

#include <QMenu>
#include <QPlainTextEdit>
#include <QSignalSpy>

namespace netlens::ui {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class PropertyPanels : public PanelFixture {
protected:
    template <typename Panel>
    void open(Panel& panel, ModelBuilder builder = test::layeredModel(3)) {
        show(document, std::move(builder).finish());
        dock(panel);
        tree = panel.template findChild<PropertyTree*>();
    }
    [[nodiscard]] std::string text() const { return tree->allText().toStdString(); }
    [[nodiscard]] bool comesToShow(const char* words) const {
        return eventually([&] { return text().find(words) != std::string::npos; });
    }

    PropertyTree* tree = nullptr;
};

TEST_F(PropertyPanels, ModelShowsCountsWarningsAndSections) {
    ModelBuilder builder = test::layeredModel(3);
    builder.warn("Something is not shown.");
    builder.addSection("Compiler", {{"Chip", Str("310")}});
    builder.addSection("Bulk", {{"Arena", ByteCount{2048}}}, true);
    builder.graph(0).properties = {{"Range", Str("s0 ≥ 2")}};
    ModelPanel panel;
    open(panel, std::move(builder));
    EXPECT_TRUE(comesToShow("Nodes: 12\nTensors: 3\nParameters: 96\nWeights: 288 B\n"));
    EXPECT_THAT(text(),
                AllOf(HasSubstr("A model in layers"), HasSubstr("Warnings\n  Something is not shown."),
                      HasSubstr("Inputs\n  x  float32[1,64]"), HasSubstr("Range: s0 ≥ 2"), HasSubstr("Arena: 2 KiB")));
    EXPECT_TRUE(tree->isExpanded(rowOf(*tree, "Compiler")));
    EXPECT_FALSE(tree->isExpanded(rowOf(*tree, "Bulk")));
}

TEST_F(PropertyPanels, AHiddenPanelWaitsAndKeepsNoModelAlive) {
    ModelPanel panel;
    open(panel);
    ASSERT_TRUE(comesToShow("Tensors"));
    const std::weak_ptr<const Model> first = hierarchy().model;
    panel.hide();
    show(document, test::layeredModel(5).finish());
    EXPECT_EQ(text(), "");
    EXPECT_TRUE(eventually([&] { return first.expired(); }));
    panel.show();
    EXPECT_THAT(text(), HasSubstr("Nodes: 20"));
}

TEST_F(PropertyPanels, TheDocumentMayGoFirst) {
    SelectionPanel panel;
    open(panel);
    auto other = std::make_unique<Document>();
    show(*other, test::layeredModel(2).finish());
    other->select({1});
    panel.setDocument(other.get());
    EXPECT_THAT(text(), HasSubstr("float32[1,64]"));
    document.select({element("relu_1")});
    EXPECT_THAT(text(), Not(HasSubstr("relu_1")));
    other.reset();
    EXPECT_EQ(text(), "");
}

TEST_F(PropertyPanels, ANodeShowsItsPartsAndItsInternalsClosed) {
    ModelBuilder builder = test::layeredModel(3);
    builder.node(4).attributes = {{"options", Attributes{{"fast", true}}}};
    builder.node(4).properties = {{"Stack trace", Str("a.py, line 1\n  x = f(x)\n")}};
    builder.node(4).internals = {{"_stream", std::int64_t{3}}};
    SelectionPanel panel;
    open(panel, std::move(builder));
    document.select({element("linear_1")});
    EXPECT_TRUE(comesToShow("Cost\n  Parameters: 32\n  Weights: 32 B\n  FLOPs: unknown"));
    EXPECT_THAT(text(),
                AllOf(HasSubstr("linear: Multiplies by a weight."), HasSubstr("Operator: aten::linear"),
                      HasSubstr("Module: model.layers.1.self_attn.q_proj"), HasSubstr("input: relu_0  float32[1,64]"),
                      HasSubstr("q_proj.weight  int8[4,8]"), HasSubstr("options: {fast: True}")));
    EXPECT_TRUE(rowOf(*tree, "fast: True").isValid());
    EXPECT_TRUE(tree->isExpanded(rowOf(*tree, "Stack trace")));
    EXPECT_FALSE(tree->isExpanded(rowOf(*tree, "Internals")));

    click(*tree, rowOf(*tree, "Internals"));
    document.select({element("relu_1")});
    document.select({element("linear_1")});
    EXPECT_TRUE(tree->isExpanded(rowOf(*tree, "Internals")));
}

TEST_F(PropertyPanels, ANodeShowsItsVersionItsGuessesAndWhatIsNotSpelledOut) {
    ModelBuilder builder = test::layeredModel(3);
    builder.node(4).op = builder.addOperator(nullptr, "Softmax", {}, 13);
    builder.node(4).edgesGuessed = true;
    builder.node(4).attributes = {{"blob", OpaqueBytes(Bytes::owning(std::string(1536, 'x')))},
                                  {"table", DatumList{std::int64_t{1}, Omitted{7}}}};
    SelectionPanel panel;
    open(panel, std::move(builder));
    document.select({element("linear_1")});
    EXPECT_THAT(text(), AllOf(HasSubstr("Operator version: 13"), HasSubstr("Its edges are guessed"),
                              HasSubstr("blob: 1.5 KiB of binary data"), HasSubstr("table: [1, …]")));
    EXPECT_TRUE(rowOf(*tree, "1: … (too long").isValid());
    document.select({kNone, value("relu_0")});
    EXPECT_THAT(text(), HasSubstr("guessed"));
    document.select({element("relu_2")});
    EXPECT_THAT(text(), AllOf(Not(HasSubstr("version")), Not(HasSubstr("guessed"))));
}

TEST_F(PropertyPanels, GraphAttributesUnparsedPartsAndDefaultsShow) {
    ModelBuilder builder = test::layeredModel(1);
    Graph& graph = builder.graph(0);
    graph.attributes = {{"Output structure", Str("{logits: *}")}};
    graph.signature.inputs = {{.kind = "user_input", .name = "x", .value = graph.inputs[0], .defaultValue = 0.5}};
    builder.addUnparsed("Trailer", OpaqueBytes(Bytes::owning("abc")));
    ModelPanel panel;
    open(panel, std::move(builder));
    EXPECT_THAT(text(), AllOf(HasSubstr("Graph attributes\n  Output structure: {logits: *}"),
                              HasSubstr("Unparsed parts\n  Trailer: 3 B of binary data")));

    SignaturePanel signature;
    dock(signature);
    auto& table = *signature.findChild<QAbstractItemView*>();
    table.selectAll();
    EXPECT_THAT(copyFrom(&table), HasSubstr("= 0.5\t\"float32[1,64]\"\n"));
    SelectionPanel selection;
    dock(selection);
    document.select({kNone, value("x")});
    EXPECT_THAT(selection.findChild<PropertyTree*>()->allText().toStdString(), HasSubstr("Default: 0.5"));
}

TEST_F(PropertyPanels, AGroupInANeighbourhoodSaysThatItsCostIsOfAPart) {
    SelectionPanel panel;
    open(panel);
    document.setFilter({.only = {4, 5, 6}});
    settle();
    document.select({element("model.layers.1.self_attn")});
    EXPECT_TRUE(comesToShow("Cost of the part that is shown\n"));
}

TEST_F(PropertyPanels, AGroupShowsWhatEntersAndLeaves) {
    SelectionPanel panel;
    open(panel);
    document.select({element("model.layers.1.self_attn")});
    EXPECT_TRUE(comesToShow("Activations: 512 B"));
    EXPECT_THAT(text(), AllOf(HasSubstr("models.Attention"), HasSubstr("Nodes: 2"), HasSubstr("Parameters: 32"),
                              HasSubstr("Inputs\n  relu_0"), HasSubstr("Outputs\n  softmax_1")));
}

TEST_F(PropertyPanels, LinksLeadThroughTheGraphByMouseAndKeyboard) {
    SelectionPanel panel;
    open(panel);
    document.select({element("linear_1")});
    QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, tree->valueRect(rowOf(*tree, "input: relu_0")).center());
    EXPECT_EQ(document.selection(), (Selection{kNone, value("relu_0")}));
    EXPECT_THAT(text(), AllOf(HasSubstr("Producer\n  relu_0"), HasSubstr("Consumers\n  linear_1")));

    tree->setCurrentIndex(rowOf(*tree, "linear_1"));
    QTest::keyClick(tree, Qt::Key_Return);
    settle();
    EXPECT_EQ(document.selection().element, element("linear_1"));
    EXPECT_EQ(document.diagram()->visible(element("linear_1")), element("linear_1"));
}

TEST_F(PropertyPanels, AWeightShowsItsFirstValuesAndItsTypeLeadsToIt) {
    ModelBuilder builder = test::layeredModel(3);
    builder.tensor(2).data = {};
    SelectionPanel panel;
    open(panel, std::move(builder));
    QSignalSpy chosen(&panel, &SelectionPanel::tensorChosen);
    document.select({kNone, value("model.layers.1.self_attn.q_proj.weight")});
    EXPECT_TRUE(comesToShow("First values\n  [0, 1, 2, 3,"));
    tree->setCurrentIndex(rowOf(*tree, "Type: int8[4,8]"));
    QTest::keyClick(tree, Qt::Key_Space);
    panel.hide();
    document.select({kNone, value("model.layers.2.self_attn.q_proj.weight")});
    ASSERT_EQ(chosen.size(), 1);
    EXPECT_EQ(chosen[0][0].toUInt(), 1U);
    panel.show();
    EXPECT_TRUE(comesToShow("First values"));
    EXPECT_THAT(text(), Not(HasSubstr("[0")));
}

TEST_F(PropertyPanels, AWeightShowsItsAttributesAndLeadsToTheTensorsThatItWraps) {
    ModelBuilder builder = test::layeredModel(3);
    builder.tensor(0).attributes = {{"block_size", std::int64_t{32}}};
    builder.tensor(0).wrapped = {2};
    SelectionPanel panel;
    open(panel, std::move(builder));
    QSignalSpy chosen(&panel, &SelectionPanel::tensorChosen);
    document.select({kNone, value("model.layers.0.self_attn.q_proj.weight")});
    EXPECT_THAT(text(), HasSubstr("Attributes\n  block_size: 32"));
    tree->setCurrentIndex(tree->model()->index(0, 0, rowOf(*tree, "Wrapped tensors")));
    QTest::keyClick(tree, Qt::Key_Space);
    ASSERT_EQ(chosen.size(), 1);
    EXPECT_EQ(chosen[0][0].toUInt(), 2U);
}

TEST_F(PropertyPanels, ALongListIsCutIntoRangesAndCopiedWhole) {
    ModelBuilder builder = test::layeredModel(1);
    std::vector<int> numbers(10'001, 7);
    numbers.back() = 42;
    builder.addSection("Table", {{"Offsets", integerList(numbers)}});
    ModelPanel panel;
    open(panel, std::move(builder));
    const QModelIndex list = rowOf(*tree, "Offsets");
    ASSERT_EQ(tree->model()->rowCount(list), 2);
    EXPECT_EQ(tree->model()->rowCount(tree->model()->index(0, 0, list)), 100);
    EXPECT_TRUE(rowOf(*tree, "10000: 42").isValid());
    tree->setCurrentIndex(list);
    EXPECT_EQ(copyFrom(tree).size(), 3 * numbers.size() + 1);
}

TEST_F(PropertyPanels, LongTextWrapsAndSourceCodeOpensWhole) {
    ModelBuilder builder = test::layeredModel(1);
    std::string source;
    for (int line = 0; line < 5000; ++line) source += fmt::format("  x = f(x, {})\n", line);
    builder.addSection("Code", {{"Path", builder.intern(std::string(300, 'w'))}, {"model.py", builder.intern(source)}});
    ModelPanel panel;
    open(panel, std::move(builder));
    const QRect wrapped = tree->valueRect(rowOf(*tree, "Path"));
    EXPECT_LE(wrapped.right(), tree->viewport()->width());
    EXPECT_GT(wrapped.height(), 4 * tree->fontMetrics().height());
    EXPECT_TRUE(tree->visualRect(rowOf(*tree, "Path")).contains(wrapped));

    tree->setCurrentIndex(rowOf(*tree, "model.py"));
    EXPECT_EQ(copyFrom(tree), source);
    tree->setCurrentIndex(rowOf(*tree, "Open in a window"));
    QTest::keyClick(tree, Qt::Key_Return);
    const auto* editor = panel.findChild<QPlainTextEdit*>();
    ASSERT_NE(editor, nullptr);
    EXPECT_TRUE(eventually([&] { return editor->toPlainText().toStdString() == source; }));
}

TEST_F(PropertyPanels, MarkupAndControlCharactersStayText) {
    ModelBuilder builder = test::layeredModel(1);
    builder.node(1).name = "<img src=x>&amp;\x1b[2J";
    SelectionPanel panel;
    open(panel, std::move(builder));
    document.select({hierarchy().elementOfNode[1]});
    tree->setCurrentIndex(rowOf(*tree, "Name"));
    EXPECT_THAT(copyFrom(tree), testing::StrCaseEq("<img src=x>&amp;\\x1b[2J"));
}

TEST_F(PropertyPanels, ValuesShareAColumnHoweverLongTheirNamesAre) {
    ModelBuilder builder = test::layeredModel(1);
    Attributes rows;
    for (std::size_t length = 1; length < 60; ++length)
        rows.push_back({builder.intern(std::string(length, 'n')), ByteCount{1}});
    builder.addSection("Sizes", rows);
    ModelPanel panel;
    open(panel, std::move(builder));
    const auto valueRect = [&](int row) {
        return tree->valueRect(tree->model()->index(row, 0, rowOf(*tree, "Sizes")));
    };
    for (const int width : {340, 240}) {
        panel.resize(width, 800);
        for (int row = 1; row < std::ssize(rows); ++row) EXPECT_EQ(valueRect(row).left(), valueRect(0).left()) << row;
        EXPECT_LT(valueRect(0).right(), tree->viewport()->width());
    }
}

TEST_F(PropertyPanels, TheContextMenuCopies) {
    SelectionPanel panel;
    open(panel);
    document.select({element("conv_1")});
    tree->setCurrentIndex(rowOf(*tree, "Attributes"));
    QContextMenuEvent event(QContextMenuEvent::Mouse, {5, 5}, {5, 5});
    QApplication::sendEvent(tree->viewport(), &event);
    const auto* menu = tree->findChild<QMenu*>();
    ASSERT_NE(menu, nullptr);
    menu->actions().front()->trigger();
    EXPECT_EQ(QApplication::clipboard()->text().toStdString(), "Attributes\n  stride: [1, 2]\n");
    menu->actions().back()->trigger();
    EXPECT_EQ(QApplication::clipboard()->text(), tree->allText());
}

TEST_F(PropertyPanels, EveryElementAndValueOfRealFilesCanBeShown) {
    SelectionPanel panel;
    panel.setDocument(&document);
    panel.show();
    tree = panel.findChild<PropertyTree*>();
    for (const char* file : {"export/control_flow_torch2.14.pt2", "executorch/et141_xnnpack_int8.pte", "om/edges.om",
                             "om/attributes.om", "checkpoint/sparse_meta_torch2.14.pt", "onnx/if_in_loop.onnx"}) {
        show(document, test::loadData(file));
        for (const Selection selection : allSelections()) {
            document.select(selection);
            EXPECT_GE(tree->allText().count(u'\n'), 2) << file << text();
        }
    }
}

TEST_F(PropertyPanels, SignatureRowsAndTheGraphSelectEachOther) {
    show(document, test::loadData("export/input_kinds_torch2.14.pt2"));
    SignaturePanel panel;
    dock(panel);
    auto& table = *panel.findChild<QTreeView*>();
    const QModelIndex buffers = rowOf(table, "Buffers");
    EXPECT_FALSE(table.isExpanded(buffers));
    std::vector<SignatureEntry> entries = hierarchy().rootGraph().signature.inputs;
    std::erase_if(entries, [](const SignatureEntry& entry) { return entry.kind != "buffer"; });
    document.select({kNone, entries.at(1).value});
    EXPECT_EQ(table.currentIndex(), table.model()->index(1, 0, buffers));
    EXPECT_TRUE(table.isExpanded(buffers));
    QTest::keyClick(&table, Qt::Key_Up);
    EXPECT_EQ(document.selection().value, entries[0].value);
    click(table, table.model()->index(1, 0, buffers));
    EXPECT_EQ(document.selection().value, entries[1].value);
    table.selectAll();
    EXPECT_THAT(copyFrom(&table), AllOf(HasSubstr("not persistent"), HasSubstr(" (constant)"), HasSubstr("Outputs\t")));
}

} // namespace
} // namespace netlens::ui
