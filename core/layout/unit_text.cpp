#include "core/layout/unit_text.h"

#include "core/model/conversion.h"
#include "core/model/describe.h"

namespace netlens {
namespace {

constexpr std::size_t kLongestTitle = 36;
constexpr std::size_t kMostBadges = 4;
constexpr std::size_t kMostNodesOfMark = 12;

std::string stepTitle(const Model& model, const Unit::Step& step) {
    const std::string_view title = step.name.title;
    return elided(title.empty() ? shortOperatorName(model.operatorOf(model.nodes[step.node]).name) : title,
                  kLongestTitle);
}

} // namespace

std::string unitTitle(const Model& model, const Unit& unit) {
    switch (unit.kind) {
    case Unit::Kind::Mask: return Text::tr("Mask");
    case Unit::Kind::Positions: return Text::tr("Positions");
    case Unit::Kind::MaskAndPositions: return Text::tr("Mask and positions");
    case Unit::Kind::Bookkeeping: return Text::tr("Sizes and checks");
    default: return stepTitle(model, unit.steps.front());
    }
}

std::string_view unitKind(const Unit& unit) {
    if (unit.kind == Unit::Kind::Part) return "part";
    if (!unit.isAuxiliary()) return unit.steps.front().name.kind;
    return unit.kind == Unit::Kind::Positions     ? "positions"
           : unit.kind == Unit::Kind::Bookkeeping ? "bookkeeping"
                                                  : "mask";
}

std::vector<Card::Badge> unitBadges(const Model& model, const Unit& unit) {
    std::vector<Card::Badge> badges;
    const Unit::Step& first = unit.steps.front();
    const auto addTrait = [&](std::string_view argument, std::string text) {
        if (findAttribute(first.arguments, argument) != nullptr) badges.push_back({std::move(text), first.category});
    };
    if (unit.kind == Unit::Kind::Part) {
        const auto number = [&](std::string_view name) {
            return describeDatum(model, *findAttribute(first.arguments, name));
        };
        badges.push_back({Text::tr("part {0} of {1}", number("part"), number("parts")), Category::Shape});
    } else if (first.category == Category::Attention) {
        addTrait("causal", Text::tr("causal"));
        addTrait("grouped", Text::tr("grouped"));
        addTrait("cached", Text::tr("cache"));
    }
    const std::span<const Unit::Step> rest = std::span(unit.steps).subspan(1);
    const std::size_t shown = rest.size() <= kMostBadges ? rest.size() : kMostBadges - 1;
    for (const Unit::Step& step : rest.first(shown)) badges.push_back({stepTitle(model, step), step.category});
    if (shown < rest.size()) badges.push_back({fmt::format("+{}", rest.size() - shown)});
    return badges;
}

std::optional<Category> categoryOf(const Hierarchy& hierarchy, ElementId element) {
    if (const Unit* unit = hierarchy.unitOf(element)) return unit->steps.front().category;
    if (hierarchy.elements[element].kind != Element::Kind::Node) return std::nullopt;
    return hierarchy.model->operatorOf(hierarchy.model->nodes[hierarchy.elements[element].node]).info.category;
}

const Lifting::EdgeType* edgeTypeOf(const Hierarchy& hierarchy, NetId net) {
    if (hierarchy.lifting == nullptr || hierarchy.lifting->edgeTypes.empty()) return nullptr;
    const auto found = hierarchy.lifting->edgeTypes.find(hierarchy.nets[net].value);
    return found == hierarchy.lifting->edgeTypes.end() ? nullptr : &found->second;
}

std::string describeEdgeType(const Lifting::EdgeType& type) {
    return type.dtype.name.empty() ? Text::tr("quantized") : elided(type.dtype.name, kLongestTitle);
}

std::string edgeName(const Hierarchy& hierarchy, NetId net) {
    const Lifting* lifting = hierarchy.lifting.get();
    const Net& found = hierarchy.nets[net];
    if (lifting == nullptr || found.value == kNone || lifting->values[found.value].edge != found.value) return {};
    if (const auto named = lifting->edgeNames.find(found.value); named != lifting->edgeNames.end())
        return std::string(named->second);
    const ElementId box = hierarchy.unitAround(found.source);
    const Unit* unit = hierarchy.unitOf(box);
    if (unit == nullptr) return {};
    std::string title = unitTitle(*hierarchy.model, *unit);
    if (unit->scope == kNone || unit->isAuxiliary()) return title;
    // The end of the module's path tells it from others.
    const std::string_view path = hierarchy.model->scopes[unit->scope].path;
    const std::size_t cut =
        path.size() <= kLongestTitle ? 0 : path.find_first_of("./", path.size() - kLongestTitle) + 1;
    std::string module = elided(path.substr(cut), kLongestTitle);
    return hierarchy.elements[box].scope == unit->scope ? module : fmt::format("{} · {}", module, title);
}

ValueId markedValue(const Hierarchy& hierarchy, NetId net, ElementId target) {
    const Lifting* lifting = hierarchy.lifting.get();
    const ValueId edge = hierarchy.nets[net].value;
    if (lifting == nullptr || edge == kNone || target == kNone) return kNone;
    const Unit* unit = hierarchy.unitOf(target);
    const Unit::Input* input = unit != nullptr ? unit->inputOn(edge) : nullptr;
    const ValueId value = input != nullptr ? input->value : hierarchy.elements[target].value;
    if (value == kNone || !lifting->values[value].rearranged) return kNone;
    // Masks and positions are always reshaped to fit their consumer, so a mark there would say nothing.
    const Unit* source = hierarchy.unitOf(hierarchy.unitAround(hierarchy.nets[net].source));
    return source != nullptr && source->isAuxiliary() ? kNone : value;
}

std::vector<NodeId> nodesOfMark(const Hierarchy& hierarchy, ValueId value) {
    const Model& model = *hierarchy.model;
    std::vector<NodeId> nodes;
    while (nodes.size() < kMostNodesOfMark) {
        const NodeId node = model.values[model.resolve(value)].producer;
        if (node == kNone || !passesValueOn(hierarchy.lifting->roles[node])) break;
        nodes.push_back(node);
        value = firstInputOf(model.nodes[node]);
        if (value == kNone) break;
    }
    std::ranges::reverse(nodes);
    return nodes;
}

} // namespace netlens
