#include "tests/support/files.h"
#include "tests/support/tensors.h"
#include "ui/common/data_table.h"
#include "ui/tensor/arena_chart.h"
#include "ui/tensor/heat_map_chart.h"
#include "ui/tensor/histogram_chart.h"
#include "ui/tensor/memory_chart.h"
#include "ui/tensor/statistics_panel.h"
#include "ui/tensor/tensor_inspector.h"
#include "ui/tensor/value_table.h"
#include "ui/tensor/weights_model.h"
#include "ui/tensor/weights_table.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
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

/// In milliseconds; the sanitizers make reading many times slower.
constexpr int kPatience = 120'000;

using test::makeTensor;
using test::withName;
using testing::ElementsAre;
using testing::HasSubstr;

std::string visibleText(const QWidget& widget) {
    std::string text;
    for (const QLabel* label : widget.findChildren<QLabel*>()) {
        if (label->isVisible()) text += label->text().toStdString() + "|";
    }
    return text;
}

template <typename Widget>
Widget* namedChild(const QWidget& parent, const char* name) {
    for (Widget* child : parent.findChildren<Widget*>()) {
        if (child->accessibleName().toStdString() == name || child->property("text").toString().toStdString() == name)
            return child;
    }
    throw std::runtime_error(name);
}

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
        ASSERT_TRUE(QTest::qWaitFor([&] { return !inspector.busy(); }, kPatience));
    }
    std::string currentText() {
        EXPECT_TRUE(QTest::qWaitFor([&] { return table->currentIndex().data().isValid(); }, kPatience));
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
    ASSERT_TRUE(QTest::qWaitFor([&] { return !copied.isEmpty(); }, kPatience));
    EXPECT_EQ(QApplication::clipboard()->text().toStdString(), "9\t10\t11\t12\n21\t22\tnan\t24");
}

TEST_F(Inspector, NoFigureIsCutShortInASmallDock) {
    QWidget dock;
    inspector.setParent(&dock);
    inspector.resize(200, 150);
    dock.show();
    open(makeTensor<double>("float64", {-1.0 / 3e7, 1.0 / 7}));
    const QList<QLabel*> labels = inspector.findChild<StatisticsPanel*>()->findChildren<QLabel*>();
    const auto isWhole = [](const QLabel* label) { return label->width() >= label->minimumSizeHint().width(); };
    EXPECT_TRUE(QTest::qWaitFor([&] { return std::ranges::all_of(labels, isWhole); }, kPatience));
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
    ASSERT_TRUE(QTest::qWaitFor([&] { return cancel->isVisible(); }, kPatience));
    cancel->click();
    EXPECT_FALSE(inspector.busy());
    store->slow = false;
    namedChild<QPushButton>(inspector, "Try again")->click();
    settle();
    EXPECT_THAT(visibleText(inspector), HasSubstr("Elements|16777216|"));
}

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
        ASSERT_TRUE(QTest::qWaitFor([&] { return !weights.busy(); }, kPatience));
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

TEST(MemoryChart, TakesAnySizeOfDock) {
    constexpr std::uint64_t kSize = std::uint64_t{1} << 40U;
    ModelBuilder builder;
    const GraphId graph = builder.addGraph("forward");
    builder.graph(graph).memoryPlan = {{{"large", kSize}}, {{kNone, 0, 0, kSize, 0, 0}}, {kNone}};
    ArenaChart chart;
    const auto model = std::move(builder).finish();
    Progress progress;
    chart.setArena(
        std::make_shared<ArenaPicture>(model, std::make_shared<MemoryUse>(memoryUseOf(*model, graph, progress)), 0));
    for (int size = 1; size < 120; ++size) {
        chart.resize(200, size);
        QTest::keyClick(&chart, Qt::Key_Plus);
        EXPECT_FALSE(chart.grab().isNull());
    }
    chart.resize(300, 300);
    QTest::mouseClick(&chart, Qt::LeftButton);
    EXPECT_EQ(chart.current(), 0);
}

TEST(MemoryChart, NamesBandsOfThinBoxesAndZoomsUntilBoxesCanBeRead) {
    constexpr std::uint32_t kCaches = 600;
    constexpr std::uint32_t kSteps = 5000;
    ModelBuilder builder;
    const GraphId graph = builder.addGraph("forward");
    MemoryPlan plan{{{"arena", 256 * (kCaches + 1)}}, {}, std::vector<NodeId>(kSteps, kNone)};
    for (std::uint32_t index = 1; index <= kCaches; ++index)
        plan.blocks.push_back({builder.addValue("cache"), 0, 256 * index, 256, 0, kSteps - 1});
    for (std::uint32_t step = 0; step < kSteps; step += 2) plan.blocks.push_back({kNone, 0, 0, 256, step, step + 1});
    builder.graph(graph).memoryPlan = std::move(plan);
    const auto model = std::move(builder).finish();
    Progress progress;
    ArenaChart chart;
    chart.resize(480, 250);
    chart.setArena(
        std::make_shared<ArenaPicture>(model, std::make_shared<MemoryUse>(memoryUseOf(*model, graph, progress)), 0));
    EXPECT_EQ(chart.shownNames().join(u'|').toStdString(), "Input or state ×600");
    chart.zoomToPeak();
    EXPECT_THAT(chart.shownNames().join(u'|').toStdString(),
                testing::AllOf(HasSubstr("Workspace"), HasSubstr("· cache")));
}

TEST(MemoryChart, MarksThePeakAndLinksBothWays) {
    ModelBuilder builder;
    const GraphId graph = builder.addGraph("forward");
    const ValueId early = builder.addValue("early");
    const ValueId late = builder.addValue("late");
    const ValueId apart = builder.addValue("apart");
    builder.graph(graph).memoryPlan = {{{"small", 8}, {"large", 100}},
                                       {{early, 1, 0, 40, 0, 2}, {late, 1, 50, 50, 2, 3}, {apart, 0, 0, 8, 0, 0}},
                                       std::vector<NodeId>(4, kNone)};
    MemoryChart panel;
    panel.setGraph(std::move(builder).finish(), graph);
    panel.resize(700, 280);
    panel.show();
    ASSERT_TRUE(QTest::qWaitFor([&] { return !panel.busy(); }));
    const QSignalSpy chosen(&panel, &MemoryChart::valueChosen);
    auto* chart = panel.findChild<ArenaChart*>();
    EXPECT_EQ(chart->caption().toStdString(), "Peak: 90 B of 100 B\nInstruction 2");

    QTest::mouseClick(chart, Qt::LeftButton, {}, {chart->width() - 30, 50});
    ASSERT_EQ(chosen.size(), 1);
    EXPECT_EQ(chosen[0][0].toUInt(), late);
    panel.highlightValue(apart);
    EXPECT_THAT(chart->caption().toStdString(), testing::StartsWith("Input or state · apart"));
    EXPECT_EQ(chosen.size(), 1);
    panel.setGraph(nullptr, kNone);
    EXPECT_THAT(visibleText(panel), HasSubstr("no memory plan"));
}

} // namespace
} // namespace netlens::ui
