#include "core/analysis/parts/cut.h"

#include "core/model/constants.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace netlens {
namespace {

/// A node's operands, and what its subgraphs read without making it. A wrapper's subgraph sees only the operands.
std::vector<ValueId> valuesReadBy(const Model& model, NodeId id) {
    std::vector<ValueId> read;
    std::unordered_set<ValueId> inner;
    for (std::vector<NodeId> open{id}; !open.empty();) {
        const Node& node = model.nodes[open.back()];
        open.pop_back();
        std::ranges::copy(valuesOf(node.inputs), std::back_inserter(read));
        if (node.kind == Node::Kind::Wrapper) continue;
        for (const GraphId subgraph : node.subgraphs) {
            const Graph& graph = model.graphs[subgraph];
            inner.insert(graph.inputs.begin(), graph.inputs.end());
            read.insert(read.end(), graph.outputs.begin(), graph.outputs.end());
            for (const NodeId each : graph.nodes) {
                for (const ValueId result : valuesOf(model.nodes[each].outputs)) inner.insert(result);
                open.push_back(each);
            }
        }
    }
    std::erase_if(read, [&](ValueId value) { return inner.contains(value); });
    return read;
}

/// Whether the value is a constant that no node produces. A constant that a wrapper gives as its result is not one,
/// because it cannot be had without the wrapper.
bool isStoredWeight(const Model& model, ValueId value) {
    for (ValueId each = value; each != kNone; each = model.values[each].boundTo) {
        if (model.values[each].producer != kNone) return false;
    }
    return constantOf(model, value) != kNone;
}

/// Adds the values that the part's nodes read from outside to its inputs or its weights, each once.
void addOperands(const Model& model, Part& part) {
    std::unordered_set<ValueId> seen(part.inputs.begin(), part.inputs.end());
    for (const NodeId node : part.nodes) {
        for (const ValueId value : valuesReadBy(model, node)) {
            if (std::ranges::binary_search(part.nodes, model.values[value].producer) || !seen.insert(value).second)
                continue;
            (isStoredWeight(model, value) ? part.weights : part.inputs).push_back(value);
        }
    }
}

/// Adds the part's outputs: what is read outside it, and all results of a node that nothing reads.
void addResults(const Model& model, Part& part) {
    const Graph& graph = model.graphs[part.graph];
    std::unordered_set<ValueId> readOutside(graph.outputs.begin(), graph.outputs.end());
    std::unordered_set<ValueId> readInside;
    for (const NodeId node : graph.nodes) {
        auto& read = std::ranges::binary_search(part.nodes, node) ? readInside : readOutside;
        for (const ValueId value : valuesReadBy(model, node)) read.insert(value);
    }
    for (const NodeId node : part.nodes) {
        const std::vector<ValueId> results = valuesOf(model.nodes[node].outputs);
        const bool isRead = std::ranges::any_of(
            results, [&](ValueId value) { return readInside.contains(value) || readOutside.contains(value); });
        std::ranges::copy_if(results, std::back_inserter(part.outputs),
                             [&](ValueId value) { return !isRead || readOutside.contains(value); });
    }
}

/// The graph that the nodes share.
GraphId graphOfPart(const Model& model, std::span<const NodeId> nodes) {
    if (nodes.empty()) throw Error(Text::tr("The part has no nodes."));
    const GraphId graph = model.nodes[nodes.front()].graph;
    if (std::ranges::any_of(nodes, [&](NodeId node) { return model.nodes[node].graph != graph; }))
        throw Error(Text::tr("The part lies in several subgraphs. Take the node that holds them, or only one."));
    return graph;
}

/// Names repeat in subgraphs, so the value that was added first, which is the outermost, counts.
std::vector<ValueId> valuesNamed(const Model& model, std::span<const std::string> names) {
    std::unordered_map<std::string_view, ValueId> found;
    for (const std::string& name : names) found.emplace(name, kNone);
    for (ValueId id = model.values.size(); id-- > 0;) {
        if (const auto entry = found.find(model.values[id].name); entry != found.end()) entry->second = id;
    }
    std::vector<ValueId> values;
    for (const std::string& name : names) {
        const auto entry = found.extract(name);
        // A name that was given twice has been taken out already.
        if (entry.empty()) continue;
        if (entry.mapped() == kNone) throw Error(Text::tr("There is no value named “{}”.", name));
        values.push_back(entry.mapped());
    }
    return values;
}

} // namespace

Part partOfNodes(const Model& model, std::span<const NodeId> nodes) {
    const std::unordered_set<NodeId> listed(nodes.begin(), nodes.end());
    const auto ownerOf = [&](NodeId node) { return model.graphs[model.nodes[node].graph].owner; };
    Part part;
    for (const NodeId node : listed) {
        NodeId owner = ownerOf(node);
        while (owner != kNone && !listed.contains(owner)) owner = ownerOf(owner);
        if (owner == kNone) part.nodes.push_back(node);
    }
    std::ranges::sort(part.nodes);
    part.graph = graphOfPart(model, part.nodes);
    addOperands(model, part);
    addResults(model, part);
    return part;
}

Part partBetween(const Model& model, std::span<const std::string> from, std::span<const std::string> to) {
    Part part{.outputs = valuesNamed(model, to)};
    if (to.empty()) {
        std::ranges::copy_if(model.graphs[model.roots.at(0)].outputs, std::back_inserter(part.outputs),
                             [&](ValueId value) { return model.values[value].producer != kNone; });
    }
    std::vector<NodeId> open;
    for (const ValueId value : part.outputs) {
        open.push_back(model.values[value].producer);
        if (open.back() == kNone)
            throw Error(Text::tr("No node computes “{}”, so it cannot be an output.",
                                 std::string_view(model.values[value].name)));
    }
    part.graph = graphOfPart(model, open);

    const std::vector<ValueId> named = valuesNamed(model, from);
    std::unordered_map<std::string_view, ValueId> reached;
    for (const std::string& name : from) reached.emplace(name, kNone);
    for (std::vector<bool> taken(model.nodes.size()); !open.empty();) {
        const NodeId node = open.back();
        open.pop_back();
        if (node == kNone || taken[node] || model.nodes[node].graph != part.graph) continue;
        taken[node] = true;
        part.nodes.push_back(node);
        for (const ValueId value : valuesReadBy(model, node)) {
            if (const auto entry = reached.find(model.values[value].name); entry != reached.end()) {
                entry->second = value;
            } else {
                open.push_back(model.values[value].producer);
            }
        }
    }
    std::ranges::sort(part.nodes);

    for (const ValueId each : named) {
        const std::string_view name = model.values[each].name;
        const ValueId input = reached[name];
        if (input == kNone) throw Error(Text::tr("The part does not read “{}”, so it cannot be an input.", name));
        if (std::ranges::binary_search(part.nodes, model.values[input].producer))
            throw Error(Text::tr("The part needs the node that computes “{}”, so that cannot be an input.", name));
        part.inputs.push_back(input);
    }
    addOperands(model, part);
    return part;
}

const PartWriter& partWriterOf(const Model& model) {
    if (model.partWriter == nullptr)
        throw Error(
            Text::tr("netlens cannot save a part of a file in this format ({}).", std::string_view(model.format)));
    return *model.partWriter;
}

std::vector<std::string> savePart(const Model& model, const Part& part, const std::string& path, Progress& progress) {
    std::vector<std::string> warnings;
    for (const std::vector<ValueId>* values : {&part.inputs, &part.outputs}) {
        for (const ValueId value : *values) {
            const Type& type = model.typeOf(value);
            if (!type.other.empty() || (type.shape && !type.dtype.name.empty())) continue;
            const std::string_view name = model.values[value].name;
            if (values == &part.inputs && type.dtype.name.empty())
                throw Error(
                    Text::tr("The type of “{}” is not known, so it cannot be an input. Start the part earlier.", name));
            warnings.push_back(
                Text::tr("The shape of “{}” is not known, and some tools refuse a model without it.", name));
        }
    }
    partWriterOf(model).write(model, part, path, progress);
    return warnings;
}

} // namespace netlens
