#include "tests/support/queries.h"
#include "tests/ui/window/window_fixture.h"

#include <QFile>

namespace netlens::ui {
namespace {

TEST_F(Window, SavesTheSelectionAsAModel) {
    const std::string model = folder.write("model.onnx", test::readData("onnx/functions.onnx"));
    open(model);
    choose("saveSelection");
    EXPECT_THAT(banners(), testing::HasSubstr("Select the node or the group"));

    document().select({element("/4/Gate")});
    choose("saveSelection");
    pickFile(folder.path("part.onnx"));
    ASSERT_TRUE(eventually([&] { return QFile::exists(QString::fromStdString(folder.path("part.onnx"))); }));
    const auto part = test::loadFile(folder.path("part.onnx"));
    EXPECT_EQ(part->graphs[0].nodes.size(), 1U);
    EXPECT_EQ(test::tensorNamed(*part, "4.scale").elementCount(), 4U);
    EXPECT_EQ(part->typeOf(part->graphs[0].inputs.at(0)).shape, shapeOf(std::array{2, 4}));
}

TEST_F(Window, SaysThatAFormatCannotSaveASelection) {
    openData(kCnn);
    choose("saveSelection");
    EXPECT_THAT(banners(), testing::HasSubstr("cannot save a part"));
}

} // namespace
} // namespace netlens::ui
