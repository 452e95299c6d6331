#include "app/verbs.h"
#include "core/report/report.h"

namespace netlens {

int runInfo(Command& command) {
    command.addOption("json", Text::tr("Print everything, as JSON."));
    command.addOption("stats", Text::tr("Read the weights, and add each tensor's statistics."));
    const std::shared_ptr<const Model> model = command.load(command.parse(1, 1).front());

    Progress progress;
    Report report{*model};
    if (command.has("stats")) report.findings = surveyTensors(*model, progress);

    if (command.has("json")) {
        writeJson(report, print);
    } else {
        print(summarize(report));
    }
    return 0;
}

} // namespace netlens
