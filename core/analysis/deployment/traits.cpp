#include "core/analysis/deployment/traits.h"

#include "core/model/conversion.h"
#include "core/model/describe.h"
#include "core/operations/rules.h"

namespace netlens {
namespace {

constexpr std::size_t kLongestTrait = 40;

/// "qint8" is stored as "int8" outside a delegate.
std::string plainDType(const DType& dtype) {
    const bool marked = dtype.name.starts_with("qint") || dtype.name.starts_with("quint");
    return elided(dtype.name.substr(marked ? 1 : 0), kLongestTrait);
}

std::string yesOrNo(bool flag) {
    return flag ? Text::tr("yes") : Text::tr("no");
}

/// Adds the traits of each kind of operation. It throws `Undecided` at the first argument that is not known; the traits
/// that it has added until then stay.
struct ArgumentTraits {
    Traits& traits;
    const DerivedWeights& weights;

    void addWindows(const ops::Windows& windows) const {
        const auto add = [&](const std::string& name, shapes::Int ops::Window::*member) {
            std::string text;
            for (const ops::Window& window : windows)
                text += fmt::format("{}{}", text.empty() ? "" : "×", (window.*member).value());
            if (!text.empty()) traits[name] = elided(text, kLongestTrait);
        };
        add(Text::tr("Kernel size"), &ops::Window::kernel);
        add(Text::tr("Stride"), &ops::Window::stride);
        add(Text::tr("Dilation"), &ops::Window::dilation);
    }
    void addWeight(const shapes::Fact& weight) const {
        if (weight.source != kNone)
            traits[Text::tr("Constant weight")] = yesOrNo(weights.tensorOf(weight.source) != kNone);
    }

    void operator()(const ops::Convolution& op) const {
        addWeight(op.filter);
        traits[Text::tr("Transposed")] = yesOrNo(op.transposed);
        traits[Text::tr("Grouped")] = yesOrNo(op.groups.value() > 1);
        if (op.windows) addWindows(*op.windows);
    }
    void operator()(const ops::Linear& op) const { addWeight(op.weight); }
    void operator()(const ops::MatrixProduct& op) const { addWeight(op.right); }
    void operator()(const ops::Pooling& op) const {
        traits[Text::tr("Gives indices")] = yesOrNo(op.withIndices);
        addWindows(op.windows);
    }
    void operator()(const ops::Softmax& op) const {
        const std::int64_t axis = op.axis.value();
        traits[Text::tr("Axis")] = std::to_string(axis < 0 ? axis : axis - std::ssize(op.input.asShape()));
    }
    void operator()(const ops::Elementwise& op) const {
        // Only binary arithmetic, which ends with `Maximum`, has this trait.
        if (op.function > ops::Function::Maximum) return;
        traits[Text::tr("A number as operand")] = yesOrNo(std::ranges::any_of(op.operands, &shapes::Fact::isNumber));
    }
    void operator()(const ops::Concatenate& op) const { traits[Text::tr("Inputs")] = std::to_string(op.inputs.size()); }
    void operator()(const ops::Slice& op) const {
        const auto skips = [](const ops::Slice::Range& range) { return range.step.value() != 1; };
        traits[Text::tr("Skips elements")] = yesOrNo(std::ranges::any_of(op.ranges, skips));
    }
    void operator()(const ops::Pad& op) const {
        traits[Text::tr("Pads with a constant")] = yesOrNo(op.mode == ops::Pad::Mode::Constant);
    }
    void operator()(const ops::Resize& op) const {
        traits[Text::tr("Linear interpolation")] = yesOrNo(op.mode == ops::Resize::Mode::Linear);
    }
    void operator()(const auto& /*op*/) const {}
};

void addTypeTraits(const Model& model, const Node& node, Traits& traits) {
    const ValueId input = firstInputOf(node);
    const ValueId output = firstOutputOf(node);
    if (input != kNone && !model.typeOf(input).dtype.name.empty())
        traits[Text::tr("Input type")] = plainDType(model.typeOf(input).dtype);
    if (output == kNone) return;
    const Type& result = model.typeOf(output);
    if (!result.dtype.name.empty()) traits[Text::tr("Result type")] = plainDType(result.dtype);
    if (!result.shape) return;
    traits[Text::tr("Rank")] = std::to_string(result.shape->size());
    traits[Text::tr("Fixed sizes")] = yesOrNo(std::ranges::all_of(*result.shape, &Dim::isStatic));
}

} // namespace

Traits traitsOf(const Model& model, const Node& node, const DerivedWeights& weights, bool asStored) {
    Traits traits;
    addTypeTraits(model, node, traits);
    if (asStored) {
        for (const Attribute& attribute : node.attributes)
            traits.emplace(elided(attribute.name, kLongestTrait), describeDatum(model, attribute.value, kLongestTrait));
        return traits;
    }
    shapes::FactSource types(model);
    if (const std::optional<ops::Operation> operation = ops::operationOf(shapes::Call(types, node))) {
        static_cast<void>(shapes::ifKnown([&] {
            std::visit(ArgumentTraits{traits, weights}, *operation);
            return true;
        }));
    }
    return traits;
}

} // namespace netlens
