#include "core/layout/edges.h"

#include "core/layout/hierarchy/guesses.h"

#include <algorithm>
#include <tuple>

namespace netlens {
namespace {

struct SegmentCollector : DiagramVisitor {
    std::vector<Segment> segments;
    void segment(const Segment& segment) override { segments.push_back(segment); }
};

/// For each segment, the nearest earlier one on its line that curves or that starts the line, so that straight
/// stretches can be skipped. `kNone` for a segment that starts a line. `sorted` is by net and end point.
std::vector<std::uint32_t> previousTurns(const std::vector<Segment>& sorted) {
    const auto endOf = [](const Segment& each) { return std::tuple(each.net, each.to.y, each.to.x); };
    std::vector<std::uint32_t> turns(sorted.size(), kNone);
    for (std::uint32_t index = 0; index < sorted.size(); ++index) {
        const Segment& segment = sorted[index];
        const auto start = std::tuple(segment.net, segment.from.y, segment.from.x);
        const auto before = std::ranges::lower_bound(sorted.begin(), sorted.begin() + index, start, {}, endOf);
        if (before == sorted.begin() + index || endOf(*before) != start) continue;
        const auto found = static_cast<std::uint32_t>(before - sorted.begin());
        turns[index] = before->from.x == before->to.x && turns[found] != kNone ? turns[found] : found;
    }
    return turns;
}

void addTags(const Diagram& diagram, std::vector<Edge>& edges) {
    const std::vector<Net>& nets = diagram.hierarchy->nets;
    for (NetId id = 0; id < nets.size(); ++id) {
        ElementId previous = kNone;
        for (const Net::Use& use : nets[id].uses) {
            const bool isInOpenUnit = use.hidden && diagram.folds[diagram.hierarchy->unitAround(use.target)];
            if (!use.tag || (use.hidden && (!isInOpenUnit || diagram.visible(use.target) != use.target))) continue;
            const ElementId from = diagram.visible(nets[id].source);
            const ElementId to = diagram.visible(use.target);
            if (to != previous && to != from)
                edges.push_back({id, from, to, entersByGuess(*diagram.hierarchy, id, to, UseKind::Tag)});
            previous = to;
        }
    }
}

} // namespace

std::vector<Edge> traceEdges(const Diagram& diagram) {
    SegmentCollector collector;
    walkDiagram(diagram, collector);
    std::vector<Segment>& segments = collector.segments;
    std::ranges::sort(segments, {},
                      [](const Segment& each) { return std::tuple(each.net, each.to.y, each.to.x, each.from.y); });
    const std::vector<std::uint32_t> turns = previousTurns(segments);

    std::vector<Edge> edges;
    for (std::uint32_t last = 0; last < segments.size(); ++last) {
        const Segment& arrow = segments[last];
        if (arrow.target == kNone) continue;
        Edge edge{arrow.net, diagram.visible(diagram.hierarchy->nets[arrow.net].source), arrow.target, arrow.guessed};
        for (std::uint32_t index = last; index != kNone; index = turns[index]) {
            const std::vector<RealPoint> points = flattenSegment(segments[index]);
            for (auto point = points.rbegin(); point != points.rend(); ++point) {
                const std::size_t count = edge.points.size();
                if (count > 1 && edge.points[count - 1].x == point->x && edge.points[count - 2].x == point->x)
                    edge.points.pop_back();
                edge.points.push_back(*point);
            }
        }
        std::ranges::reverse(edge.points);
        for (const NetId net : diagram.bundles.carriedBy(arrow.net)) {
            edge.net = net;
            edges.push_back(edge);
        }
    }
    addTags(diagram, edges);
    return edges;
}

} // namespace netlens
