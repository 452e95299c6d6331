#include "core/layout/geometry/labels.h"

#include <algorithm>

namespace netlens {

CurveSpans::CurveSpans(std::span<const Segment> segments) {
    for (const Segment& segment : segments) {
        if (segment.from.x != segment.to.x) m_stretches.emplace_back(std::minmax(segment.from.x, segment.to.x));
    }
    std::ranges::sort(m_stretches);
    for (std::size_t index = 1; index < m_stretches.size(); ++index)
        m_stretches[index].second = std::max(m_stretches[index].second, m_stretches[index - 1].second);
}

bool CurveSpans::touch(int left, int right) const {
    const auto end = std::ranges::lower_bound(m_stretches, right, {}, &std::pair<int, int>::first);
    return end != m_stretches.begin() && end[-1].second > left;
}

bool fitLabel(Segment& line, const LabelRoom& room, const CurveSpans& curves) {
    const int x = line.from.x;
    const bool fitsRight = x + room.reach <= room.right;
    const bool fitsLeft = x - room.reach >= room.left;
    if (fitsRight && !curves.touch(x, x + room.reach)) return true;
    const bool clearOnLeft = fitsLeft && !curves.touch(x - room.reach, x);
    line.labelled = fitsLeft || fitsRight;
    line.labelOnLeft = clearOnLeft || !fitsRight;
    return clearOnLeft || !line.labelled;
}

} // namespace netlens
