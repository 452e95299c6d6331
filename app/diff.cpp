#include "app/verbs.h"
#include "core/report/comparison_report.h"

namespace netlens {

int runDiff(Command& command) {
    command.addOption("json", Text::tr("Print everything, as JSON."));
    command.addOption("stored", Text::tr("Compare the stored nodes, whatever the formats and exporters."));
    command.addOption("lifted", Text::tr("Compare what the graphs compute, even if one exporter wrote both."));
    const std::vector<std::string> paths = command.parse(2, 2);
    const std::vector<std::shared_ptr<const Model>> models = command.loadAll(paths);
    // What a reader could not show is not compared either.
    for (const std::size_t side : compare::kSides) {
        for (const std::string& warning : models[side]->warnings) printDiagnostic(paths[side], warning);
    }

    command.setSubject(paths[compare::kA] + ", " + paths[compare::kB]);
    Progress progress;
    const compare::Level level = command.has("stored")   ? compare::Level::Stored
                                 : command.has("lifted") ? compare::Level::Lifted
                                                         : compare::Level::Automatic;
    const compare::Comparison comparison =
        compare::compareModels(models[compare::kA], models[compare::kB], progress, level);
    if (command.has("json")) {
        compare::writeJson(comparison, print);
    } else {
        print(compare::summarize(comparison));
    }
    if (!comparison.differences.empty()) return 1;
    if (!comparison.same()) throw Error(Text::tr("It cannot be told whether the models are the same."));
    return 0;
}

} // namespace netlens
