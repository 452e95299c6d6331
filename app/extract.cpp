#include "app/inference_options.h"
#include "app/verbs.h"
#include "core/analysis/parts/cut.h"
#include "core/analysis/parts/groups.h"
#include "core/analysis/shapes/infer.h"

namespace netlens {

int runExtract(Command& command) {
    command.addOption("o,output", Text::tr("The file to write."), "OUT");
    command.addOption("group", Text::tr("Take this module, such as blocks.0.attn, or the node of this name."), "PATH");
    command.addListOption("from", Text::tr("Start at these values, instead of the model's inputs."), "VALUE...");
    command.addListOption("to", Text::tr("End at these values, instead of the model's outputs."), "VALUE...");
    addInferenceOptions(command);
    const std::string path = command.parse(1, 1).front();
    const std::optional<std::string> output = command.value("output");
    const std::optional<std::string> group = command.value("group");
    if (!output) throw UsageError(Text::tr("Give -o and the name of the file to write."));
    if (group.has_value() == (command.has("from") || command.has("to")))
        throw UsageError(Text::tr("Give either --group, or --from and --to."));
    const std::vector<InputSpec> inputs = requestedInference(command).value_or(std::vector<InputSpec>());

    const std::shared_ptr<const Model> loaded = command.load(path);
    // Fails before any work is done if the format cannot save parts.
    static_cast<void>(partWriterOf(*loaded));
    Progress progress;
    const Part part =
        group ? partOfNodes(*loaded, nodesOfGroup(*buildHierarchy(loaded, mainGraphOf(*loaded), {}, progress), *group))
              : partBetween(*loaded, command.values("from"), command.values("to"));
    for (const std::string& warning : savePart(*inferShapes(*loaded, inputs, progress), part, *output, progress))
        printDiagnostic(*output, warning);
    return 0;
}

} // namespace netlens
