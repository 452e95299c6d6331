#include "app/verbs.h"
#include "core/analysis/tensor/content.h"
#include "core/analysis/tensor/survey.h"
#include "core/model/describe.h"
#include "core/report/tensor_text.h"
#include "core/report/text_table.h"

#include <algorithm>

namespace netlens {
namespace {

/// Looks for a listed tensor of that name, then for a value of that name that has a tensor, then for an unlisted
/// tensor. Failing those, "#3" is the listed tensor at index 3.
TensorId findTensor(const Command& command, const Model& model, const std::string& name) {
    const std::vector<TensorId> listed = listedTensors(model);
    const auto named = [&](TensorId id) { return model.tensors[id].name == name; };
    if (const auto found = std::ranges::find_if(listed, named); found != listed.end()) {
        if (std::any_of(found + 1, listed.end(), named))
            printDiagnostic(command.subject(), Text::tr("Several tensors are named “{}”; this is the first.", name));
        return *found;
    }
    for (const Value& value : model.values) {
        if (value.name == name && value.tensor != kNone) return value.tensor;
    }
    // The codes and scales of a packed weight are not listed.
    const auto part = std::ranges::find(model.tensors, std::string_view(name), &Tensor::name);
    if (part != model.tensors.end()) return part - model.tensors.begin();
    for (std::size_t index = 0; index < listed.size(); ++index) {
        if (name == fmt::format("#{}", index)) return listed[index];
    }
    throw Error(Text::tr("There is no tensor named “{}”; “netlens info --stats” lists them all.", name));
}

Reading requestedReading(const Command& command) {
    const int asked = int{command.has("dequantize")} + int{command.has("real")} + int{command.has("imaginary")};
    if (asked > 1) throw UsageError(Text::tr("Give only one of --dequantize, --real and --imaginary."));
    if (command.has("dequantize")) return Reading::Dequantized;
    if (command.has("real")) return Reading::RealPart;
    return command.has("imaginary") ? Reading::ImaginaryPart : Reading::Stored;
}

std::string describeContent(const Tensor& tensor, const TensorContent& content, Progress& progress) {
    const Tensor& real = content.realElements();
    TextRows rows;
    for (const Figure& figure : describeStatistics(real.dtype, content.statistics(progress))) {
        rows.push_back({figure.label, figure.text});
        if (figure.first) rows.back().push_back(Text::tr("first at {}", describeIndex(real.shape, *figure.first)));
    }
    const bool complex = content.elements().dtype.encoding == Encoding::Complex;
    return fmt::format(
        "{}  {}\n\n{}\n{}", printable(tensor.name), describeType(content.elements()),
        describeElements(content.elements()),
        formatSection(complex ? Text::tr("Statistics of the magnitudes") : Text::tr("Statistics"), rows));
}

} // namespace

int runTensor(Command& command) {
    command.addOption("o,output", Text::tr("Save the tensor for NumPy, instead of printing it."), "OUT.npy");
    command.addOption("dequantize", Text::tr("Take the real numbers that a quantized tensor stands for."));
    command.addOption("real", Text::tr("Take the real part of a complex tensor."));
    command.addOption("imaginary", Text::tr("Take the imaginary part of a complex tensor."));
    const std::vector<std::string> arguments = command.parse(2, 2);
    Reading reading = requestedReading(command);
    const std::shared_ptr<const Model> model = command.load(arguments[0]);
    const TensorId id = findTensor(command, *model, arguments[1]);

    if (std::ranges::count(readingsOf(model->tensors[id]), reading) == 0) {
        if (reading == Reading::ImaginaryPart) throw Error(Text::tr("The tensor is not complex."));
        reading = Reading::Stored;
    }
    Progress progress;
    const TensorContent content(*model, id, reading, progress);
    if (const std::optional<std::string> output = command.value("output")) {
        content.saveNpy(*output, progress);
    } else {
        print(describeContent(model->tensors[id], content, progress));
    }
    return 0;
}

} // namespace netlens
