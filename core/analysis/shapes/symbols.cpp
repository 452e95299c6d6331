#include "core/analysis/shapes/symbols.h"

#include "core/base/error.h"
#include "core/base/parse_number.h"
#include "core/model/describe.h"
#include "core/operations/geometry.h"

#include <algorithm>
#include <tuple>

namespace netlens::shapes {
namespace {

/// `factor * symbol + offset`, the only way in which torch.export lets one input's size depend on another's.
struct LinearSize {
    std::int64_t factor = 1;
    std::string_view symbol;
    std::int64_t offset = 0;
};

/// Reads "s0", "2*s0", "s0 + 1" or "2*s0 - 1".
std::optional<LinearSize> parseLinearSize(std::string_view text) {
    LinearSize size;
    if (const std::size_t sign = std::min(text.find(" + "), text.find(" - ")); sign != std::string_view::npos) {
        size.offset = parseNumber<std::int64_t>(text.substr(sign + 3)).value_or(-1);
        if (size.offset < 0) return std::nullopt;
        if (text[sign + 1] == '-') size.offset = -size.offset;
        text = text.substr(0, sign);
    }
    if (const std::size_t times = text.find('*'); times != std::string_view::npos) {
        size.factor = parseNumber<std::int64_t>(text.substr(0, times)).value_or(0);
        if (size.factor <= 0) return std::nullopt;
        text.remove_prefix(times + 1);
    }
    size.symbol = text;
    return text.find_first_of(" *(/") == std::string_view::npos ? std::optional(size) : std::nullopt;
}

/// Calls `visit` with each name in a formula.
template <typename Visit>
void forEachNameIn(const Int& size, const Visit& visit) {
    std::ignore = substituted(size, [&](std::string_view name) {
        visit(name);
        return Int();
    });
}

/// One size that the user gave.
struct GivenSize {
    std::string_view input;
    std::size_t axis = 0;
    std::int64_t size = 0;
};

void requireWithin(const GivenSize& given, const Int& least, const Int& most) {
    if (most.known() && given.size > most.value()) {
        throw Error(Text::tr("The input “{0}” has the size {1} on axis {2}, but the model takes at most {3}.",
                             given.input, given.size, given.axis, most.value()));
    }
    if (least.known() && given.size < least.value()) {
        throw Error(Text::tr("The input “{0}” has the size {1} on axis {2}, but the model takes at least {3}.",
                             given.input, given.size, given.axis, least.value()));
    }
}

/// torch.export states a lower bound of 2 for sizes that may be 0 or 1 at run time.
Int enforcedMinimum(const SymbolRange& range) {
    return range.min > 2 ? range.min : 0;
}

/// Checks the size given for an expression such as "2*s0" against the range of the expression and that of its symbol.
/// Returns the size that follows for the symbol; unknown if the expression is not linear.
Int checkRanges(const Graph& graph, std::string_view expression, const GivenSize& given) {
    const std::optional<LinearSize> linear = parseLinearSize(expression);
    for (const SymbolRange& range : graph.symbolRanges) {
        if (range.symbol == expression) {
            requireWithin(given, enforcedMinimum(range), range.max);
        } else if (linear && range.symbol == linear->symbol) {
            requireWithin(given, enforcedMinimum(range) * linear->factor + linear->offset,
                          Int(range.max) * linear->factor + linear->offset);
        }
    }
    if (!linear) return {};
    Int root = floorDivide(Int(given.size) - linear->offset, linear->factor);
    if (root.known() && (root.value() < 0 || root * linear->factor + linear->offset != given.size)) {
        throw Error(Text::tr("The input “{0}” has the size {1} on axis {2}, which is not of the form {3}.", given.input,
                             given.size, given.axis, expression));
    }
    return root;
}

} // namespace

SymbolSizes::SymbolSizes(const Model& model, const Graph& graph, const Facts& inputs) {
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        const ValueId input = graph.inputs[index];
        try {
            bindInput(model, graph, input, inputs[index]);
        } catch (const Misfit&) {
            throw Error(Text::tr("The input “{0}” must fit the type that the file gives it, {1}.",
                                 std::string_view(model.values[input].name), describeType(model.typeOf(input))));
        }
    }
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        noteNames(inputs[index]);
        noteNames(factOfType(model.typeOf(graph.inputs[index])));
    }
}

SymbolSizes SymbolSizes::ofAllInputs(const Model& model) {
    SymbolSizes sizes;
    for (const GraphId root : model.roots) {
        for (const ValueId input : model.graphs[root].inputs) sizes.noteNames(factOfType(model.typeOf(input)));
    }
    return sizes;
}

void SymbolSizes::noteNames(const Fact& input) {
    for (const Int& size : input.shape.value_or(Sizes()))
        forEachNameIn(size, [&](std::string_view name) { m_inputNames.emplace(name); });
}

void SymbolSizes::bindInput(const Model& model, const Graph& graph, ValueId input, const Fact& given) {
    const Type& type = model.typeOf(input);
    const Fact stored = factOfType(type);
    if (!stored.isTensor() || given.kind == Fact::Kind::Unknown) return;
    require(given.isTensor() && (stored.dtype.name.empty() || given.dtype.name.empty() || stored.dtype == given.dtype));
    if (!stored.shape || !given.shape) return;
    require(stored.shape->size() == given.shape->size());
    for (std::size_t axis = 0; axis < given.shape->size(); ++axis) {
        const Int& own = (*stored.shape)[axis];
        const Int& size = (*given.shape)[axis];
        requireEqual(own, size);
        if (!own.symbol().empty() && size != Int()) {
            Int& bound = m_sizes[std::string(own.symbol())];
            bound = agreed(bound, size);
        }
        if (!size.known()) continue;

        const GivenSize checked{model.values[input].name, axis, size.value()};
        const Dim& dim = (*type.shape)[axis];
        if (dim.size >= 0 && dim.symbol.starts_with("≤")) requireWithin(checked, 0, dim.size);
        if (own.symbol().empty() || graph.symbolRanges.empty()) continue;
        if (const Int root = checkRanges(graph, dim.symbol, checked); root.known()) {
            Int& bound = m_sizes[std::string(parseLinearSize(dim.symbol).value_or(LinearSize()).symbol)];
            bound = agreed(bound, root);
        }
    }
}

Int SymbolSizes::substitute(const Int& size) const {
    if (size.formula() == nullptr || m_sizes.empty()) return size;
    const auto sizeOf = [&](std::string_view name) {
        const auto bound = m_sizes.find(name);
        return bound != m_sizes.end() ? std::optional(bound->second) : std::nullopt;
    };
    if (const std::optional<Int> whole = sizeOf(size.symbol())) return *whole;
    const Int result = substituted(size, sizeOf);
    return result.known() && result.value() < 0 ? Int() : result;
}

bool SymbolSizes::followsFromInputs(const Int& size) const {
    bool follows = !size.isVague();
    forEachNameIn(size, [&](std::string_view name) { follows = follows && m_inputNames.contains(name); });
    return follows;
}

} // namespace netlens::shapes
