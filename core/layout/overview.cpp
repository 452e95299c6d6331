#include "core/layout/overview.h"

#include "core/layout/group_queue.h"
#include "core/layout/modules.h"

#include <algorithm>

namespace netlens {
namespace {

/// Each try is a layout of about a screenful.
constexpr int kMostOverviewTries = 12;
constexpr std::uint32_t kMostNodesTriedUnfolded = 40;
constexpr std::size_t kMostChildrenTried = 40;
/// A group with less of the model stays closed, even where there is room.
constexpr double kLeastShareOpened = 0.04;
/// The least height of a row with its gutter.
constexpr int kLowestRow = 42;
/// A block that is repeated through most of the model says most about it, and is worth a smaller zoom.
constexpr int kHeightWithMainBlock = kOverviewHeight * 7 / 6;
constexpr double kShareOfMainRepeat = 0.5;

/// For each element, the larger of its shares of the parameters and of the FLOPs; without either, that of the nodes.
class Shares {
public:
    Shares(const Hierarchy& hierarchy, std::span<const std::uint64_t> flops) : m_elements(hierarchy.elements) {
        if (flops.empty()) return;
        m_flopsBefore.push_back(0);
        for (const Element& element : m_elements) {
            const bool counts = element.kind == Element::Kind::Node;
            m_flopsBefore.push_back(m_flopsBefore.back() + (counts ? static_cast<double>(flops[element.node]) : 0));
        }
    }

    [[nodiscard]] double of(ElementId id) const {
        const Element& root = m_elements[Hierarchy::kRoot];
        const Element& element = m_elements[id];
        const double allFlops = m_flopsBefore.empty() ? 0 : m_flopsBefore.back();
        const auto parameters = static_cast<double>(root.weights.parameters);
        if (allFlops == 0 && parameters == 0) return static_cast<double>(element.boxCount) / root.boxCount;
        return std::max(parameters == 0 ? 0 : static_cast<double>(element.weights.parameters) / parameters,
                        allFlops == 0 ? 0 : (m_flopsBefore[element.end] - m_flopsBefore[id]) / allFlops);
    }

private:
    const std::vector<Element>& m_elements;
    std::vector<double> m_flopsBefore; ///< by element
};

Box pictureOf(const Diagram& diagram) {
    return diagram.oriented(diagram.boxOf(Hierarchy::kRoot));
}

/// Rules out most of the groups that cannot fit, without a layout.
bool mayFit(const Hierarchy& hierarchy, ElementId group) {
    const std::vector<ElementId> children = hierarchy.children(group);
    return children.size() <= kMostChildrenTried && std::ranges::all_of(children, [&](ElementId child) {
               return hierarchy.elements[child].rank < kOverviewHeight / kLowestRow;
           });
}

} // namespace

std::shared_ptr<const Diagram> layOutOverview(LayoutRequest request, std::span<const std::uint64_t> flops,
                                              GraphvizPool& graphviz, Progress& progress) {
    const Hierarchy& hierarchy = *request.hierarchy;
    request.previous = nullptr;
    std::shared_ptr<const Diagram> best = layOut(request, graphviz, progress);
    if (hierarchy.nets.empty()) return best;
    // The starting diagram may exceed the overview's size already. A group may then still open if it adds no more.
    const int width = std::max(kOverviewWidth, pictureOf(*best).width);
    const int height = std::max(kOverviewHeight, pictureOf(*best).height);
    if (width > 2 * kOverviewWidth || height > 2 * kOverviewHeight) return best;
    const auto keepIfItFits = [&](Folds folds, int room = 0) {
        closeOpaqueModules(hierarchy, folds);
        if (folds == best->folds) return false;
        request.folds = std::move(folds);
        std::shared_ptr<const Diagram> tried = layOut(request, graphviz, progress);
        const bool fits = pictureOf(*tried).width <= width && pictureOf(*tried).height <= std::max(height, room);
        if (fits) best = std::move(tried);
        return fits;
    };
    const bool small = hierarchy.elements[Hierarchy::kRoot].boxCount <= kMostNodesTriedUnfolded;
    if (small && keepIfItFits(foldsFor(hierarchy, kExpandAll))) return best;

    const Shares shares(hierarchy, flops);
    GroupQueue<double> heaviestFirst;
    heaviestFirst.push(1, Hierarchy::kRoot);
    for (int tries = 0; !heaviestFirst.empty() && tries < kMostOverviewTries;) {
        const ElementId group = heaviestFirst.pop();
        if (!best->folds[group]) {
            if (!mayFit(hierarchy, group)) continue;
            ++tries;
            Folds folds = best->folds;
            folds[group] = true;
            const ElementId parent = hierarchy.elements[group].parent;
            const bool isMainBlock = hierarchy.elements[parent].repeats > 0 && shares.of(parent) >= kShareOfMainRepeat;
            if (!keepIfItFits(std::move(folds), isMainBlock ? kHeightWithMainBlock : 0)) continue;
        }
        // The first block of a repeat stands for all its blocks, and is tried next.
        if (hierarchy.elements[group].repeats > 0) {
            if (hierarchy.elements[group + 1].unfoldsWithOthers()) heaviestFirst.push(1, group + 1);
            continue;
        }
        for (const ElementId child : hierarchy.children(group)) {
            const bool isWorthOpening = best->folds[child] || shares.of(child) >= kLeastShareOpened;
            if (hierarchy.elements[child].unfoldsWithOthers() && isWorthOpening)
                heaviestFirst.push(shares.of(child), child);
        }
    }
    return best;
}

} // namespace netlens
