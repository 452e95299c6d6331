#include "tests/bench/timed_window.h"
#include "ui/canvas/graph_view.h"
#include "ui/panels/cost/colour_chooser.h"
#include "ui/panels/search_panel.h"
#include "ui/tensor/arena_chart.h"
#include "ui/window/command_palette.h"
#include "ui/window/node_stepper.h"

#include <QLineEdit>
#include <QTemporaryDir>
#include <QTest>

namespace netlens::ui {
namespace {

void timeSummary(TimedWindow& window) {
    window.time("the Summary panel", [&] { window.showDock("summary"); });
    GraphView& view = *window.currentView();
    const Hierarchy& hierarchy = *view.document().hierarchy();
    const std::vector<NodeId> nodes = hierarchy.rootGraph().nodes;
    window.time("mark all nodes, as a summary's row does", [&] { NodeStepper::choose(view, {}, nodes); });
    window.time("step to the next", [&] { window.choose("findNext"); });
    NodeStepper::of(&view)->dismiss();
}

void timeColours(TimedWindow& window) {
    window.time("the Costs panel", [&] { window.showDock("costs"); });
    auto* chooser = window.findChild<ColourChooser*>();
    double slowest = 0;
    using enum ColourBy;
    for (const ColourBy what : {Parameters, Flops, Activations, DType, Backend, Category})
        slowest = std::max(slowest, window.timeOf([&] { chooser->setColourBy(what); }));
    printTime("colour by, the slowest choice", slowest);
}

void timeMemoryPlan(TimedWindow& window) {
    window.time("the memory plan", [&] { window.showDock("memory"); });
    auto* chart = window.findChild<ArenaChart*>();
    window.time("a click in the memory plan", [&] {
        if (chart->isVisible()) QTest::mouseClick(chart, Qt::LeftButton);
    });
}

void timePropertySearch(TimedWindow& window) {
    window.timeOf([&] { window.showDock("search"); });
    auto* panel = window.findChild<SearchPanel*>();
    double slowest = 0;
    for (const char* query : {"fused:", "source:forward", "dtype:float32"})
        slowest = std::max(slowest, window.timeOf([&] { panel->setQuery(QLatin1String(query)); }));
    printTime("search for a property, the slowest", slowest);
    window.timeOf([&] { panel->setQuery({}); });
}

void timeCommandPalette(TimedWindow& window) {
    window.time("open the command palette and type", [&] {
        window.choose("commands");
        QTest::keyClicks(window.findChild<CommandPalette*>()->findChild<QLineEdit*>(), QStringLiteral("zoom"));
    });
    window.findChild<CommandPalette*>()->close();
}

void timeSavingAGroup(TimedWindow& window) {
    Document& document = window.currentView()->document();
    if (document.model()->partWriter == nullptr) return;
    const QTemporaryDir folder;
    window.timeOf([&] { document.select({document.hierarchy()->elements[window.middleBox()].parent}); });
    window.timeOf([&] { window.choose("saveSelection"); });
    QDialog& chooser = window.nameFile(folder.filePath(QStringLiteral("part.onnx")));
    window.time("save a group as a model", [&] { chooser.accept(); });
}

} // namespace

void timePanels(TimedWindow& window) {
    timeSummary(window);
    timeColours(window);
    window.time("the Signature panel", [&] { window.showDock("signature"); });
    timeMemoryPlan(window);
    timePropertySearch(window);
    timeCommandPalette(window);
    timeSavingAGroup(window);
    window.time("reload", [&] { window.choose("reload"); });
}

} // namespace netlens::ui
