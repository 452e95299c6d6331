#include "core/layout/diagram.h"

#include "core/layout/geometry/bands.h"
#include "core/layout/geometry/grid.h"
#include "core/layout/geometry/ordering.h"
#include "core/layout/geometry/routing.h"
#include "core/layout/geometry/strands.h"
#include "core/layout/graphviz/pool.h"

#include <algorithm>

namespace netlens {
namespace {

class DiagramBuilder {
public:
    DiagramBuilder(const LayoutRequest& request, Diagram& diagram, GraphvizPool& graphviz, Progress& progress)
        : m_request(request), m_hierarchy(*request.hierarchy), m_frames(diagram.frames), m_bundles(diagram.bundles),
          m_graphviz(graphviz), m_progress(progress),
          m_metrics(m_hierarchy, request.style, request.measure, m_frames, m_bundles), m_layers(m_frames.size()) {}

    /// A group is a box of known size and ports to its parent, so it is drafted from the inside out. Then each parent
    /// tells its children where their lines come from, and last they are placed, again from the inside out.
    void build() {
        const std::vector<std::vector<ElementId>> byDepth = groupsToLayOut();
        for (auto level = byDepth.rbegin(); level != byDepth.rend(); ++level) {
            for (const ElementId group : *level) draft(group);
        }
        for (const std::vector<ElementId>& level : byDepth) {
            for (const ElementId group : level) orderChildren(group);
        }
        for (auto level = byDepth.rbegin(); level != byDepth.rend(); ++level) place(*level);
    }

private:
    static constexpr std::size_t kPasses = 3;

    void countStep() { m_progress.report(m_done++, kPasses * m_total); }

    /// For each net whose line now stands for other nets than before, marks the groups around its source and its uses.
    void markRebundled(const Diagram& previous, std::vector<bool>& changed) const {
        const auto markAround = [&](ElementId element) { changed[m_hierarchy.elements[element].parent] = true; };
        for (NetId net = 0; net < m_hierarchy.nets.size(); ++net) {
            if (std::ranges::equal(previous.bundles.carriedBy(net), m_bundles.carriedBy(net))) continue;
            markAround(m_hierarchy.nets[net].source);
            for (const Net::Use& use : m_hierarchy.nets[net].uses) markAround(use.target);
        }
    }

    /// Reuses the previous diagram's frames that are still valid, and lists the other visible open groups by depth.
    std::vector<std::vector<ElementId>> groupsToLayOut() {
        const std::vector<Element>& elements = m_hierarchy.elements;
        const Diagram* previous = m_request.previous.get();
        const bool reuse =
            previous != nullptr && previous->hierarchy == m_request.hierarchy && previous->style == m_request.style;
        std::vector<bool> changed(elements.size(), !reuse);
        if (reuse) markRebundled(*previous, changed);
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

    void draft(ElementId group) {
        countStep();
        if (hasNoLines(m_hierarchy, group)) {
            m_frames[group] = std::make_shared<Frame>(gridFrame(m_hierarchy, group, m_metrics));
            return;
        }
        m_layers[group] = std::make_unique<Layers>(m_hierarchy, group, m_metrics);
        Layers& layers = *m_layers[group];
        for (Layers::Child& child : layers.children) child.mayMirror = m_layers[child.element] != nullptr;
        makeInitialOrder(layers, 0);
        order(layers);
    }

    void order(Layers& layers) {
        m_order.improve(layers);
        m_frames[layers.group] = std::make_shared<Frame>(draftFrame(layers));
    }

    void orderChildren(ElementId group) {
        countStep();
        if (m_layers[group] == nullptr) return;
        Layers& layers = *m_layers[group];
        // Forwards and then backwards, so that each child also adapts to the new ports of the children after it.
        const std::uint32_t count = layers.children.size();
        for (std::uint32_t index = 0; index < count; ++index) orderChild(layers, index);
        for (std::uint32_t index = count; index-- > 0;) orderChild(layers, index);
    }

    void orderChild(Layers& parent, std::uint32_t index) {
        const Layers::Child& child = parent.children[index];
        if (!child.mayMirror) return;
        Layers& inner = *m_layers[child.element];
        if (!passOutsideOrder(parent, index, m_metrics, inner) && !child.mirrored) return;
        if (child.mirrored) inner.mirror();
        order(inner);
        parent.adoptFrame(index, m_metrics);
    }

    /// Groups of one depth go to Graphviz together.
    void place(const std::vector<ElementId>& groups) {
        std::vector<std::vector<Band>> bands(groups.size());
        std::vector<Message> requests;
        std::vector<Band*> requesters;
        for (std::size_t index = 0; index < groups.size(); ++index) {
            m_progress.checkCancelled();
            if (m_layers[groups[index]] == nullptr) continue;
            Layers& layers = *m_layers[groups[index]];
            if (adoptFrames(layers)) m_order.improve(layers);
            bands[index] = cutIntoBands(layers);
            for (Band& band : bands[index]) {
                if (band.request.empty()) continue;
                requests.push_back(std::move(band.request));
                requesters.push_back(&band);
            }
        }
        std::vector<Message> answers = m_graphviz.place(requests, m_progress);
        for (std::size_t index = 0; index < requesters.size(); ++index)
            requesters[index]->xs = std::move(answers[index]);
        for (std::size_t index = 0; index < groups.size(); ++index) {
            countStep();
            const ElementId group = groups[index];
            const std::unique_ptr<Layers> layers = std::move(m_layers[group]);
            if (layers != nullptr) stitchBands(*layers, bands[index]);
            m_frames[group] = std::make_shared<Frame>(layers != nullptr ? routeFrame(m_hierarchy, m_metrics, *layers)
                                                                        : gridFrame(m_hierarchy, group, m_metrics));
        }
    }

    /// Replaces the drafts of the open children by their finished frames. False if it has none.
    bool adoptFrames(Layers& layers) const {
        bool any = false;
        for (std::uint32_t child = 0; child < layers.children.size(); ++child) {
            if (m_metrics.frameOf(layers.children[child].element) == nullptr) continue;
            layers.adoptFrame(child, m_metrics);
            layers.children[child].mayMirror = false;
            any = true;
        }
        return any;
    }

    const LayoutRequest& m_request;
    const Hierarchy& m_hierarchy;
    Frames& m_frames;
    const Bundles& m_bundles;
    GraphvizPool& m_graphviz;
    Progress& m_progress;
    LayoutMetrics m_metrics;
    StrandOrder m_order;
    std::vector<std::unique_ptr<Layers>> m_layers; ///< by element; set for the groups being laid out that have lines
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
    auto diagram =
        std::make_shared<Diagram>(Diagram{request.hierarchy, request.folds, request.style, Frames(request.folds.size()),
                                          Bundles(*request.hierarchy, request.folds)});
    DiagramBuilder(request, *diagram, graphviz, progress).build();
    return diagram;
}

} // namespace netlens
