#include "tests/support/inference.h"

#include "core/analysis/shapes/infer.h"
#include "tests/support/queries.h"

#include <algorithm>

namespace netlens::test {

std::shared_ptr<const Model> inferred(const Model& model, const std::vector<std::string>& inputs) {
    std::vector<InputSpec> specs(inputs.size());
    std::ranges::transform(inputs, specs.begin(), parseInput);
    Progress progress;
    return inferShapes(model, specs, progress);
}

Cost costOf(const Model& model) {
    Progress progress;
    return CostTable(model, progress).ofModel();
}

std::string typeText(const Model& model, ValueId value) {
    Type type = model.typeOf(value);
    type.inferred = false;
    return describeType(type);
}

std::string typeText(const Model& model, std::string_view valueName) {
    return typeText(model, valueNamed(model, valueName));
}

bool contradicts(const Type& found, const Type& truth) {
    if (!found.dtype.name.empty() && found.dtype != truth.dtype) return true;
    const auto allows = [](const Dim& a, const Dim& b) { return a == Dim() || a == b; };
    return found.shape && !(truth.shape && std::ranges::equal(*found.shape, *truth.shape, allows));
}

} // namespace netlens::test
