#include "core/layout/geometry/grid.h"

#include <algorithm>
#include <cmath>

namespace netlens {
namespace {

constexpr int kGridGap = 14;
constexpr double kGridAspect = 1.8;
/// A few small boxes stay on one line.
constexpr int kNarrowestGrid = 640;

} // namespace

bool hasNoLines(const Hierarchy& hierarchy, ElementId group) {
    if (!hierarchy.entering[group].empty()) return false;
    for (ElementId child = group + 1; child < hierarchy.elements[group].end; child = hierarchy.elements[child].end) {
        if (!hierarchy.leaving[child].empty()) return false;
    }
    return true;
}

Frame gridFrame(const Hierarchy& hierarchy, ElementId group, Sizes& sizes) {
    Frame frame;
    double area = 0;
    for (const ElementId child : hierarchy.children(group)) {
        const ChildSize size = sizes.ofChild(child);
        frame.placeOfChild.push_back(frame.children.size());
        frame.children.push_back({child, {0, 0, size.width, size.height}});
        area += static_cast<double>(size.width + kGridGap) * (size.height + kGridGap);
    }
    const FrameMargins margins = sizes.marginsOf(group);
    const double aspect = sizes.sideways() ? 1 / kGridAspect : kGridAspect;
    // Inside a graph, a wide grid would widen the whole picture.
    const int wanted = hierarchy.nets.empty() ? static_cast<int>(std::sqrt(area * aspect)) : 0;
    const int lineEnd = margins.left + std::max(kNarrowestGrid, wanted);

    int x = margins.left;
    int right = 0;
    int bottom = margins.top;
    for (std::uint32_t index = 0; index < frame.children.size(); ++index) {
        Box& box = frame.children[index].box;
        if (index == 0 || x + box.width > lineEnd) {
            frame.rows.push_back({bottom + (index == 0 ? margins.other / 2 : kGridGap), index, 0});
            x = margins.left;
        }
        box.x = x;
        box.y = frame.rows.back().top;
        x = box.right() + kGridGap;
        right = std::max(right, box.right());
        bottom = std::max(bottom, box.bottom());
    }
    frame.width = (std::max(right + margins.other, margins.leastWidth) + 1) / 2 * 2;
    frame.height = std::max(bottom + margins.other, margins.leastHeight);
    frame.rows.push_back({frame.height, static_cast<std::uint32_t>(frame.children.size()), 0});
    return frame;
}

} // namespace netlens
