#include "core/model/conversion.h"

#include <algorithm>

namespace netlens {
namespace {

/// Keeps `hasNewDType` from taking quadratic time on a node with very many inputs and outputs.
constexpr std::size_t kMostInputsCompared = 16;

ValueId firstValueAmong(const std::vector<Port>& ports) {
    const auto found = std::ranges::find_if(ports, [](const Port& port) { return !port.values.empty(); });
    return found != ports.end() ? found->values.front() : kNone;
}

/// Tells a cast from an operator that gives a tensor's sizes or its range. For a quantization only the ranks must
/// agree, because a device may pad each element type differently.
bool keepsElements(const Type& from, const Type& to, Category category) {
    if (!from.shape || !to.shape) return to.dtype.name != "int64" && !to.shape;
    return category == Category::Quantization ? from.shape->size() == to.shape->size() : from.shape == to.shape;
}

} // namespace

ValueId firstInputOf(const Node& node) {
    return firstValueAmong(node.inputs);
}

ValueId firstOutputOf(const Node& node) {
    return firstValueAmong(node.outputs);
}

std::optional<Conversion> conversionOf(const Model& model, const Node& node) {
    const Category category = model.operatorOf(node).info.category;
    if (category != Category::Shape && category != Category::Quantization) return std::nullopt;
    const ValueId input = firstInputOf(node);
    const ValueId output = firstOutputOf(node);
    if (input == kNone || output == kNone) return std::nullopt;
    const Type& from = model.typeOf(input);
    const Type& to = model.typeOf(output);
    if (from.dtype.name.empty() || to.dtype.name.empty()) return std::nullopt;
    // An inferred type has no layout to compare. A node with a second input is a reshape, not a change of layout.
    const bool newLayout = from.layout != to.layout && !from.inferred && !to.inferred && node.inputs.size() == 1;
    if (from.dtype.name == to.dtype.name)
        return newLayout ? std::optional(Conversion{{}, {}, from.layout, to.layout}) : std::nullopt;
    if (!keepsElements(from, to, category)) return std::nullopt;
    return Conversion{from.dtype.name, to.dtype.name, newLayout ? from.layout : Str(), newLayout ? to.layout : Str()};
}

std::string describeConversion(const Conversion& conversion) {
    constexpr std::size_t kLongestSide = 32;
    const auto side = [](Str dtype, Str layout) {
        if (dtype.empty() && layout.empty()) return Text::tr("plain layout");
        return elided(fmt::format("{}{}{}", dtype, dtype.empty() || layout.empty() ? "" : " ", layout), kLongestSide);
    };
    return side(conversion.fromDType, conversion.fromLayout) + " → " + side(conversion.toDType, conversion.toLayout);
}

bool hasNewDType(const Model& model, ValueId value) {
    const NodeId producer = model.values[value].producer;
    const Str dtype = model.typeOf(value).dtype.name;
    if (producer == kNone || dtype.empty()) return false;
    bool readsData = false;
    std::size_t compared = 0;
    for (const Port& port : model.nodes[producer].inputs) {
        for (const ValueId input : port.values) {
            const Str read = model.typeOf(input).dtype.name;
            const bool isWeight = model.values[model.resolve(input)].tensor != kNone;
            if (++compared > kMostInputsCompared || (!isWeight && read == dtype)) return false;
            readsData = readsData || (!isWeight && !read.empty());
        }
    }
    return readsData;
}

} // namespace netlens
