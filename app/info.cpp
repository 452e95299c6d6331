#include "app/formats.h"
#include "app/inference_options.h"
#include "app/verbs.h"
#include "core/analysis/cost/cost.h"
#include "core/analysis/shapes/infer.h"
#include "core/report/weights_report.h"
#include "ui/profile/profile_file.h"

namespace netlens {
namespace {

std::string keysOfMeasures() {
    std::string keys;
    for (const MeasureInfo& info : allMeasures()) keys.append(keys.empty() ? "" : ", ").append(info.key);
    return keys;
}

std::optional<WeightMeasure> requestedMeasure(const Command& command) {
    const std::optional<std::string> key = command.value("map");
    if (!key) return std::nullopt;
    if (command.has("json")) throw UsageError(Text::tr("Give only one of --map and --json."));
    for (const MeasureInfo& info : allMeasures()) {
        if (info.key == *key) return info.measure;
    }
    throw UsageError(Text::tr("--map takes one of: {}.", keysOfMeasures()));
}

} // namespace

int runInfo(Command& command) {
    command.addOption("json", Text::tr("Print everything, as JSON."));
    command.addOption("stats", Text::tr("Read the weights, and add each tensor's statistics and health."));
    command.addOption("map", Text::tr("Draw one measure of the weights by layer and kind: {}.", keysOfMeasures()),
                      "MEASURE");
    command.addOption("profile", Text::tr("Add the costliest nodes and modules by this profile."), "FILE");
    addInferenceOptions(command);
    const std::string path = command.parse(1, 1).front();
    const std::optional<WeightMeasure> mapped = requestedMeasure(command);
    const std::shared_ptr<const Model> model = loadAndInfer(command, path);

    Progress progress;
    CostTable costs(*model, progress);
    Report report{.model = *model, .costs = &costs};
    if (command.has("stats") || (mapped && mapped != WeightMeasure::BitsPerWeight))
        report.findings = surveyTensors(*model, progress);

    std::optional<ProfileMatch> profile;
    if (const std::optional<std::string> profilePath = command.value("profile")) {
        command.setSubject(*profilePath);
        profile = matchLikeliestGraph(*ui::readProfile(*profilePath, &allFormats(), progress), *model, progress);
        report.profile = &*profile;
    }
    if (command.has("json")) {
        writeJson(report, print);
    } else {
        print(summarize(report));
        if (mapped) print(drawLayerGrid(makeLayerGrid(*model, report.findings, *mapped)));
        if (!requestedInference(command) && costs.ofModel().withoutActivationBytes > 0 && canInferShapes(*model))
            print("\n" +
                  Text::tr("The file leaves some sizes open. To work them out, use --infer, or give fixed sizes with "
                           "--input.") +
                  "\n");
    }
    return 0;
}

} // namespace netlens
