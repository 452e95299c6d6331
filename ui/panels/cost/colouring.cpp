#include "ui/panels/cost/colouring.h"

#include "core/model/describe.h"
#include "core/report/cost_report.h"
#include "ui/common/plain_text.h"

#include <QCoreApplication>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace netlens::ui {
namespace {

constexpr std::array<QRgb, 10> kLabelColours{0xFF3563C4, 0xFFE07B1A, 0xFF1F8A6D, 0xFFCB4B47, 0xFF8348C2,
                                             0xFFE8C63A, 0xFF4FB8D6, 0xFFE58FC0, 0xFF8A5A36, 0xFF6E6A66};
/// If the largest number is more than this many times the median, a linear scale would leave most boxes alike.
constexpr double kWidestLinearSpan = 10;

/// The element type of the node's first output that has one; for a module, of its first weight.
Str dtypeOfNode(const Model& model, const Node& node) {
    for (const Port& port : node.kind == Node::Kind::Module ? node.inputs : node.outputs) {
        for (const ValueId value : port.values) {
            if (!model.typeOf(value).dtype.name.empty()) return model.typeOf(value).dtype.name;
        }
    }
    return {};
}

/// The node's own backend, or else that of the delegate that holds it.
Str backendOfNode(const Model& model, const Node& node) {
    const NodeId owner = model.graphs[node.graph].owner;
    return !node.backend.empty() || owner == kNone ? node.backend : backendOfNode(model, model.nodes[owner]);
}

void sortByNodes(std::vector<Legend::Entry>& entries) {
    std::ranges::stable_sort(entries, std::greater(), &Legend::Entry::nodes);
}

/// `format` writes the marks of the scale, and `badgeOf` the figure on a box.
Colouring colourOnScale(const Diagram& diagram, const std::vector<double>& numbers,
                        const std::function<std::string(double)>& format,
                        const std::function<std::string(ElementId)>& badgeOf) {
    const auto overlay = std::make_shared<Overlay>(Overlay{diagram.hierarchy, std::vector<QRgb>(numbers.size())});
    std::vector<ElementId> boxes = visibleBoxes(diagram);
    std::erase_if(boxes, [&](ElementId id) { return !std::isfinite(numbers[id]); });
    if (boxes.empty()) return {overlay, {.note = QCoreApplication::translate("Panels", "No box has such a number.")}};

    const auto numberOf = [&](ElementId id) { return numbers[id]; };
    const auto [least, most] = std::ranges::minmax(boxes, {}, numberOf);
    const double high = numbers[most];
    const auto median = boxes.begin() + std::ssize(boxes) / 2;
    std::ranges::nth_element(boxes, median, {}, numberOf);
    const bool logarithmic = numbers[least] > 0 && high > numbers[*median] * kWidestLinearSpan;
    const double low = logarithmic ? numbers[least] : std::min(numbers[least], 0.0);
    for (ElementId id = 0; id < numbers.size(); ++id) {
        const double number = numbers[id];
        if (!std::isfinite(number)) continue;
        overlay->colours[id] =
            heatColour(logarithmic ? std::log(number / low) / std::log(high / low) : (number - low) / (high - low));
    }
    for (const ElementId id : boxes) overlay->badges[id] = badgeOf(id);

    Legend legend;
    for (const double mark : {low, logarithmic ? std::sqrt(low) * std::sqrt(high) : low / 2 + high / 2, high})
        legend.scale << toQString(format(mark));
    if (logarithmic) legend.note = QCoreApplication::translate("Panels", "Logarithmic scale");
    return {overlay, std::move(legend)};
}

} // namespace

std::vector<ElementId> visibleBoxes(const Diagram& diagram) {
    const std::vector<Element>& elements = diagram.hierarchy->elements;
    std::vector<ElementId> boxes;
    for (ElementId id = 0; id < elements.size();) {
        const bool open = elements[id].isGroup() && diagram.folds[id];
        if (!open) boxes.push_back(id);
        id = open ? id + 1 : elements[id].end;
    }
    return boxes;
}

QRgb heatColour(double share) {
    constexpr std::array<QRgb, 5> kStops{0xFFFFF3C4, 0xFFFDC766, 0xFFF58A3C, 0xFFD93F2E, 0xFF8C1140};
    const double at = (share > 0 ? std::min(share, 1.0) : 0) * (kStops.size() - 1);
    const auto stop = std::min(static_cast<std::size_t>(at), kStops.size() - 2);
    return blend(kStops[stop], kStops[stop + 1], static_cast<float>(at - stop));
}

Colouring colourByCategory(const Hierarchy& hierarchy, const Theme& theme) {
    const Model& model = *hierarchy.model;
    std::map<Category, std::uint32_t> counts;
    for (const Element& element : hierarchy.elements) {
        if (element.kind == Element::Kind::Node) ++counts[model.operatorOf(model.nodes[element.node]).info.category];
    }
    Legend legend;
    for (const auto& [category, nodes] : counts)
        legend.entries.push_back({theme.colourOf(category), toQString(describeCategory(category)), nodes});
    sortByNodes(legend.entries);
    return {nullptr, std::move(legend)};
}

Colouring colourByLabel(const std::shared_ptr<const Hierarchy>& hierarchy, ColourBy what) {
    const Model& model = *hierarchy->model;
    const std::vector<Element>& elements = hierarchy->elements;
    std::map<std::string_view, std::vector<ElementId>> boxesByLabel;
    for (ElementId id = 0; id < elements.size(); ++id) {
        if (elements[id].kind != Element::Kind::Node) continue;
        const Node& node = model.nodes[elements[id].node];
        boxesByLabel[what == ColourBy::DType ? dtypeOfNode(model, node) : backendOfNode(model, node)].push_back(id);
    }
    const auto unlabelled = boxesByLabel.extract(std::string_view());
    std::vector<std::pair<std::string_view, std::vector<ElementId>>> labels(boxesByLabel.begin(), boxesByLabel.end());
    std::ranges::stable_sort(labels, std::greater(), [](const auto& label) { return label.second.size(); });

    Legend legend;
    // For each element, how many of its nodes have each colour.
    std::vector<std::array<std::uint32_t, kLabelColours.size()>> votes(elements.size());
    for (std::size_t rank = 0; rank < labels.size(); ++rank) {
        const std::size_t slot = std::min(rank, kLabelColours.size() - 1);
        if (slot == rank) {
            legend.entries.push_back({kLabelColours[slot], toQString(elided(labels[rank].first, 80))});
        } else {
            // With more labels than colours, the rarest ones share the last colour.
            legend.entries.back().label = toQString(describeCategory(Category::Other));
        }
        legend.entries.back().nodes += labels[rank].second.size();
        for (const ElementId id : labels[rank].second) votes[id][slot] = 1;
    }
    const auto overlay = std::make_shared<Overlay>(Overlay{hierarchy, std::vector<QRgb>(elements.size())});
    for (ElementId id = elements.size(); id-- > Hierarchy::kRoot + 1;) {
        const auto most = std::ranges::max_element(votes[id]);
        if (*most > 0) overlay->colours[id] = kLabelColours[most - votes[id].begin()];
        std::ranges::transform(votes[id], votes[elements[id].parent], votes[elements[id].parent].begin(), std::plus());
    }
    if (!unlabelled.empty()) {
        legend.note =
            QCoreApplication::translate("Panels", "Nodes that have none are grey: %L1").arg(unlabelled.mapped().size());
    }
    return {overlay, std::move(legend)};
}

Colouring colourByNumbers(const Diagram& diagram, const std::vector<double>& numbers,
                          const std::function<std::string(double)>& format) {
    return colourOnScale(diagram, numbers, format, [&](ElementId id) { return format(numbers[id]); });
}

Colouring colourByCost(const Diagram& diagram, const HierarchyCosts& costs, ColourBy what) {
    const auto figureOf = [&](ElementId id) {
        const Cost& cost = costs.elements[id];
        CostFigure figure = what == ColourBy::Parameters ? CostFigure{cost.parameters}
                            : what == ColourBy::Flops    ? cost.flopsFigure()
                                                         : cost.activationsFigure();
        if (figure.bound == CostFigure::Bound::Exact && diagram.hierarchy->isPartial(id))
            figure.bound = CostFigure::Bound::Lower;
        return figure;
    };
    std::vector<double> numbers(costs.elements.size(), NAN);
    for (ElementId id = 0; id < numbers.size(); ++id) {
        if (const std::uint64_t value = figureOf(id).value; value > 0) numbers[id] = static_cast<double>(value);
    }
    const auto format = what == ColourBy::Activations ? formatBytes : formatCount;
    const auto mark = [format](double number) {
        return format(number < 0x1p64 ? static_cast<std::uint64_t>(std::round(number)) : UINT64_MAX);
    };
    return colourOnScale(diagram, numbers, mark, [&](ElementId id) { return describeFigure(figureOf(id), format); });
}

} // namespace netlens::ui
