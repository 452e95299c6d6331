#include "app/formats.h"
#include "app/inference_options.h"
#include "app/verbs.h"
#include "core/analysis/cost/cost.h"
#include "core/analysis/shapes/infer.h"
#include "core/report/report.h"
#include "ui/profile/profile_file.h"

namespace netlens {

int runInfo(Command& command) {
    command.addOption("json", Text::tr("Print everything, as JSON."));
    command.addOption("stats", Text::tr("Read the weights, and add each tensor's statistics."));
    command.addOption("profile", Text::tr("Add the costliest nodes and modules by this profile."), "FILE");
    addInferenceOptions(command);
    const std::shared_ptr<const Model> model = loadAndInfer(command, command.parse(1, 1).front());

    Progress progress;
    CostTable costs(*model, progress);
    Report report{.model = *model, .costs = &costs};
    if (command.has("stats")) report.findings = surveyTensors(*model, progress);

    std::optional<ProfileMatch> profile;
    if (const std::optional<std::string> path = command.value("profile")) {
        command.setSubject(*path);
        profile = matchLikeliestGraph(*ui::readProfile(*path, &allFormats(), progress), *model, progress);
        report.profile = &*profile;
    }
    if (command.has("json")) {
        writeJson(report, print);
    } else {
        print(summarize(report));
        if (!requestedInference(command) && costs.ofModel().withoutActivationBytes > 0 && canInferShapes(*model))
            print("\n" +
                  Text::tr("The file leaves some sizes open. To work them out, use --infer, or give fixed sizes with "
                           "--input.") +
                  "\n");
    }
    return 0;
}

} // namespace netlens
