#include "tests/support/files.h"
#include "tests/support/tensors.h"
#include "tests/ui/common/find_widgets.h"
#include "tests/ui/common/waiting.h"
#include "ui/tensor/heat_map_chart.h"
#include "ui/tensor/histogram_chart.h"
#include "ui/tensor/statistics_panel.h"
#include "ui/tensor/tensor_inspector.h"
#include "ui/tensor/value_table.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLabel>
#include <QPushButton>
#include <QSignalSpy>
#include <QTabWidget>
#include <QTest>
#include <QThread>
#include <QToolButton>

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

namespace netlens::ui {
namespace {

using test::makeTensor;
using test::withName;
using testing::HasSubstr;

/// Counts reads, and makes them slow while `slow` is set.
class WatchedStore : public ByteStore {
public:
    void read(std::uint64_t, std::span<char> out) const override {
        ++reads;
        EXPECT_NE(QThread::currentThread(), QApplication::instance()->thread());
        if (slow) QThread::msleep(50);
        std::ranges::fill(out, 1);
    }
    mutable std::atomic<int> reads = 0;
    std::atomic<bool> slow = true;
};

class Inspector : public testing::Test {
protected:
    void open(const Tensor& tensor) {
        inspector.setTensor(test::modelOf({tensor}), 0);
        inspector.show();
        settle();
    }
    void settle() {
        ASSERT_TRUE(eventually([&] { return !inspector.busy(); }));
    }
    std::string currentText() {
        EXPECT_TRUE(eventually([&] { return table->currentIndex().data().isValid(); }));
        return table->currentIndex().data().toString().toStdString();
    }
    static Tensor cube() {
        std::vector<float> counting(24);
        std::iota(counting.begin(), counting.end(), 1);
        counting[22] = NAN;
        return withName("<b>cube", makeTensor("float32", counting, {2, 3, 4}));
    }

    TensorInspector inspector;
    ValueTable* table = inspector.findChild<ValueTable*>();
    QTabWidget* tabs = inspector.findChild<QTabWidget*>();
};

TEST_F(Inspector, GoesToTheFirstNanAndThroughSlices) {
    open(cube());
    EXPECT_THAT(visibleText(inspector), testing::AllOf(HasSubstr("<b>cube|float32[2,3,4]"), HasSubstr("Maximum|24|")));
    EXPECT_LE(tabs->parentWidget()->minimumSizeHint().width(), 360);
    EXPECT_EQ(currentText(), "1");
    namedChild<QToolButton>(inspector, "NaN: go to the first")->click();
    EXPECT_EQ(currentText(), "nan");
    namedChild<QDoubleSpinBox>(inspector, "Index along dimension 0")->stepDown();
    EXPECT_EQ(currentText(), "11");
    QTest::keyClick(table, Qt::Key_Left);
    EXPECT_EQ(namedChild<QDoubleSpinBox>(inspector, "Index along dimension 2")->value(), 1);

    QTest::keyClick(namedChild<QComboBox>(inspector, "Rows"), Qt::Key_Up);
    table->selectAll();
    const QSignalSpy copied(QApplication::clipboard(), &QClipboard::dataChanged);
    QTest::keyClick(table, Qt::Key_C, Qt::ControlModifier);
    ASSERT_TRUE(eventually([&] { return !copied.isEmpty(); }));
    EXPECT_EQ(QApplication::clipboard()->text().toStdString(), "9\t10\t11\t12\n21\t22\tnan\t24");
}

TEST_F(Inspector, NoFigureIsCutShortInASmallDock) {
    QWidget dock;
    inspector.setParent(&dock);
    inspector.resize(200, 150);
    dock.show();
    open(makeTensor<double>("float64", {-1.0 / 3e7, 1.0 / 7}));
    const QList<QLabel*> labels = inspector.findChild<StatisticsPanel*>()->findChildren<QLabel*>();
    ASSERT_FALSE(labels.isEmpty());
    const auto isWhole = [](const QLabel* label) { return label->width() >= label->minimumSizeHint().width(); };
    EXPECT_TRUE(eventually([&] { return std::ranges::all_of(labels, isWhole); }));
    inspector.setParent(nullptr);
}

TEST_F(Inspector, ChartsWorkByKeyboard) {
    open(cube());
    tabs->setCurrentIndex(2);
    settle();
    auto* histogram = inspector.findChild<HistogramChart*>();
    QTest::keyClick(histogram, Qt::Key_End);
    EXPECT_THAT(histogram->accessibleDescription().toStdString(), testing::EndsWith("… 24: 1"));

    tabs->setCurrentIndex(1);
    settle();
    auto* map = inspector.findChild<HeatMapChart*>();
    for (const Qt::Key key : {Qt::Key_Home, Qt::Key_Down, Qt::Key_Right}) QTest::keyClick(map, key);
    EXPECT_EQ(map->caption().toStdString(), "Row 1, column 1: 6");
    QTest::keyClick(map, Qt::Key_Return);
    EXPECT_EQ(currentText(), "6");
}

TEST_F(Inspector, ShowsAndSavesDequantizedNumbers) {
    Tensor tensor = makeTensor<std::int8_t>("qint8", {7});
    tensor.quantization = Quantization{.scale = 0.5, .zeroPoint = 2};
    open(tensor);
    EXPECT_EQ(currentText(), "7");
    QTest::keyClick(namedChild<QComboBox>(inspector, "Numbers to show"), Qt::Key_Down);
    settle();
    EXPECT_EQ(currentText(), "2.5");
    const test::TemporaryFolder folder;
    auto* save = namedChild<QPushButton>(inspector, "Save…");
    save->click();
    // As when the file is reloaded behind the dialog.
    open(cube());
    Q_EMIT inspector.findChild<QFileDialog*>()->fileSelected(QString::fromStdString(folder.path("x.npy")));
    EXPECT_FALSE(save->isEnabled());
    settle();
    EXPECT_TRUE(save->isEnabled());
    EXPECT_THAT(test::readFile(folder.path("x.npy")),
                testing::EndsWith(makeTensor<float>("float32", {2.5}).data.readAll()));
}

TEST_F(Inspector, ReachesAnyElementOfAHugeTensor) {
    Tensor tensor = makeTensor<float>("float32", {1, 2}, {1'000'000'000'000, 2});
    tensor.strides = {0, 1};
    open(tensor);
    namedChild<QDoubleSpinBox>(inspector, "Index along dimension 0")->setValue(999'999'999'999);
    namedChild<QDoubleSpinBox>(inspector, "Index along dimension 1")->setValue(1);
    EXPECT_EQ(currentText(), "2");
    EXPECT_EQ(table->model()->headerData(table->currentIndex().row(), Qt::Vertical).toLongLong(), 999'999'999'999);
}

TEST_F(Inspector, EveryTabTakesEmptyScalarAndMissingTensors) {
    Tensor scalar = makeTensor<float>("float32", {5});
    scalar.shape = {};
    for (int tab = 0; tab < tabs->count(); ++tab) {
        tabs->setCurrentIndex(tab);
        open(makeTensor<float>("float32", {}, {0, 3}));
        EXPECT_THAT(visibleText(inspector), HasSubstr("Elements|0|"));
        open(scalar);
        EXPECT_FALSE(inspector.grab().isNull());
        EXPECT_THAT(visibleText(inspector), HasSubstr("Mean|5|"));
        open({.dtype = dtypeNamed("float32"), .shape = {2}});
        EXPECT_THAT(visibleText(inspector), HasSubstr("does not hold"));
    }
}

TEST_F(Inspector, ReadsOnlyWhileVisibleAndCanBeCancelled) {
    const auto store = std::make_shared<WatchedStore>();
    inspector.setTensor(
        test::modelOf({{.dtype = dtypeNamed("float32"), .shape = {4096, 4096}, .data = {store, 1U << 26U}}}), 0);
    QTest::qWait(20);
    EXPECT_EQ(store->reads, 0);
    inspector.show();
    auto* cancel = namedChild<QPushButton>(inspector, "Cancel");
    ASSERT_TRUE(eventually([&] { return cancel->isVisible(); }));
    cancel->click();
    EXPECT_FALSE(inspector.busy());
    store->slow = false;
    namedChild<QPushButton>(inspector, "Try again")->click();
    settle();
    EXPECT_THAT(visibleText(inspector), HasSubstr("Elements|16777216|"));
}

} // namespace
} // namespace netlens::ui
