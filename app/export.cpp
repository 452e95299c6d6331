#include "ui/picture/export.h"

#include "app/diagram_options.h"
#include "app/inference_options.h"
#include "app/qt_messages.h"
#include "app/verbs.h"
#include "ui/picture/arrange.h"

#include <QGuiApplication>

#include <array>
#include <future>

namespace netlens {
namespace {

GraphId requestedGraph(const Command& command, const Model& model) {
    if (model.roots.empty()) throw Error(Text::tr("The file holds no graph to draw."));
    const std::optional<std::string> name = command.value("graph");
    std::string names;
    for (const GraphId graph : model.roots) {
        if (!name || model.graphs[graph].name == *name) return graph;
        names.append(names.empty() ? "" : ", ").append(model.graphs[graph].name);
    }
    throw Error(Text::tr("There is no graph named “{0}”; the file has: {1}.", *name, elided(names, 400)));
}

double requestedScale(const Command& command) {
    bool valid = false;
    const double scale = QByteArray::fromStdString(command.value("scale").value_or("1")).toDouble(&valid);
    if (!valid || !(scale >= 1e-6 && scale <= 100))
        throw UsageError(Text::tr("--scale takes a number above 0, up to 100."));
    return scale;
}

} // namespace

int runExport(Command& command) {
    command.addOption("o,output", Text::tr("The file to write: .svg, .png, .pdf, .dot, or .json for the geometry."),
                      "OUT");
    command.addOption("graph", Text::tr("The method or graph to draw, instead of the first."), "NAME");
    addExpandOption(command);
    addViewOption(command);
    command.addOption("scale", Text::tr("The size of the picture; 1 is a pixel for each unit."), "N");
    command.addOption("dark", Text::tr("Use the dark colours."));
    command.addOption("transparent", Text::tr("Leave out the background."));
    addInferenceOptions(command);
    const std::string path = command.parse(1, 1).front();
    const std::string output = command.value("output").value_or("");
    const std::optional<ui::ExportFormat> format = ui::exportFormatOf(output);
    if (!format) throw UsageError(Text::tr("Give -o and a name that ends in .svg, .png, .pdf, .dot or .json."));
    if (format == ui::ExportFormat::Json) useEnglish();
    const Expansion expansion = requestedExpansion(command).value_or(kExpandAll);
    const NodeFilter filter{requestedSimpleView(command).value_or(false)};
    const ui::ExportOptions options{.paint = {&ui::Theme::get(command.has("dark"))},
                                    .scale = requestedScale(command),
                                    .transparent = command.has("transparent")};

    // The fonts load while the model does.
    auto loading = std::async(std::launch::async, [&] { return loadAndInfer(command, path); });
    std::array<char*, 4> arguments{const_cast<char*>("netlens"), const_cast<char*>("-platform"),
                                   const_cast<char*>("offscreen")};
    silenceQt();
    int count = arguments.size() - 1;
    const QGuiApplication application(count, arguments.data());

    const std::shared_ptr<const Model> model = loading.get();
    Progress progress;
    const auto diagram = ui::arrange(
        {.model = model, .graph = requestedGraph(command, *model), .filter = filter, .expansion = expansion}, progress);
    ui::exportDiagram(*diagram, output, *format, options, progress);
    return 0;
}

} // namespace netlens
