#include "tests/ui/panels/panel_fixture.h"
#include "ui/panels/infer_shapes_dialog.h"

#include <QLineEdit>

namespace netlens::ui {
namespace {

class Inference : public PanelFixture {
protected:
    /// A real CNN that has lost all types but those of its weights.
    void showStripped(bool withExample) {
        auto model = std::make_shared<Model>(*test::loadData("export/cnn_torch2.14.pt2"));
        Graph& graph = model->graphs[model->roots.front()];
        if (withExample) graph.exampleInputs = {model->values[graph.inputs.front()].type};
        truth = model->typeOf(graph.outputs.front());
        input = *model->typeOf(graph.inputs.front()).shape;
        for (Value& each : model->values) each.type = each.tensor == kNone ? kNone : each.type;
        show(document, model);
    }
    [[nodiscard]] std::optional<Shape> outputShape() {
        settle();
        return hierarchy().model->typeOf(hierarchy().model->graphs[hierarchy().graph].outputs.front()).shape;
    }
    [[nodiscard]] QString inputText(int batch) const {
        return QString::fromStdString(
            fmt::format("float32[{},{},{},{}]", batch, input[1].size, input[2].size, input[3].size));
    }

    Type truth;
    Shape input;
};

TEST_F(Inference, StartsFromTheFilesExample) {
    showStripped(true);
    InferShapesDialog dialog(&document);
    dialog.show();
    EXPECT_EQ(dialog.findChild<QLineEdit*>()->text(), inputText(input[0].size));
    QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_Return);
    const std::size_t nodes = hierarchy().model->nodes.size();
    ASSERT_TRUE(comesToSay(dialog, fmt::format("got a shape: {0}. Now {0} of {0}", nodes).c_str()));
    EXPECT_EQ(outputShape(), truth.shape);
}

TEST_F(Inference, EachRunStartsFromTheLoadedModel) {
    showStripped(false);
    for (const int batch : {5, 9}) {
        InferShapesDialog dialog(&document);
        dialog.show();
        auto& edit = *dialog.findChild<QLineEdit*>();
        EXPECT_EQ(edit.text(), batch == 5 ? QString() : inputText(5));
        edit.setText(QStringLiteral("float32[1,"));
        dialog.infer();
        EXPECT_TRUE(comesToSay(dialog, "does not describe an input"));
        edit.setText(inputText(batch));
        dialog.infer();
        ASSERT_TRUE(comesToSay(dialog, "got a shape"));
        EXPECT_EQ(outputShape().value().front().size, batch);
    }
}

TEST_F(Inference, AResultForAModelThatWasReplacedIsDropped) {
    showStripped(true);
    InferShapesDialog dialog(&document);
    dialog.show();
    dialog.infer();
    show(document, test::layeredModel(1).finish());
    EXPECT_TRUE(comesToSay(dialog, "has changed"));
    settle();
    EXPECT_EQ(hierarchy().model->nodes.size(), 4U);
}

} // namespace
} // namespace netlens::ui
