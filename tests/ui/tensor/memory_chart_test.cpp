#include "core/model/builder.h"
#include "tests/ui/common/find_widgets.h"
#include "tests/ui/common/waiting.h"
#include "ui/tensor/arena_chart.h"
#include "ui/tensor/memory_chart.h"

#include <QSignalSpy>
#include <QTest>

#include <gmock/gmock.h>

namespace netlens::ui {
namespace {

using testing::HasSubstr;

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
    ASSERT_TRUE(eventually([&] { return !panel.busy(); }));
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
