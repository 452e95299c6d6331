#include "ui/activations/tensor_sides.h"

#include "core/analysis/compare/aligned_weights.h"
#include "core/model/builder.h"
#include "core/model/describe.h"
#include "ui/document/document.h"
#include "ui/document/recordings.h"

namespace netlens::ui {
namespace {

[[noreturn]] void throwOtherShapes(const Tensor& a, const Tensor& b) {
    throw Error(Text::tr("The shapes differ: {0} and {1}.", describeType(a), describeType(b)));
}

ModelTensor modelOfDifference(const std::array<Tensor, 2>& numbers, std::string_view name) {
    ModelBuilder builder;
    Tensor difference = differenceOf(numbers.front(), numbers.back());
    difference.name = builder.intern(fmt::format("{} (B − A)", name));
    const TensorId id = builder.addTensor(std::move(difference));
    return {std::move(builder).finish(), id};
}

/// Two views of paired weights whose elements correspond.
std::array<Tensor, 2> correspondingWeights(const compare::Comparison& comparison, compare::Pair tensors,
                                           Progress& progress) {
    if (auto aligned = compare::alignedWeights(comparison, tensors)) return std::move(*aligned);
    std::array<Tensor, 2> numbers;
    for (const std::size_t side : compare::kSides)
        numbers[side] = realContentOf(*comparison.models[side], tensors[side], progress).elements();
    if (numbers.front().shape != numbers.back().shape) throwOtherShapes(numbers.front(), numbers.back());
    // A conversion may have transposed a square weight.
    if (comparison.lifted) throw Error(Text::tr("It is not known which elements of the two weights correspond."));
    return numbers;
}

} // namespace

TensorSides sidesOfWeight(Document& document, TensorId tensor) {
    const std::shared_ptr<const compare::Comparison> comparison = document.recordings().comparison();
    TensorSides found{.own = comparison != nullptr ? document.recordings().sideOf(document) : compare::kA};
    found.sides[found.own] = {document.model(), tensor};
    if (comparison == nullptr || !comparison->tensors.has(found.own, tensor)) return found;
    found.sides[1 - found.own] = {comparison->models[1 - found.own], comparison->tensors.partner(found.own, tensor)};
    found.difference = [comparison,
                        pair = compare::Pair{found.sides.front().id, found.sides.back().id}](Progress& progress) {
        return modelOfDifference(correspondingWeights(*comparison, pair, progress),
                                 comparison->models.back()->tensors[pair.back()].name);
    };
    return found;
}

TensorSides sidesOfRecorded(Document& document, ValueId value) {
    const Recordings& recordings = document.recordings();
    TensorSides found{.own = recordings.sideOf(document)};
    const ValueId resolved = document.model()->resolve(value);
    compare::Pair values{resolved, resolved};
    if (recordings.comparison() != nullptr) values[1 - found.own] = kNone;
    if (const std::shared_ptr<const Divergence>& divergence = recordings.divergence()) {
        const auto compared = std::ranges::find(divergence->values, resolved,
                                                [&](const ValueError& each) { return each.values[found.own]; });
        if (compared != divergence->values.end()) {
            values = compared->values;
            found.difference = [divergence, index = compared - divergence->values.begin()](Progress&) {
                const std::array numbers{divergence->numbersOf(index, compare::kA),
                                         divergence->numbersOf(index, compare::kB)};
                if (divergence->values[index].otherShapes) throwOtherShapes(numbers.front(), numbers.back());
                return modelOfDifference(numbers, divergence->nameOf(index, compare::kB));
            };
        }
    }
    for (const std::size_t side : compare::kSides) {
        const std::shared_ptr<const Recording>& recording = recordings.side(side).recording;
        if (recording != nullptr && values[side] != kNone && recording->tensors[values[side]] != kNone)
            found.sides[side] = {recording->arrays, recording->tensors[values[side]]};
    }
    if (found.sides[found.own].model == nullptr) found.own = 1 - found.own;
    return found;
}

} // namespace netlens::ui
