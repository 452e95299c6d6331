#include "app/inference_options.h"

#include "core/analysis/shapes/infer.h"

namespace netlens {

void addInferenceOptions(Command& command) {
    command.addOption("infer", Text::tr("Work out the shapes that the file does not store."));
    command.addOption("input", Text::tr("An input's type, such as x=float32[1,3,224,224]. Implies --infer."),
                      "NAME=TYPE");
}

std::optional<std::vector<InputSpec>> requestedInference(const Command& command) {
    if (!command.has("infer") && !command.has("input")) return std::nullopt;
    std::vector<InputSpec> inputs;
    try {
        for (const std::string& text : command.values("input")) inputs.push_back(parseInput(text));
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
    return inputs;
}

std::shared_ptr<const Model> loadAndInfer(Command& command, const std::string& path) {
    const auto inputs = requestedInference(command);
    const std::shared_ptr<const Model> model = command.load(path);
    Progress progress;
    return inputs ? inferShapes(*model, *inputs, progress) : model;
}

} // namespace netlens
