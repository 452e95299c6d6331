#include "ui/picture/structure.h"

#include "core/layout/edges.h"
#include "core/layout/unit_text.h"
#include "core/operations/names.h"
#include "ui/picture/theme.h"

namespace netlens::ui {
namespace {

struct BoxCollector : DiagramVisitor {
    std::vector<Frame::Child> boxes;
    void box(ElementId element, const Box& box) override { boxes.push_back({element, box}); }
};

std::vector<Edge> edgesWithin(const Diagram& diagram, ElementId only) {
    std::vector<Edge> edges = traceEdges(diagram);
    std::erase_if(edges, [&](const Edge& edge) {
        return !diagram.hierarchy->contains(only, edge.from) || !diagram.hierarchy->contains(only, edge.to);
    });
    return edges;
}

std::string idOf(ElementId element) {
    return fmt::format("n{}", element);
}

/// The stored nodes that a box stands for. A hidden one has a box only inside its open unit.
std::vector<NodeId> nodesOfBox(const Hierarchy& hierarchy, ElementId box) {
    const bool isInOpenUnit = hierarchy.unitAround(box) != box;
    std::vector<NodeId> nodes;
    for (ElementId id = box; id < hierarchy.elements[box].end; ++id) {
        const NodeId node = hierarchy.elements[id].node;
        if (node != kNone && hierarchy.elementOfNode[node] == id && (isInOpenUnit || !hierarchy.isHidden(id)))
            nodes.push_back(node);
    }
    return nodes;
}

std::vector<NodeId> nodesWithoutBox(const Hierarchy& hierarchy, ElementId only,
                                    const std::vector<Frame::Child>& boxes) {
    std::vector<NodeId> nodes;
    std::vector<bool> hasBox(hierarchy.model->nodes.size());
    for (const Frame::Child& child : boxes) {
        for (const NodeId node : nodesOfBox(hierarchy, child.element)) hasBox[node] = true;
    }
    for (ElementId id = only; id < hierarchy.elements[only].end; ++id) {
        const NodeId node = hierarchy.elements[id].node;
        if (node != kNone && hierarchy.elementOfNode[node] == id && !hasBox[node]) nodes.push_back(node);
    }
    return nodes;
}

void writeNames(JsonWriter& json, const Model& model, const std::vector<NodeId>& nodes) {
    json.arrayOf(nodes, [&](NodeId node) { json.string(model.nodes[node].name); });
}

void writeBox(JsonWriter& json, const Diagram& diagram, const Frame::Child& child) {
    const Model& model = *diagram.hierarchy->model;
    const Element& element = diagram.hierarchy->elements[child.element];
    const Unit* unit = diagram.hierarchy->unitOf(child.element);
    const NodeId main = unit != nullptr ? unit->mainNode() : element.node;
    const Node* node = main != kNone ? &model.nodes[main] : nullptr;
    const std::string_view role = element.isGroup()                      ? "group"
                                  : element.kind == Element::Kind::Input ? "input"
                                                                         : "output";
    std::string_view kind = role;
    if (unit != nullptr) {
        kind = unitKind(*unit);
    } else if (element.kind == Element::Kind::Node) {
        kind = ops::nameOf(model.operatorOf(model.nodes[main]).info.rules).kind;
    }
    const Box box = diagram.oriented(child.box);
    json.object([&] {
        json.key("id").string(idOf(child.element));
        json.key("op").string(node != nullptr ? std::string_view(model.operatorOf(*node).name) : role);
        json.key("name").string(node != nullptr ? std::string_view(node->name) : element.name);
        json.key("kind").string(kind);
        if (unit != nullptr && unit->kind == Unit::Kind::Part)
            json.key("part_of").string(unit->steps.front().name.kind);
        if (unit != nullptr && unit->steps.size() > 1) {
            json.key("badges").arrayOf(std::span(unit->steps).subspan(1),
                                       [&](const Unit::Step& step) { json.string(step.name.kind); });
        }
        writeNames(json.key("nodes"), model, nodesOfBox(*diagram.hierarchy, child.element));
        json.key("x").number(box.x);
        json.key("y").number(box.y);
        json.key("width").number(box.width);
        json.key("height").number(box.height);
    });
}

void writeEdge(JsonWriter& json, const Diagram& diagram, const Edge& edge) {
    const ValueId value = diagram.hierarchy->nets[edge.net].value;
    json.object([&] {
        json.key("from").string(idOf(edge.from));
        json.key("to").string(idOf(edge.to));
        if (value != kNone) json.key("value").string(diagram.hierarchy->model->values[value].name);
        if (const Lifting::EdgeType* type = edgeTypeOf(*diagram.hierarchy, edge.net))
            json.key("quantized").string(type->dtype.name);
        if (markedValue(*diagram.hierarchy, edge.net, edge.to) != kNone) json.key("rearranged").boolean(true);
        if (edge.guessed) json.key("guessed").boolean(true);
        json.key("points").arrayOf(edge.points, [&](RealPoint point) {
            if (diagram.sideways()) std::swap(point.x, point.y);
            json.arrayOf(std::array{point.x, point.y}, [&](double number) { json.number(number); });
        });
    });
}

/// Lines of printable text as one DOT string. Graphviz reads escapes and entities even in plain labels.
std::string dotString(std::initializer_list<std::string_view> lines) {
    std::string quoted = "\"";
    for (const std::string_view line : lines) {
        if (quoted.size() > 1 && !line.empty()) quoted += "\\n";
        for (const char character : line) {
            if (character == '"' || character == '\\') quoted += '\\';
            quoted += character;
            if (character == '&') quoted += "amp;";
        }
    }
    return quoted + '"';
}

std::string dotEdgeStyle(const Hierarchy& hierarchy, const Edge& edge) {
    if (!edge.guessed) return hierarchy.nets[edge.net].value == kNone ? ", style=dashed" : "";
    return fmt::format(R"(, style=dotted, color="#{:06x}", tooltip={})", Theme::get(false).guess & RGB_MASK,
                       dotString({Text::tr("Guessed edge")}));
}

void writeDotElement(const Diagram& diagram, ElementId id, const TextSink& sink) {
    const Hierarchy& hierarchy = *diagram.hierarchy;
    if (diagram.folds[id]) {
        const Card heading = headingCard(hierarchy, id);
        const bool framed = id != Hierarchy::kRoot;
        if (framed)
            sink(fmt::format("subgraph cluster_{} {{\nlabel={};\n", id, dotString({heading.title, heading.detail})));
        for (const ElementId child : hierarchy.children(id)) writeDotElement(diagram, child, sink);
        if (framed) sink("}\n");
        return;
    }
    const Theme& theme = Theme::get(false);
    const std::optional<Category> category = categoryOf(hierarchy, id);
    const QRgb fill = category ? theme.colourOf(*category) : theme.group;
    const Card card = boxCard(hierarchy, id, diagram.style);
    std::string title = card.title;
    for (const Card::Badge& badge : card.badges) title += " + " + badge.text;
    sink(fmt::format("{} [label={}, fillcolor=\"#{:06x}\", fontcolor=\"#{:06x}\"];\n", idOf(id),
                     dotString({title, card.detail}), fill & RGB_MASK, textColourOn(fill) & RGB_MASK));
}

} // namespace

void writeGeometryJson(const Diagram& diagram, ElementId only, const TextSink& sink) {
    BoxCollector collector;
    walkDiagram(diagram, collector);
    std::erase_if(collector.boxes,
                  [&](const Frame::Child& child) { return !diagram.hierarchy->contains(only, child.element); });
    constexpr auto kLines = JsonWriter::Layout::LinePerItem;
    JsonWriter json(sink);
    json.object(
        [&] {
            json.key("nodes").arrayOf(
                collector.boxes, [&](const Frame::Child& child) { writeBox(json, diagram, child); }, kLines);
            json.key("edges").arrayOf(
                edgesWithin(diagram, only), [&](const Edge& edge) { writeEdge(json, diagram, edge); }, kLines);
            writeNames(json.key("hidden"), *diagram.hierarchy->model,
                       nodesWithoutBox(*diagram.hierarchy, only, collector.boxes));
        },
        kLines);
}

void writeDot(const Diagram& diagram, ElementId only, const TextSink& sink) {
    sink(fmt::format("digraph model {{\nrankdir={};\nnode [shape=box, style=\"rounded,filled\"];\n",
                     diagram.sideways() ? "LR" : "TB"));
    writeDotElement(diagram, only, sink);
    for (const Edge& edge : edgesWithin(diagram, only)) {
        const std::string label = diagram.style.showShapes ? netLabel(*diagram.hierarchy, edge.net) : std::string();
        sink(fmt::format("{} -> {} [label={}{}];\n", idOf(edge.from), idOf(edge.to), dotString({label}),
                         dotEdgeStyle(*diagram.hierarchy, edge)));
    }
    sink("}\n");
}

} // namespace netlens::ui
