#include "app/formats.h"
#include "app/verbs.h"
#include "core/analysis/runs/tolerance.h"
#include "core/report/comparison_report.h"
#include "core/report/divergence_report.h"

namespace netlens {
namespace {

std::optional<double> requestedTolerance(const Command& command) {
    const std::optional<std::string> text = command.value("tolerance");
    if (!text) return std::nullopt;
    if (!command.has("activations")) throw UsageError(Text::tr("--tolerance needs --activations."));
    try {
        return parseTolerance(*text);
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
}

Divergence compareRecordings(Command& command, const compare::Comparison& comparison, Progress& progress) {
    const std::vector<std::string> paths = command.values("activations");
    std::array<std::shared_ptr<const Recording>, 2> recordings;
    for (const std::size_t side : compare::kSides) {
        command.setSubject(paths[side]);
        recordings[side] =
            std::make_shared<Recording>(readRecording(paths[side], *comparison.models[side], allFormats(), progress));
        for (const std::string& warning : recordings[side]->arrays->warnings) printDiagnostic(paths[side], warning);
    }
    command.setSubject(paths[compare::kA] + ", " + paths[compare::kB]);
    return compareRuns(comparison.models, recordings, &comparison.values, progress);
}

} // namespace

int runDiff(Command& command) {
    command.addOption("json", Text::tr("Print everything, as JSON."));
    command.addOption("stored", Text::tr("Compare the stored nodes, whatever the formats and exporters."));
    command.addOption("lifted", Text::tr("Compare what the graphs compute, even if one exporter wrote both."));
    command.addListOption("activations", Text::tr("Compare a recording of each model, and find the first divergence."),
                          "A B", 2);
    command.addOption("tolerance", Text::tr("The relative error that is no divergence. Without it, the types decide."),
                      "NUMBER");
    const std::vector<std::string> paths = command.parse(2, 2);
    if (command.has("activations") && command.values("activations").size() != 2)
        throw UsageError(Text::tr("--activations needs two recordings, one for each model."));
    const std::optional<double> tolerance = requestedTolerance(command);
    if (command.has("stored") && command.has("lifted"))
        throw UsageError(Text::tr("Give only one of --lifted and --stored."));
    const std::vector<std::shared_ptr<const Model>> models = command.loadAll(paths);
    // What a reader could not show is not compared either.
    for (const std::size_t side : compare::kSides) {
        for (const std::string& warning : models[side]->warnings) printDiagnostic(paths[side], warning);
    }
    const std::string bothModels = paths[compare::kA] + ", " + paths[compare::kB];
    command.setSubject(bothModels);
    Progress progress;
    const compare::Level level = command.has("stored")   ? compare::Level::Stored
                                 : command.has("lifted") ? compare::Level::Lifted
                                                         : compare::Level::Automatic;
    const compare::Comparison comparison =
        compare::compareModels(models[compare::kA], models[compare::kB], progress, level);
    std::optional<Divergence> runs;
    if (command.has("activations")) runs = compareRecordings(command, comparison, progress);
    command.setSubject(bothModels);
    if (command.has("json")) {
        compare::writeJson(comparison, print, [&](JsonWriter& json) {
            if (runs) writeDivergence(json, *runs, tolerance);
        });
    } else {
        print(compare::summarize(comparison) + (runs ? summarizeDivergence(*runs, tolerance) : std::string()));
    }
    if (!comparison.differences.empty() || (runs && runs->first(tolerance))) return 1;
    if (!comparison.same()) throw Error(Text::tr("It cannot be told whether the models are the same."));
    return 0;
}

} // namespace netlens
