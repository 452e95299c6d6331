#include "tests/formats/gguf/gguf_writer.h"
#include "tests/ui/window/window_fixture.h"
#include "ui/compare/difference_list.h"
#include "ui/tensor/layer_map.h"
#include "ui/tensor/slice_picker.h"
#include "ui/tensor/weights_model.h"
#include "ui/tensor/weights_table.h"

#include <QComboBox>
#include <QTabWidget>
#include <QTableView>

namespace netlens::ui {
namespace {

TEST_F(Window, AFolderOpensUnderItsName) {
    openData("safetensors/sharded/");
    EXPECT_EQ(tabs().tabText(0).toStdString(), "sharded");
    EXPECT_EQ(document().model()->format, "safetensors");
}

TEST_F(Window, AnAdapterIsComparedWithItsBaseFolder) {
    window->compareFiles({test::dataPath("safetensors/llama")}, {test::dataPath("safetensors/lora")});
    settle();
    const auto* list = shown<DifferenceList>();
    ASSERT_NE(list, nullptr);
    EXPECT_EQ(list->model()->rowCount(), 3);
}

TEST_F(Window, CheckingWeightsLeadsToTheWorstElementFromTheTableAndTheMap) {
    std::vector<float> even(32 * 32, 1);
    for (std::size_t at = 0; at < even.size(); at += 3) even[at] = -1;
    std::vector<float> spiked = even;
    spiked[5 * 32 + 6] = 75;
    even[2 * 32 + 3] = 2;
    open(folder.write("m.gguf", test::GgufWriter()
                                    .floats("blk.0.ffn_up.weight", {32, 32}, even)
                                    .floats("blk.1.ffn_up.weight", {32, 32}, spiked)
                                    .file()));
    press(Qt::CTRL | Qt::SHIFT | Qt::Key_W);
    auto* weights = shown<WeightsTable>();
    ASSERT_NE(weights, nullptr);
    weights->checkAll();
    ASSERT_TRUE(eventually([&] { return !weights->busy(); }));
    const auto inspects = [&](int row, int column) {
        return eventually([&] {
            const auto* picker = shown<SlicePicker>();
            return picker != nullptr && picker->row() == row && picker->column() == column;
        });
    };
    auto* table = weights->findChild<QTableView*>();
    EXPECT_EQ(table->model()->index(0, WeightsModel::Name).data().toString().toStdString(), "blk.1.ffn_up.weight");
    table->selectionModel()->select(table->model()->index(0, 0),
                                    QItemSelectionModel::Select | QItemSelectionModel::Rows);
    EXPECT_TRUE(inspects(5, 6));

    QTest::keyClick(weights->findChild<QComboBox*>(), Qt::Key_Down);
    ASSERT_TRUE(eventually([&] { return !weights->busy(); }));
    auto* map = weights->findChild<LayerMap*>();
    EXPECT_FALSE(map->grab().isNull());
    QTest::keyClick(map, Qt::Key_Home);
    EXPECT_THAT(map->caption().toStdString(), testing::StartsWith("blk.0.ffn_up.weight[2, 3]\nPeak in deviations"));
    QTest::keyClick(map, Qt::Key_Return);
    EXPECT_TRUE(inspects(2, 3));
}

} // namespace
} // namespace netlens::ui
