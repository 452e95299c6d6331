#include "core/layout/hierarchy/hierarchy.h"

#include "core/base/flat_map.h"
#include "core/base/hash.h"
#include "core/layout/hierarchy/main_path.h"
#include "core/layout/hierarchy/nets.h"
#include "core/layout/hierarchy/tags.h"
#include "core/layout/hierarchy/tree.h"

#include <algorithm>
#include <future>

namespace netlens {
namespace {

/// A chain of constants that several units read lies in only one of them, but counts for each.
void addSharedWeights(WeightCounter& counter, const Hierarchy& hierarchy, const Unit& unit) {
    for (const Unit::Step& step : unit.steps) {
        for (const Unit::Operand& operand : step.operands) {
            const ValueId stored = hierarchy.lifting->values[operand.value].stored;
            if (stored != kNone) counter.addTensor(hierarchy.model->values[stored].tensor);
        }
    }
}

void sumWeights(Hierarchy& hierarchy) {
    WeightCounter counter(*hierarchy.model);
    // From the last element back, so that a group need only visit those inside it that were found to hold weights.
    std::vector<ElementId> holders;
    for (ElementId id = hierarchy.elements.size(); id-- > 0;) {
        counter.reset();
        holders.push_back(id);
        for (auto each = holders.rbegin(); each != holders.rend() && *each < hierarchy.elements[id].end; ++each) {
            const ElementId inner = *each;
            const NodeId node = hierarchy.elements[inner].node;
            // Dead code lies in whichever unit is near, and is no part of its module.
            const bool isDead =
                node != kNone && hierarchy.lifting && hierarchy.lifting->roles[node] == NodeRole::Unused;
            if (node != kNone && (!isDead || id == Hierarchy::kRoot || id == inner)) counter.addNode(node);
            if (const Unit* unit = hierarchy.unitOf(inner)) addSharedWeights(counter, hierarchy, *unit);
        }
        const WeightTotals totals = hierarchy.elements[id].weights = counter.totals();
        const bool isLeaf = hierarchy.elements[id].end == id + 1;
        if (isLeaf && totals.bytes == 0 && totals.parameters == 0) holders.pop_back();
    }
}

void assignKeys(Hierarchy& hierarchy) {
    const Model& model = *hierarchy.model;
    FlatMap<std::uint64_t, std::uint32_t> occurrences;
    occurrences.reserve(hierarchy.elements.size());
    for (Element& element : std::span(hierarchy.elements).subspan(Hierarchy::kRoot + 1)) {
        // A repeat's name holds its count, which may change; what is in it keeps its key regardless.
        std::string_view name = element.kind == Element::Kind::Repeat ? element.className : element.name;
        const NodeId node = element.unit != kNone ? hierarchy.lifting->units[element.unit].mainNode() : element.node;
        if (node != kNone && !model.nodes[node].name.empty()) {
            name = model.nodes[node].name;
        } else if (element.scope != kNone) {
            name = model.scopes[element.scope].path;
        }
        const std::uint64_t key = hashCombine(hashBytes(name), static_cast<std::uint64_t>(element.kind));
        element.key = hashCombine(key, occurrences[key]++);
    }
}

} // namespace

const Graph& Hierarchy::rootGraph() const {
    static const Graph kEmpty;
    return graph == kNone ? kEmpty : model->graphs[graph];
}

std::vector<ElementId> Hierarchy::children(ElementId group) const {
    std::vector<ElementId> result;
    for (ElementId child = group + 1; child < elements[group].end; child = elements[child].end) result.push_back(child);
    return result;
}

ElementId Hierarchy::unitAround(ElementId element) const {
    for (ElementId each = element; lifting != nullptr && each != kNone; each = elements[each].parent) {
        if (elements[each].unit != kNone) return each;
    }
    return element;
}

bool Hierarchy::isHidden(ElementId element) const {
    const NodeId node = elements[element].node;
    return lifting != nullptr && node != kNone && lifting->roles[node] > NodeRole::Operation;
}

ElementId Hierarchy::elementOfValue(ValueId value) const {
    const ValueId resolved = model->resolve(value);
    const Value& found = model->values[resolved];
    if (const NetId net = netOfValue[resolved]; net != kNone) {
        const ElementId unit = unitAround(nets[net].source);
        const bool isEdge =
            std::ranges::binary_search(leaving[unit], net) || std::ranges::binary_search(tagsOut[unit], net);
        return isEdge ? unit : nets[net].source;
    }
    if (found.producer != kNone) return elementOfNode[found.producer];
    for (const ValueId each : {value, resolved}) {
        for (const NodeId consumer : model->values[each].consumers) {
            if (elementOfNode[consumer] != kNone) return unitAround(elementOfNode[consumer]);
        }
    }
    for (ElementId id = 0; id < elements.size(); ++id) {
        if (elements[id].value == value) return id;
    }
    return kNone;
}

ElementId Hierarchy::elementWithKey(std::uint64_t key) const {
    const auto found = std::ranges::find(elements, key, &Element::key);
    return found == elements.end() ? kNone : static_cast<ElementId>(found - elements.begin());
}

GraphId mainGraphOf(const Model& model) {
    return model.roots.empty() ? kNone : model.roots.front();
}

std::shared_ptr<const Hierarchy> buildHierarchy(std::shared_ptr<const Model> model, GraphId graph, NodeFilter filter,
                                                Progress& progress, TensorText tensorText,
                                                std::shared_ptr<const Lifting> lifting, Grouping grouping) {
    auto hierarchy = std::make_shared<Hierarchy>();
    hierarchy->model = std::move(model);
    hierarchy->graph = graph;
    hierarchy->filter = std::move(filter);
    hierarchy->grouping = grouping;
    hierarchy->lifting = std::move(lifting);
    hierarchy->tensorText = std::move(tensorText);
    buildTree(*hierarchy, progress);
    // Nets, ranks and tags need neither keys nor weights.
    constexpr std::size_t kFewestElementsForThread = 2000;
    const bool isLarge = hierarchy->elements.size() >= kFewestElementsForThread;
    std::future<void> keysAndWeights = std::async(isLarge ? std::launch::async : std::launch::deferred, [&] {
        assignKeys(*hierarchy);
        sumWeights(*hierarchy);
    });
    buildNets(*hierarchy);
    rankAndTag(*hierarchy, progress);
    indexCrossings(*hierarchy);
    keysAndWeights.get();
    markMainPaths(*hierarchy);
    return hierarchy;
}

} // namespace netlens
