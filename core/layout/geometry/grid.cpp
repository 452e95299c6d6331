#include "core/layout/geometry/grid.h"

#include <algorithm>
#include <cmath>

namespace netlens {
namespace {

constexpr int kGridGap = 14;
constexpr double kGridAspect = 1.8;
/// A few small boxes stay on one line.
constexpr int kNarrowestGrid = 640;
constexpr int kColumnGap = 8;
/// The width of the outermost column. Most boxes need less, so that the edges of nested columns line up.
constexpr int kColumnWidth = 440;

/// Gives the boxes one width, so that the bars of their shares compare, and centres the frames, whose width is fixed.
void alignColumn(Frame& frame, const LayoutMetrics& metrics, int leastWidth) {
    int width = leastWidth;
    for (const Frame::Child& child : frame.children) width = std::max(width, child.box.width);
    for (Frame::Child& child : frame.children) {
        if (metrics.frameOf(child.element) == nullptr) child.box.width = width;
        child.box.x += (width - child.box.width) / 2;
    }
}

} // namespace

bool hasNoLines(const Hierarchy& hierarchy, ElementId group) {
    if (!hierarchy.entering[group].empty()) return false;
    for (ElementId child = group + 1; child < hierarchy.elements[group].end; child = hierarchy.elements[child].end) {
        if (!hierarchy.leaving[child].empty()) return false;
    }
    return true;
}

Frame gridFrame(const Hierarchy& hierarchy, ElementId group, LayoutMetrics& metrics) {
    Frame frame;
    double area = 0;
    for (const ElementId child : hierarchy.children(group)) {
        const ChildSize size = metrics.ofChild(child);
        frame.placeOfChild.push_back(frame.children.size());
        frame.children.push_back({child, {0, 0, size.width, size.height}});
        area += static_cast<double>(size.width + kGridGap) * (size.height + kGridGap);
    }
    const FrameMargins margins = metrics.marginsOf(group);
    const double aspect = metrics.sideways() ? 1 / kGridAspect : kGridAspect;
    // Inside a graph, a wide grid would widen the whole picture.
    const int wanted = hierarchy.nets.empty() ? static_cast<int>(std::sqrt(area * aspect)) : 0;
    const bool isColumn = hierarchy.rootGraph().isModuleTree;
    const int lineEnd = isColumn ? 0 : margins.left + std::max(kNarrowestGrid, wanted);
    const int gap = isColumn ? kColumnGap : kGridGap;

    int x = margins.left;
    int bottom = margins.top;
    for (std::uint32_t index = 0; index < frame.children.size(); ++index) {
        Box& box = frame.children[index].box;
        if (index == 0 || x + box.width > lineEnd) {
            frame.rows.push_back({bottom + (index == 0 ? margins.other / 2 : gap), index, 0});
            x = margins.left;
        }
        box.x = x;
        box.y = frame.rows.back().top;
        x = box.right() + kGridGap;
        bottom = std::max(bottom, box.bottom());
    }
    if (isColumn && !metrics.sideways()) {
        const int indent = 2 * margins.other * hierarchy.elements[group].depth;
        const int usual = hierarchy.rootGraph().onlyListsModules() ? kColumnWidth - indent : 0;
        alignColumn(frame, metrics, std::max(usual, margins.leastWidth - margins.left - margins.other));
    }
    int right = 0;
    for (const Frame::Child& child : frame.children) right = std::max(right, child.box.right());
    frame.width = (std::max(right + margins.other, margins.leastWidth) + 1) / 2 * 2;
    frame.height = std::max(bottom + margins.other, margins.leastHeight);
    frame.rows.push_back({frame.height, static_cast<std::uint32_t>(frame.children.size()), 0});
    return frame;
}

} // namespace netlens
