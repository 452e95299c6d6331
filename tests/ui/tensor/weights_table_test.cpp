#include "tests/support/files.h"
#include "tests/support/tensors.h"
#include "tests/ui/common/find_widgets.h"
#include "tests/ui/common/waiting.h"
#include "ui/common/data_table.h"
#include "ui/tensor/weights_model.h"
#include "ui/tensor/weights_table.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QLineEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QTest>

#include <gmock/gmock.h>

#include <cmath>

namespace netlens::ui {
namespace {

using test::makeTensor;
using test::withName;
using testing::ElementsAre;

class Weights : public testing::Test {
protected:
    Weights() {
        weights.setModel(test::modelOf({withName("layer.10", makeTensor<float>("float32", {1, NAN})),
                                        withName("layer.2", makeTensor<float>("float32", {0, 0, 0})),
                                        withName("=Head", makeTensor<std::int8_t>("int8", {-3}))}));
        weights.show();
    }
    [[nodiscard]] std::vector<std::string> column(int which) const {
        std::vector<std::string> texts;
        for (int row = 0; row < table->model()->rowCount(); ++row)
            texts.push_back(table->model()->index(row, which).data().toString().toStdString());
        return texts;
    }
    void settle() {
        ASSERT_TRUE(eventually([&] { return !weights.busy(); }));
    }

    WeightsTable weights;
    DataTable* table = weights.findChild<DataTable*>();
    QAbstractItemModelTester tester{table->model(), QAbstractItemModelTester::FailureReportingMode::Fatal};
};

TEST_F(Weights, SortsFiltersAndKeepsTheSelection) {
    const QSignalSpy chosen(&weights, &WeightsTable::tensorChosen);
    weights.selectTensor(0);
    table->sortByColumn(WeightsModel::Name, Qt::AscendingOrder);
    EXPECT_THAT(column(WeightsModel::Name), ElementsAre("=Head", "layer.2", "layer.10"));
    EXPECT_EQ(table->currentIndex().row(), 2);
    EXPECT_EQ(chosen.size(), 0);
    QTest::keyClick(table, Qt::Key_Up);
    ASSERT_EQ(chosen.size(), 1);
    EXPECT_EQ(chosen[0][0].toUInt(), 1);
    weights.findChild<QLineEdit*>()->setText(QStringLiteral("INT8 head"));
    EXPECT_THAT(column(WeightsModel::Name), ElementsAre("=Head"));
}

TEST_F(Weights, ChecksAllAndSavesWhatIsShown) {
    weights.copyRows();
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), testing::EndsWith("\n'=Head\tint8\t1\t1\t1\n"));
    namedChild<QPushButton>(weights, "Check all")->click();
    settle();
    EXPECT_THAT(column(WeightsModel::Finding), ElementsAre("NaN", "All zero", ""));
    weights.findChild<QCheckBox*>()->click();
    table->sortByColumn(WeightsModel::Maximum, Qt::AscendingOrder);
    const test::TemporaryFolder folder;
    weights.saveCsv(QString::fromStdString(folder.path("t.csv")));
    settle();
    EXPECT_EQ(test::readFile(folder.path("t.csv")),
              "Name,Problem,Type,Shape,Elements,Bytes,Minimum,Maximum,Mean,Std. deviation,Zeros,NaN,Inf,"
              "Peak in deviations,Row spread,Column spread,Dead channels,Beyond float16,"
              "int8 per tensor,int8 per channel,int4 per tensor,int4 per channel\n"
              "layer.2,All zero,float32,3,3,12,0,0,0,0,3,0,0,,,,,,,,,\n"
              "layer.10,NaN,float32,2,2,8,1,1,1,0,0,1,0,,,,,,,,,\n");
}

} // namespace
} // namespace netlens::ui
