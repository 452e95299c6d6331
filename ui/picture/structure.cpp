#include "ui/picture/structure.h"

#include "core/layout/edges.h"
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

void writeBox(JsonWriter& json, const Diagram& diagram, const Frame::Child& child) {
    const Model& model = *diagram.hierarchy->model;
    const Element& element = diagram.hierarchy->elements[child.element];
    const Node* node = element.node != kNone ? &model.nodes[element.node] : nullptr;
    const std::string_view kind = element.isGroup()                      ? "group"
                                  : element.kind == Element::Kind::Input ? "input"
                                                                         : "output";
    const Box box = diagram.oriented(child.box);
    json.object([&] {
        json.key("id").string(idOf(child.element));
        json.key("op").string(node != nullptr ? std::string_view(model.operatorOf(*node).name) : kind);
        json.key("name").string(node != nullptr ? std::string_view(node->name) : element.name);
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
    const NodeId node = hierarchy.elements[id].node;
    const QRgb fill = node == kNone
                          ? theme.group
                          : theme.colourOf(hierarchy.model->operatorOf(hierarchy.model->nodes[node]).info.category);
    const Card card = boxCard(hierarchy, id, diagram.style);
    sink(fmt::format("{} [label={}, fillcolor=\"#{:06x}\", fontcolor=\"#{:06x}\"];\n", idOf(id),
                     dotString({card.title, card.detail}), fill & RGB_MASK, textColourOn(fill) & RGB_MASK));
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
