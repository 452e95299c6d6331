#include "core/layout/walk.h"

#include <algorithm>
#include <climits>

namespace netlens {
namespace {

// These two are in pixels. A smaller frame is visited as a box, and at most one row is visited in each pitch.
constexpr int kSmallestFrameEntered = 6;
constexpr int kRowPitch = 2;
/// How far a label may stand from its line.
constexpr int kLabelSlack = 300;
/// A row with more segments is a wide fan of lines, of which those that look alike in the area are visited once.
constexpr std::size_t kSegmentsInFan = 400;

class Walker {
public:
    Walker(const Diagram& diagram, const Box& area, DiagramVisitor& visitor, int pixelSize)
        : m_diagram(diagram), m_area(area), m_visitor(visitor), m_pixelSize(pixelSize) {}

    void walk(const Frame& frame, Point origin) {
        for (const std::uint32_t place : frame.tallChildren) visitChild(frame.children[place], origin);
        const auto end = frame.rows.end() - 1;
        const auto rowAt = [&](int y) {
            const auto after = std::upper_bound(frame.rows.begin(), end, y,
                                                [](int at, const Frame::Row& row) { return at < row.top; });
            return after == frame.rows.begin() ? after : after - 1;
        };
        for (auto row = rowAt(m_area.y - origin.y); row != end && row->top + origin.y < m_area.bottom();) {
            // Rows thinner than the pitch are skipped, and the one that is drawn stands for them.
            const auto next = m_pixelSize == 0 ? row + 1 : std::max(row + 1, rowAt(row->top + kRowPitch * m_pixelSize));
            visitSegments({frame.segments.data() + row->firstSegment, frame.segments.data() + row[1].firstSegment},
                          origin);
            visitChildren({frame.children.data() + row->firstChild, frame.children.data() + row[1].firstChild}, origin,
                          row[1].top);
            row = next;
        }
    }

private:
    void visitSegments(std::span<const Segment> segments, Point origin) {
        const bool thinned = segments.size() > kSegmentsInFan && m_area.width < m_diagram.root().width;
        // The larger this is, the fewer lines are skipped. It grows for an area far wider than a window, which is a
        // tile of an export and has time to draw more.
        const int fineness = std::max(16, m_area.width / std::max(1, m_pixelSize) / 256);
        const Segment* drawn = nullptr;
        for (const Segment& each : segments) {
            const auto [left, right] = std::minmax(each.from.x, each.to.x);
            if (left + origin.x > m_area.right() + kLabelSlack || right + origin.x + kLabelSlack < m_area.x) continue;
            const auto alike = [&](int x, int other) {
                // The farther out of view the lines of a wide fan end, the less their visible parts differ.
                const int outside = std::max({m_area.x - origin.x - x, x + origin.x - m_area.right(), 0});
                return std::abs(x - other) < m_pixelSize + (thinned ? 2 + outside / fineness : 0);
            };
            if (drawn != nullptr && alike(each.from.x, drawn->from.x) && alike(each.to.x, drawn->to.x)) continue;
            drawn = &each;
            Segment moved = each;
            moved.from = each.from + origin;
            moved.bend += origin.y;
            moved.to = each.to + origin;
            m_visitor.segment(moved);
        }
    }

    /// Leaves out the tall children, which reach below `rowEnd`.
    void visitChildren(std::span<const Frame::Child> children, Point origin, int rowEnd) {
        auto child = std::ranges::lower_bound(children, m_area.x - origin.x, {},
                                              [](const Frame::Child& each) { return each.box.right(); });
        for (int covered = INT_MIN; child != children.end() && child->box.x + origin.x < m_area.right(); ++child) {
            if (child->box.bottom() > rowEnd || child->box.right() <= covered) continue;
            if (visitChild(*child, origin)) covered = child->box.x + m_pixelSize;
        }
    }

    /// False if it is outside the area.
    bool visitChild(const Frame::Child& child, Point origin) {
        const Box box = child.box + origin;
        if (!box.overlaps(m_area)) return false;
        const Frame* inner = m_diagram.frames[child.element].get();
        if (inner == nullptr || std::min(box.width, box.height) < kSmallestFrameEntered * m_pixelSize) {
            m_visitor.box(child.element, box);
        } else {
            m_visitor.frame(child.element, box);
            walk(*inner, box.corner());
        }
        return true;
    }

    const Diagram& m_diagram;
    Box m_area;
    DiagramVisitor& m_visitor;
    int m_pixelSize;
};

} // namespace

void walkDiagram(const Diagram& diagram, const Box& area, DiagramVisitor& visitor, int pixelSize) {
    Walker(diagram, area, visitor, pixelSize).walk(diagram.root(), {});
}

void walkDiagram(const Diagram& diagram, DiagramVisitor& visitor) {
    walkDiagram(diagram, diagram.boxOf(Hierarchy::kRoot), visitor);
}

std::vector<RealPoint> flattenSegment(const Segment& segment) {
    constexpr int kSteps = 8;
    const auto real = [](Point point) { return RealPoint{static_cast<double>(point.x), static_cast<double>(point.y)}; };
    std::vector<RealPoint> points{real(segment.from)};
    const double across = segment.to.x - segment.from.x;
    const double along = segment.curveEnd() - segment.bend;
    for (int step = 0; across != 0 && step <= kSteps; ++step) {
        // A cubic curve whose two control points lie halfway down.
        const double t = static_cast<double>(step) / kSteps;
        points.push_back(
            {segment.from.x + across * t * t * (3 - 2 * t), segment.bend + along * t * (1.5 - 1.5 * t + t * t)});
    }
    if (across == 0 || segment.target != kNone) points.push_back(real(segment.to));
    return points;
}

} // namespace netlens
