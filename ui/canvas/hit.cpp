#include "ui/canvas/hit.h"

#include "core/layout/unit_text.h"
#include "core/layout/walk.h"
#include "core/model/describe.h"
#include "ui/common/plain_text.h"

#include <QStringList>

#include <algorithm>
#include <cmath>

namespace netlens::ui {
namespace {

constexpr double kLineTolerance = 5;

double distanceTo(QPointF point, RealPoint from, RealPoint to) {
    const QPointF along(to.x - from.x, to.y - from.y);
    const QPointF offset = point - QPointF(from.x, from.y);
    const double share =
        std::clamp(QPointF::dotProduct(offset, along) / std::max(QPointF::dotProduct(along, along), 1e-9), 0.0, 1.0);
    const QPointF gap = offset - share * along;
    return std::hypot(gap.x(), gap.y());
}

class HitFinder : public DiagramVisitor {
public:
    HitFinder(const Diagram& diagram, QPointF point, const Viewport& viewport)
        : m_diagram(diagram), m_point(point), m_viewport(viewport), m_nearest(kLineTolerance / viewport.scale) {}

    void frame(ElementId group, const Box& box) override {
        const QRectF rect = pictureRect(m_diagram, box);
        if (!rect.contains(m_point)) return;
        m_area = {m_point.y() < rect.y() + Frame::kHeadingHeight ? Hit::Part::Box : Hit::Part::Inside, group};
        if (onToggle(headingRect(m_diagram, group, rect, m_viewport))) m_box = {Hit::Part::Toggle, group};
    }

    void box(ElementId element, const Box& box) override {
        const QRectF rect = pictureRect(m_diagram, box);
        if (!rect.contains(m_point)) return;
        const bool toggles = m_diagram.hierarchy->elements[element].isGroup() && onToggle(rect);
        m_box = {toggles ? Hit::Part::Toggle : Hit::Part::Box, element};
        const double index = (m_point.y() - rect.y() - Card::kHeaderHeight - Card::kRowsMargin) / Card::kRowHeight;
        const Card card = boxCard(*m_diagram.hierarchy, element, m_diagram.style);
        if (!m_viewport.showsText() || index < 0 || index >= static_cast<double>(card.rows.size())) return;
        const Card::Row& row = card.rows[static_cast<std::size_t>(index)];
        if (row.kind == Card::Row::Kind::Weight) m_box = {Hit::Part::Weight, element, kNone, row.value};
        if (row.net != kNone)
            m_box = onNet(row.kind == Card::Row::Kind::TagIn ? Hit::Part::TagIn : Hit::Part::TagOut, element, row.net,
                          row.guessed);
    }

    void segment(const Segment& segment) override {
        if (!m_viewport.showsText()) return;
        const ValueId marked = markedValue(*m_diagram.hierarchy, segment.net, segment.target);
        if (marked != kNone && markRect(m_diagram, segment).adjusted(-3, -3, 3, 3).contains(m_point))
            m_box = {Hit::Part::Mark, kNone, segment.net, marked};
        const std::vector<RealPoint> points = flattenSegment(segment);
        for (std::size_t index = 1; index < points.size(); ++index) {
            const double distance =
                distanceTo(m_diagram.sideways() ? m_point.transposed() : m_point, points[index - 1], points[index]);
            if (distance >= m_nearest) continue;
            m_nearest = distance;
            m_line = onNet(Hit::Part::Line, kNone, segment.net, segment.guessed);
        }
    }

    [[nodiscard]] Hit best() const {
        if (m_box != Hit()) return m_box;
        return m_line != Hit() ? m_line : m_area;
    }

private:
    [[nodiscard]] bool onToggle(const QRectF& rect) const {
        return m_viewport.showsText() &&
               QRectF(rect.topLeft(), QSizeF(Card::kPadding + Card::kIconWidth, Card::kHeaderHeight)).contains(m_point);
    }

    [[nodiscard]] Hit onNet(Hit::Part part, ElementId element, NetId net, bool guessed) const {
        return {part, element, net, m_diagram.hierarchy->nets[net].value, guessed};
    }

    const Diagram& m_diagram;
    QPointF m_point;
    Viewport m_viewport;
    double m_nearest;
    Hit m_box;
    Hit m_line;
    Hit m_area;
};

std::vector<std::string> linesAbout(const Hierarchy& hierarchy, ElementId id) {
    const Model& model = *hierarchy.model;
    const Element& element = hierarchy.elements[id];
    if (element.value != kNone) return {std::string(element.name), describeType(model.typeOf(element.value))};
    const std::string path = element.scope != kNone ? std::string(model.scopes[element.scope].path) : std::string();
    if (const Unit* unit = hierarchy.unitOf(id); unit != nullptr && element.isGroup()) {
        std::string title = unitTitle(model, *unit);
        for (const Card::Badge& badge : unitBadges(model, *unit)) title += " + " + badge.text;
        return {title, path, Text::tr("Stored nodes: {}. A double click shows them.", element.nodeCount)};
    }
    if (element.node == kNone)
        return {path.empty() ? elementTitle(hierarchy, id) : path, std::string(element.className)};
    const Node& node = model.nodes[element.node];
    const Operator& op = model.operatorOf(node);
    return {std::string(op.name), std::string(node.name), path == node.name ? std::string() : path, op.info.description,
            node.edgesGuessed ? Text::tr("Its edges are guessed.") : std::string()};
}

std::vector<std::string> linesAboutMark(const Hierarchy& hierarchy, ValueId value) {
    const Model& model = *hierarchy.model;
    std::vector<std::string> lines;
    for (const NodeId id : nodesOfMark(hierarchy, value)) {
        const Node& node = model.nodes[id];
        const bool hasResult = !node.outputs.empty() && !node.outputs.front().values.empty();
        const std::string type = hasResult ? describeType(model.typeOf(node.outputs.front().values.front())) : "";
        lines.push_back(std::string(shortOperatorName(model.operatorOf(node).name)) + (type.empty() ? "" : " → ") +
                        type);
    }
    lines.push_back(Text::tr("A click shows the stored nodes."));
    return lines;
}

std::string describeRounding(const Lifting::EdgeType& type) {
    const std::string name = describeEdgeType(type);
    if (!type.scale) return Text::tr("Rounded to {}", name);
    return Text::tr("Rounded to {0}, with scale {1} and zero point {2}", name, fmt::format("{:g}", *type.scale),
                    fmt::format("{:g}", type.zeroPoint.value_or(0)));
}

} // namespace

Hit hitAt(const Diagram& diagram, QPointF point, const Viewport& viewport) {
    HitFinder finder(diagram, point, viewport);
    const QPointF reach(kLineTolerance / viewport.scale, kLineTolerance / viewport.scale);
    walkDiagram(diagram, flowBox(diagram, {point - reach, point + reach}), finder);
    return finder.best();
}

QString describeHit(const Diagram& diagram, const Hit& hit) {
    const Hierarchy& hierarchy = *diagram.hierarchy;
    const Model& model = *hierarchy.model;
    std::vector<std::string> lines;
    if (hit.value != kNone) lines = {std::string(model.values[hit.value].name), describeType(model.typeOf(hit.value))};
    if (hit.net != kNone) {
        const Net& net = hierarchy.nets[hit.net];
        if (net.value == kNone) lines = {Text::tr("Control edge")};
        if (const Lifting::EdgeType* type = edgeTypeOf(hierarchy, hit.net)) lines.push_back(describeRounding(*type));
        const bool bundle = hit.part == Hit::Part::Line && diagram.bundles.isBundle(hit.net);
        if (bundle) lines = {lineLabel(hierarchy, diagram.bundles, hit.net)};
        const ElementId unit = hierarchy.unitAround(net.source);
        const ElementId sourceOrClosedUnit = diagram.folds[unit] ? net.source : unit;
        const ElementId from = bundle ? diagram.visible(net.source) : sourceOrClosedUnit;
        const ElementId group = hierarchy.elements[from].parent;
        const std::string source = elementTitle(hierarchy, from);
        lines.push_back(group == Hierarchy::kRoot
                            ? Text::tr("From {}", source)
                            : Text::tr("From {0} in {1}", source, elementTitle(hierarchy, group)));
        if (!bundle) lines.push_back(Text::tr("Uses: {}", net.uses.size()));
        if (hit.guessed) lines.push_back(Text::tr("Guessed edge: the file does not say that it is there."));
    }
    if (hit.part == Hit::Part::Box || hit.part == Hit::Part::Toggle) lines = linesAbout(hierarchy, hit.element);
    if (hit.part == Hit::Part::Mark) lines = linesAboutMark(hierarchy, hit.value);
    std::erase(lines, std::string());
    return toQStrings(lines).join(u'\n');
}

} // namespace netlens::ui
