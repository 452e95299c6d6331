// What the window keeps when a file comes back with other ids.

#include "core/model/describe.h"
#include "tests/support/chain_format.h"
#include "tests/support/queries.h"
#include "tests/ui/window/window_fixture.h"
#include "ui/panels/infer_shapes_dialog.h"
#include "ui/tensor/tensor_inspector.h"
#include "ui/tensor/weights_table.h"
#include "ui/window/lazy_dock.h"

#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace netlens::ui {
namespace {

using testing::ElementsAre;

class Reload : public Window {
protected:
    void openChain(const char* content) {
        start(test::chainFormats());
        open(folder.write("a.chain", content));
    }
    void reloadAs(const char* content) {
        folder.write("a.chain", content);
        choose("reload");
    }

    [[nodiscard]] const Model& model() const { return *hierarchy().model; }
    [[nodiscard]] ValueId value(std::string_view name) const { return test::valueNamed(model(), name); }
    [[nodiscard]] std::vector<std::string> neighbourhood() const {
        std::vector<std::string> names;
        for (const NodeId node : hierarchy().filter.only) names.emplace_back(model().nodes[node].name);
        return names;
    }
    [[nodiscard]] bool inspects(const char* name) const {
        return std::ranges::any_of(window->findChild<TensorInspector*>()->findChildren<QLabel*>(),
                                   [&](const QLabel* label) { return label->text() == QLatin1String(name); });
    }
};

TEST_F(Reload, KeepsANeighbourhoodWhileAnyOfItIsLeft) {
    openChain("chain a b c d e f");
    document().select({element("a")});
    choose("neighbourhood");
    reloadAs("chain new a c d e f");
    EXPECT_THAT(neighbourhood(), ElementsAre("a", "c"));
    EXPECT_EQ(document().selectedElement(), element("a"));
    EXPECT_THAT(banners(), testing::HasSubstr("neighbourhood"));

    reloadAs("chain d e f");
    EXPECT_THAT(neighbourhood(), ElementsAre());
    EXPECT_EQ(banners(), "");
}

TEST_F(Reload, KeepsFoldsThatChangeWhileItRuns) {
    openChain("chain p.a p.b c q.a q.b q.c");
    folder.write("a.chain", "chain new p.a p.b c q.a q.b q.c");
    test::chainReadsWait = true;
    action("reload").trigger();
    document().setOpen(element("p"), false);
    const bool folded = eventually([this] { return !isOpen("p"); });
    document().setOpen(element("q"), false);
    test::chainReadsWait = false;
    settle();
    EXPECT_TRUE(folded);
    EXPECT_EQ(model().nodes.front().name, "new");
    EXPECT_FALSE(isOpen("p"));
    EXPECT_FALSE(isOpen("q"));
}

TEST_F(Reload, FreesTheOldModelInANeighbourhoodAndStillBringsTheFoldsBack) {
    openChain("chain a b c d p.a p.b e q.a q.b q.c");
    document().setOpen(element("p"), false);
    settle();
    document().select({element("a")});
    choose("neighbourhood");
    const std::weak_ptr<const Model> old = hierarchy().model;
    reloadAs("chain new a b c d p.a p.b e q.a q.b q.c");
    EXPECT_TRUE(eventually([&] { return old.expired(); }));
    ASSERT_THAT(neighbourhood(), ElementsAre("a", "b", "c"));
    choose("neighbourhood");
    EXPECT_FALSE(isOpen("p"));
    EXPECT_TRUE(isOpen("q"));
}

TEST_F(Reload, InfersAgainFromWhatWasTyped) {
    const auto outputType = [this] {
        return describeType(model().typeOf(model().graphs[hierarchy().graph].outputs[0]));
    };
    openData("torchscript/cnn_traced_torch1.8.pt");
    choose("inferShapes");
    for (const char* batch : {"7", "9"}) {
        const std::string wanted = fmt::format("float32[{},5]", batch);
        const auto inferred = [&] { return outputType().starts_with(wanted); };
        auto* dialog = shown<InferShapesDialog>();
        dialog->findChild<QLineEdit*>()->setText(QString::fromStdString(fmt::format("float32[{},3,16,16]", batch)));
        dialog->infer();
        ASSERT_TRUE(eventually(inferred));
        dialog->reject();

        const std::weak_ptr<const Model> old = hierarchy().model;
        choose("reload");
        EXPECT_TRUE(eventually([&] { return old.expired() && inferred(); }));
        EXPECT_EQ(shown<InferShapesDialog>(), nullptr);
        choose("inferShapes");
    }
}

TEST_F(Reload, SaysWhenTheNewFileLacksTheInputThatWasTyped) {
    open(folder.write("m.pt", test::readData("torchscript/cnn_traced_torch1.8.pt")));
    const std::shared_ptr<const Model> loaded = hierarchy().model;
    choose("inferShapes");
    shown<InferShapesDialog>()->findChild<QLineEdit*>()->setText(QStringLiteral("float32[7,3,16,16]"));
    shown<InferShapesDialog>()->infer();
    ASSERT_TRUE(eventually([&] { return hierarchy().model != loaded; }));
    shown<InferShapesDialog>()->reject();

    folder.write("m.pt", test::readData("torchscript/bert_traced_torch2.10.pt"));
    choose("reload");
    EXPECT_TRUE(eventually([&] { return banners().find("has no input") != std::string::npos; })) << banners();
}

TEST_F(Reload, CountsTheWarningsOfInferenceToo) {
    openData("torchscript/cnn_traced_torch1.8.pt");
    ASSERT_EQ(shown<QToolButton>("warnings"), nullptr);
    choose("inferShapes");
    shown<InferShapesDialog>()->findChild<QLineEdit*>()->setText(QStringLiteral("float32[1]"));
    shown<InferShapesDialog>()->infer();
    ASSERT_TRUE(eventually([this] { return shown<QToolButton>("warnings") != nullptr; }));
    EXPECT_EQ(shown<QToolButton>("warnings")->text().toStdString(), "Warnings: 1");
}

TEST_F(Reload, KeepsTheInspectedTensorAndLeavesAClosedInspectorClosed) {
    openChain("chain a b c");
    document().select({.value = value("a.weight")});
    press(Qt::CTRL | Qt::SHIFT | Qt::Key_W);
    Q_EMIT shown<WeightsTable>()->tensorChosen(model().values[value("b.weight")].tensor);
    shown<LazyDock>("tensor")->close();
    reloadAs("chain new a b c");
    EXPECT_TRUE(inspects("b.weight"));
    EXPECT_EQ(shown<TensorInspector>(), nullptr);

    open(folder.write("b.chain", "chain a b c"));
    EXPECT_FALSE(inspects("b.weight"));
    choose("previousTab");
    EXPECT_TRUE(inspects("a.weight"));
    EXPECT_EQ(shown<TensorInspector>(), nullptr);
}

TEST_F(Reload, GoesBackToTheValueOfTheSameName) {
    openChain("chain a b c");
    document().select({.value = value("b.out")});
    document().select({element("a")});
    reloadAs("chain new a b c");
    choose("back");
    EXPECT_EQ(document().selection().value, value("b.out"));
}

TEST_F(Reload, StaysWithTheSecondOfTwoGraphsThatShareANameAndAWeight) {
    openChain("chain a b chain a c");
    document().showGraph(model().roots[1]);
    settle();
    choose("reload");
    ASSERT_EQ(hierarchy().graph, model().roots[1]);

    press(Qt::CTRL | Qt::SHIFT | Qt::Key_W);
    Q_EMIT shown<WeightsTable>()->tensorActivated(model().values[value("a.weight")].tensor);
    EXPECT_EQ(document().selectedElement(), element("a"));
}

} // namespace
} // namespace netlens::ui
