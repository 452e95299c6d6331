// Shapes that the window infers without being asked.

#include "app/formats.h"
#include "core/model/describe.h"
#include "tests/support/chain_format.h"
#include "tests/support/queries.h"
#include "tests/ui/window/window_fixture.h"
#include "ui/panels/infer_shapes_dialog.h"

#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace netlens::ui {
namespace {

class UnaskedShapes : public Window {
protected:
    /// An ONNX model as text: `length` nodes in a row, all of them Relu but for one at `mysteryAt`.
    [[nodiscard]] std::string writeRow(int length, int mysteryAt = -1) const {
        std::string text = "ir_version: 10 graph { input { name: 'v0' type { tensor_type { elem_type: 1 shape { dim { "
                           "dim_param: 'batch' } dim { dim_value: 3 } } } } } ";
        for (int index = 0; index < length; ++index) {
            text += fmt::format("node {{ name: 'n&{0}' op_type: '{2}' input: 'v{0}' output: 'v{1}' }} ", index,
                                index + 1, index == mysteryAt ? "Mystery" : "Relu");
        }
        return folder.write("row.onnx", text + fmt::format("output {{ name: 'v{}' }} }}", length));
    }
    [[nodiscard]] std::string typeOf(std::string_view value) const {
        return describeType(document().model()->typeOf(test::valueNamed(*document().model(), value)));
    }
};

TEST_F(UnaskedShapes, AreInTheFirstPictureOfASmallModelAndAfterAReload) {
    open(writeRow(3));
    EXPECT_EQ(typeOf("v3"), "float32[batch,3] (inferred)");
    EXPECT_NE(document().model(), document().loadedModel());
    EXPECT_EQ(shown<QToolButton>("shapeLosses"), nullptr);
    std::ignore = writeRow(4);
    choose("reload");
    EXPECT_EQ(typeOf("v4"), "float32[batch,3] (inferred)");
}

TEST_F(UnaskedShapes, ArriveLaterForALargeModelAndKeepThePlace) {
    const Preferences preferences = inStoredView();
    window->open(
        std::make_shared<Loading>(allFormats(), ModelFile{writeRow(4000)}, preferences.diagramRequest(kExpandAll)));
    QPointF before;
    const auto moveAway = QObject::connect(&document(), &Document::changed, [&] {
        if (!before.isNull()) return;
        EXPECT_EQ(typeOf("v2000"), "");
        document().goTo({element("n&2000")});
        before = onScreen("n&2000");
    });
    ASSERT_TRUE(eventually([&] { return document().model() != nullptr && !typeOf("v2000").empty(); }));
    QObject::disconnect(moveAway);
    EXPECT_EQ(document().selection().element, element("n&2000"));
    EXPECT_LT((onScreen("n&2000") - before).manhattanLength(), 2);
}

TEST_F(UnaskedShapes, TheListOfLossesLeadsToTheNode) {
    open(writeRow(5, 2));
    auto* button = shown<QToolButton>("shapeLosses");
    ASSERT_NE(button, nullptr);
    EXPECT_EQ(button->text().toStdString(), "Shapes lost: 1");
    button->click();
    QAction* entry = button->findChild<QMenu*>()->actions().back();
    EXPECT_EQ(entry->text().toStdString(), "n&&2\tMystery");
    entry->trigger();
    settle();
    EXPECT_EQ(document().selection().element, element("n&2"));
}

TEST_F(UnaskedShapes, TheDialogAsksForNothingThatItCannotUse) {
    start(test::chainFormats());
    open(folder.write("a.chain", "chain a b"));
    choose("inferShapes");
    EXPECT_EQ(shown<InferShapesDialog>()->findChild<QLineEdit*>(), nullptr);
}

} // namespace
} // namespace netlens::ui
