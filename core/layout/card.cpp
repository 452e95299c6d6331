#include "core/layout/card.h"

#include "core/layout/hierarchy/guesses.h"
#include "core/layout/modules.h"
#include "core/layout/unit_text.h"
#include "core/model/constants.h"
#include "core/model/conversion.h"
#include "core/model/describe.h"

#include <algorithm>
#include <cmath>

namespace netlens {
namespace {

constexpr std::size_t kLongestText = 36;
constexpr std::size_t kMostWeightRows = 10;
constexpr std::size_t kMostAttributeRows = 8;
constexpr std::size_t kMostTagRows = 3;
constexpr int kNarrowestCard = 56;

using RowKind = Card::Row::Kind;

std::string shortText(std::string_view text) {
    return elided(text, kLongestText);
}

/// Cuts a long dotted name at its start, because its end is what tells it from others.
std::string shortName(std::string_view name) {
    if (name.size() <= kLongestText) return printable(name);
    const std::size_t cut = name.find_first_of("./", name.size() - kLongestText);
    return cut == std::string_view::npos ? shortText(name) : "…" + printable(name.substr(cut));
}

std::string shapeText(const Type& type) {
    if (!type.other.empty()) return shortText(type.other);
    if (!type.shape) return {};
    std::string text = (type.inferred ? "≈" : "") + describeShape(*type.shape);
    if (!type.layout.empty()) text.append(" ").append(type.layout);
    return shortText(text);
}

/// Appends the rows that `makeRow` gives for 0 to `count`, or the first few and a note of how many more there are.
template <typename MakeRow>
void addRows(Card& card, std::size_t count, std::size_t most, MakeRow makeRow) {
    const std::size_t shown = count <= most + 1 ? count : most;
    for (std::size_t index = 0; index < shown; ++index) card.rows.push_back(makeRow(index));
    if (shown < count) card.rows.push_back({RowKind::Note, Text::tr("and {} more", count - shown)});
}

void addTagRows(Card& card, const Hierarchy& hierarchy, ElementId element, RowKind kind) {
    const std::span<const NetId> nets = (kind == RowKind::TagIn ? hierarchy.tagsIn : hierarchy.tagsOut)[element];
    const auto isGuessed = kind == RowKind::TagIn ? entersByGuess : leavesByGuess;
    addRows(card, nets.size(), kMostTagRows, [&](std::size_t index) {
        const NetId net = nets[index];
        return Card::Row{
            kind, netName(hierarchy, net), {}, kNone, net, isGuessed(hierarchy, net, element, UseKind::Tag)};
    });
}

Card::Row shapeRow(const Model& model, std::string label, ValueId id) {
    const Type& type = model.typeOf(id);
    return {RowKind::Weight, std::move(label),
            type.shape && type.other.empty() ? "‹" + shapeText(type) + "›" : shapeText(type), id};
}

/// "= 0.5" for a small constant, and else its shape as "‹64×3›", so that neither is taken for the other.
Card::Row weightRow(const Hierarchy& hierarchy, std::string label, ValueId read) {
    const Model& model = *hierarchy.model;
    const ValueId id = model.resolve(read);
    const Value& value = model.values[id];
    std::string content;
    if (const TensorId tensor = constantOf(model, read); tensor != kNone && hierarchy.tensorText) {
        content = hierarchy.tensorText(model, tensor);
    } else if (value.facts != nullptr && value.facts->literal) {
        content = describeDatum(model, *value.facts->literal);
    }
    if (!content.empty() && content.size() <= kLongestText)
        return {.kind = RowKind::Weight,
                .label = std::move(label),
                .text = "= " + content,
                .value = id,
                .showsValue = true};
    return shapeRow(model, std::move(label), id);
}

/// Weights, constants and state: what a node reads that no box gives it.
void addWeightRows(Card& card, const Hierarchy& hierarchy, const Node& node) {
    const Model& model = *hierarchy.model;
    std::vector<std::pair<const Port*, ValueId>> weights;
    for (const Port& port : node.inputs) {
        for (const ValueId value : port.values) {
            const ValueId resolved = model.resolve(value);
            if (hierarchy.netOfValue[resolved] == kNone && model.values[resolved].producer == kNone) {
                weights.emplace_back(&port, value);
            }
        }
    }
    addRows(card, weights.size(), kMostWeightRows, [&](std::size_t index) {
        const auto [port, value] = weights[index];
        const bool usePortName = !port->name.empty() && port->values.size() == 1;
        return weightRow(hierarchy, shortName(usePortName ? port->name : model.values[model.resolve(value)].name),
                         value);
    });
}

void addAttributeRows(Card& card, const Hierarchy& hierarchy, const Attributes& attributes) {
    const Model& model = *hierarchy.model;
    std::vector<const Attribute*> shown;
    for (const Attribute& attribute : attributes) {
        if (!attribute.isImplied) shown.push_back(&attribute);
    }
    addRows(card, shown.size(), kMostAttributeRows, [&](std::size_t index) {
        const Attribute& attribute = *shown[index];
        const auto* tensor = attribute.value.as<TensorRef>();
        const std::string elements =
            tensor != nullptr && hierarchy.tensorText ? hierarchy.tensorText(model, tensor->id) : "";
        return Card::Row{RowKind::Attribute, shortText(attribute.name),
                         elements.empty() ? describeDatum(model, attribute.value, kLongestText) : shortText(elements)};
    });
}

void addNotes(Card& card, const Model& model, const Node& node, const DiagramStyle& style) {
    if (style.showNames && !node.name.empty()) card.rows.push_back({RowKind::Note, shortName(node.name)});
    if (const auto change = conversionOf(model, node))
        card.rows.push_back({RowKind::Note, describeConversion(*change)});
}

void describeNode(Card& card, const Hierarchy& hierarchy, const Element& element, const DiagramStyle& style) {
    const Model& model = *hierarchy.model;
    const Node& node = model.nodes[element.node];
    card.title = shortText(shortOperatorName(model.operatorOf(node).name));
    card.detail = shortName(element.name);
    const bool isModule = node.kind == Node::Kind::Module;
    if (isModule && card.detail.empty()) card.detail = shortName(node.name);
    if (isModule && !card.detail.empty()) std::swap(card.title, card.detail);
    addNotes(card, model, node, style);
    if (style.showWeights) addWeightRows(card, hierarchy, node);
    // A module always shows its attributes, since they are much of what tells it from others.
    if (!style.showAttributes && !isModule) return;
    addAttributeRows(card, hierarchy, node.attributes);
}

void addOperandRows(Card& card, const Hierarchy& hierarchy, const Unit::Step& step) {
    const Model& model = *hierarchy.model;
    std::vector<Unit::Operand> weights = step.operands;
    std::erase_if(weights,
                  [&](const Unit::Operand& each) { return hierarchy.lifting->values[each.value].edge != kNone; });
    addRows(card, weights.size(), kMostWeightRows, [&](std::size_t index) {
        const auto [name, read] = weights[index];
        const ValueId stored = hierarchy.lifting->values[read].stored;
        const ValueId value = stored != kNone ? stored : read;
        const Str ofTensor = stored != kNone ? model.tensors[model.values[stored].tensor].name : Str();
        std::string label = shortName(!name.empty() ? name : !ofTensor.empty() ? ofTensor : model.values[value].name);
        // Constant nodes between the stored tensor and the operand may change its numbers, so only its shape is shown.
        return value == read ? weightRow(hierarchy, std::move(label), value) : shapeRow(model, std::move(label), value);
    });
}

void describeUnit(Card& card, const Hierarchy& hierarchy, const Element& element, const DiagramStyle& style) {
    const Model& model = *hierarchy.model;
    const Unit& unit = hierarchy.lifting->units[element.unit];
    const Node& node = model.nodes[unit.mainNode()];
    card.title = unitTitle(model, unit);
    card.detail = shortName(element.name);
    if (unit.isAuxiliary()) return;
    card.badges = unitBadges(model, unit);
    if (!card.badges.empty()) card.rows.insert(card.rows.begin(), {RowKind::Badges});
    addNotes(card, model, node, style);
    if (style.showWeights) addOperandRows(card, hierarchy, unit.steps.front());
    if (style.showAttributes)
        addAttributeRows(card, hierarchy,
                         unit.kind != Unit::Kind::Stored ? unit.steps.front().arguments : node.attributes);
}

std::string groupTitle(const Element& group) {
    const std::string name = shortName(group.name);
    return group.repeats > 0 ? fmt::format("{}  ×{}", name, group.repeats) : name;
}

std::string shortClassName(std::string_view className) {
    return shortText(className.substr(className.rfind('.') + 1));
}

/// Whether the diagram is a list of modules, with no flow of data between them.
bool showsNoFlow(const Hierarchy& hierarchy) {
    return hierarchy.nets.empty() || hierarchy.rootGraph().onlyListsModules();
}

/// "Nodes: 12"
std::string groupSizeText(const Hierarchy& hierarchy, ElementId id) {
    const Element& group = hierarchy.elements[id];
    if (group.kind == Element::Kind::Ports) return Text::tr("Values: {}", group.end - id - 1);
    return showsNoFlow(hierarchy) ? Text::tr("Modules: {}", group.nodeCount) : Text::tr("Nodes: {}", group.nodeCount);
}

/// Puts `separator` between the two only if neither is empty.
std::string joinNonEmpty(const std::string& first, const char* separator, const std::string& second) {
    return first + (first.empty() || second.empty() ? "" : separator) + second;
}

std::string weightsText(const Hierarchy& hierarchy, const WeightTotals& weights) {
    // A neighbourhood holds only part of a group.
    if (!hierarchy.filter.only.empty()) return {};
    const bool withBytes = showsNoFlow(hierarchy);
    if (weights.parameters == 0) return weights.bytes > 0 && withBytes ? formatBytes(weights.bytes) : "";
    const std::string count = Text::tr("{} params", formatCount(weights.parameters));
    return withBytes ? count + " · " + formatBytes(weights.bytes) : count;
}

} // namespace

int Card::height() const {
    const int height =
        kHeaderHeight + (rows.empty() ? 0 : static_cast<int>(rows.size()) * kRowHeight + 2 * kRowsMargin);
    return height + height % 2;
}

std::pair<std::string_view, std::string_view> Card::stackedDetail() const {
    constexpr std::string_view kSeparator = " · ";
    const std::string_view text = detail;
    const std::size_t cut = text.find(kSeparator);
    return {text.substr(0, cut),
            cut == std::string_view::npos ? std::string_view() : text.substr(cut + kSeparator.size())};
}

Card boxCard(const Hierarchy& hierarchy, ElementId id, const DiagramStyle& style) {
    const Element& element = hierarchy.elements[id];
    Card card;
    addTagRows(card, hierarchy, id, RowKind::TagIn);
    if (element.unit != kNone) {
        describeUnit(card, hierarchy, element, style);
    } else if (element.kind == Element::Kind::Node) {
        describeNode(card, hierarchy, element, style);
    } else if (element.isGroup()) {
        card.title = groupTitle(element);
        card.detail = shortClassName(element.className);
        card.rows.push_back({RowKind::Note, groupSizeText(hierarchy, id), weightsText(hierarchy, element.weights)});
    } else {
        card.title = shortName(element.name);
        card.detail = shortText(element.className.empty() ? hierarchy.model->typeOf(element.value).dtype.name
                                                          : element.className);
    }
    completeModuleCard(card, hierarchy, id);
    addTagRows(card, hierarchy, id, RowKind::TagOut);
    return card;
}

Card headingCard(const Hierarchy& hierarchy, ElementId group) {
    const Element& element = hierarchy.elements[group];
    if (const Unit* unit = hierarchy.unitOf(group))
        return {unitTitle(*hierarchy.model, *unit), shortName(element.name)};
    const std::string className = element.className == element.name && hierarchy.rootGraph().isModuleTree
                                      ? ""
                                      : shortClassName(element.className);
    const std::string weights = weightsText(hierarchy, element.weights);
    Card card{groupTitle(element), joinNonEmpty(className, " · ", weights)};
    completeModuleHeading(card, hierarchy, group);
    return card;
}

Card bundleCard(const Hierarchy& hierarchy, std::span<const NetId> nets) {
    constexpr std::size_t kMostValueRows = 24;
    Card card;
    addRows(card, nets.size(), kMostValueRows, [&](std::size_t index) {
        return Card::Row{RowKind::Note, netName(hierarchy, nets[index]), netLabel(hierarchy, nets[index])};
    });
    return card;
}

int cardWidth(const Card& card, bool isGroup, const TextMeasure& measure) {
    const auto line = [&](const std::string& left, TextRole role, const std::string& right, bool icon) {
        return (icon ? Card::kIconWidth : 0) + measure(left, role) +
               (right.empty() ? 0 : Card::kGap + measure(right, TextRole::Detail));
    };
    float widest = line(card.title, TextRole::Title, card.detail, isGroup);
    for (const Card::Row& row : card.rows) {
        widest = std::max(widest, line(row.label, TextRole::Detail, row.text, row.net != kNone));
    }
    float badges = -Card::kBadgeGap;
    for (const Card::Badge& badge : card.badges)
        badges += std::ceil(measure(badge.text, TextRole::Detail)) + 2 * Card::kBadgePadding + Card::kBadgeGap;
    widest = std::max(widest, badges);
    return std::max(kNarrowestCard, 2 * static_cast<int>(std::ceil(widest / 2)) + 2 * Card::kPadding);
}

std::string netLabel(const Hierarchy& hierarchy, NetId net) {
    const ValueId value = hierarchy.nets[net].value;
    if (value == kNone) return {};
    const Type& type = hierarchy.model->typeOf(value);
    const Lifting::EdgeType* quantized = edgeTypeOf(hierarchy, net);
    const std::string dtype = quantized != nullptr                   ? describeEdgeType(*quantized)
                              : hasNewDType(*hierarchy.model, value) ? shortText(type.dtype.name)
                                                                     : std::string();
    return joinNonEmpty(dtype, " ", shapeText(type));
}

std::string netName(const Hierarchy& hierarchy, NetId net) {
    const Net& found = hierarchy.nets[net];
    if (std::string name = edgeName(hierarchy, net); !name.empty()) return name;
    return found.value == kNone ? elementTitle(hierarchy, found.source)
                                : shortName(hierarchy.model->values[found.value].name);
}

std::string elementTitle(const Hierarchy& hierarchy, ElementId id) {
    const Element& element = hierarchy.elements[id];
    if (const Unit* unit = hierarchy.unitOf(id); unit != nullptr && element.name.empty())
        return unitTitle(*hierarchy.model, *unit);
    if (element.isGroup()) return groupTitle(element);
    if (!element.name.empty() || element.node == kNone) return shortName(element.name);
    const Node& node = hierarchy.model->nodes[element.node];
    const std::string_view name =
        node.name.empty() ? shortOperatorName(hierarchy.model->operatorOf(node).name) : std::string_view(node.name);
    return name.empty() && node.kind == Node::Kind::Module ? Text::tr("top level") : shortName(name);
}

} // namespace netlens
