#include "core/layout/diagram.h"

#include "core/layout/geometry/grid.h"
#include "core/layout/geometry/lanes.h"
#include "core/layout/geometry/routing.h"
#include "core/layout/geometry/stitch.h"
#include "core/layout/graphviz/pool.h"

#include <algorithm>
#include <utility>

namespace netlens {
namespace {

/// The most slots and links that Graphviz gets at once. Its time grows with the square of that, or faster.
constexpr std::size_t kPieceBudget = 260;
/// How many slots are held at once, while their pieces are with Graphviz.
constexpr std::size_t kBatchSlots = 20'000;

struct PendingGroup {
    Layers layers;
    std::vector<Band> bands;
};

class DiagramBuilder {
public:
    DiagramBuilder(const LayoutRequest& request, Diagram& diagram, GraphvizPool& graphviz, Progress& progress)
        : m_request(request), m_hierarchy(*request.hierarchy), m_frames(diagram.frames), m_graphviz(graphviz),
          m_progress(progress), m_sizes(m_hierarchy, request.style, request.measure, m_frames) {}

    /// Works from the inside out, since a group is a box of known size and ports to its parent.
    void build() {
        const std::vector<std::vector<ElementId>> byDepth = groupsToLayOut();
        for (auto level = byDepth.rbegin(); level != byDepth.rend(); ++level) {
            std::vector<PendingGroup> batch;
            std::size_t slots = 0;
            for (const ElementId group : *level) {
                m_progress.report(m_done++, m_total);
                if (hasNoLines(m_hierarchy, group)) {
                    m_frames[group] = std::make_shared<Frame>(gridFrame(m_hierarchy, group, m_sizes));
                    continue;
                }
                batch.push_back({Layers(m_hierarchy, group, m_sizes)});
                slots += batch.back().layers.slots.size();
                if (slots < kBatchSlots) continue;
                finish(std::exchange(batch, {}), kPieceBudget);
                slots = 0;
            }
            finish(std::move(batch), kPieceBudget);
        }
    }

private:
    /// Takes over the frames that still hold, and lists the other visible open groups.
    std::vector<std::vector<ElementId>> groupsToLayOut() {
        const std::vector<Element>& elements = m_hierarchy.elements;
        const Diagram* previous = m_request.previous.get();
        const bool reuse =
            previous != nullptr && previous->hierarchy == m_request.hierarchy && previous->style == m_request.style;
        std::vector<bool> changed(elements.size(), !reuse);
        for (ElementId id = elements.size(); reuse && id-- > Hierarchy::kRoot + 1;) {
            if (changed[id] || previous->folds[id] != m_request.folds[id]) changed[elements[id].parent] = true;
        }
        std::vector<std::vector<ElementId>> byDepth;
        for (ElementId id = 0; id < elements.size(); id = m_request.folds[id] ? id + 1 : elements[id].end) {
            if (!m_request.folds[id]) continue;
            if (!changed[id]) m_frames[id] = previous->frames[id];
            if (m_frames[id] != nullptr) continue;
            byDepth.resize(std::max<std::size_t>(byDepth.size(), elements[id].depth + 1));
            byDepth[elements[id].depth].push_back(id);
            ++m_total;
        }
        return byDepth;
    }

    void finish(std::vector<PendingGroup> batch, std::size_t budget) {
        std::vector<Message> requests;
        std::vector<Cluster*> asking;
        for (PendingGroup& group : batch) {
            m_progress.checkCancelled();
            group.bands = cutIntoBands(group.layers, budget);
            for (Band& band : group.bands) {
                for (Cluster& cluster : band.clusters) {
                    if (cluster.request.empty()) continue;
                    requests.push_back(std::move(cluster.request));
                    asking.push_back(&cluster);
                }
            }
        }
        std::vector<Message> answers = m_graphviz.place(requests, m_progress);
        for (std::size_t index = 0; index < asking.size(); ++index) asking[index]->middles = std::move(answers[index]);

        std::vector<PendingGroup> failed;
        for (PendingGroup& group : batch) {
            const auto isPlaced = [](const Band& band) {
                return std::ranges::none_of(band.clusters,
                                            [](const Cluster& cluster) { return cluster.middles.empty(); });
            };
            if (!std::ranges::all_of(group.bands, isPlaced)) {
                failed.push_back(std::move(group));
                continue;
            }
            stitchBands(group.layers, group.bands);
            const std::vector<std::uint32_t> order = settleLanes(group.layers);
            m_frames[group.layers.group] =
                std::make_shared<Frame>(routeFrame(m_hierarchy, m_sizes, group.layers, order));
        }
        // The recursion ends, because at a small enough budget no piece needs Graphviz.
        if (!failed.empty()) finish(std::move(failed), budget / 4);
    }

    const LayoutRequest& m_request;
    const Hierarchy& m_hierarchy;
    Frames& m_frames;
    GraphvizPool& m_graphviz;
    Progress& m_progress;
    Sizes m_sizes;
    std::size_t m_done = 0;
    std::size_t m_total = 0;
};

} // namespace

Box Diagram::boxOf(ElementId element) const {
    const auto relative = [&](ElementId id) {
        const Element& found = hierarchy->elements[id];
        if (found.parent == kNone) return Box{0, 0, root().width, root().height};
        const Frame& frame = *frames[found.parent];
        return frame.children[frame.placeOfChild[found.childIndex]].box;
    };
    const ElementId shown = visible(element);
    Box box = relative(shown);
    for (ElementId group = hierarchy->elements[shown].parent; group != kNone;
         group = hierarchy->elements[group].parent) {
        box = box + relative(group).corner();
    }
    return box;
}

std::shared_ptr<const Diagram> layOut(const LayoutRequest& request, GraphvizPool& graphviz, Progress& progress) {
    auto diagram = std::make_shared<Diagram>(
        Diagram{request.hierarchy, request.folds, request.style, Frames(request.folds.size())});
    DiagramBuilder(request, *diagram, graphviz, progress).build();
    return diagram;
}

} // namespace netlens
