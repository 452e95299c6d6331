#include "core/analysis/compare/changes.h"

#include "core/analysis/compare/arguments.h"
#include "core/model/describe.h"

#include <algorithm>
#include <cctype>

namespace netlens::compare {
namespace {

using Aspect = Change::Aspect;

constexpr std::size_t kLongestText = 200;

template <typename Ids, typename NameOf>
std::string listNames(const Ids& ids, NameOf nameOf) {
    std::string text;
    for (const std::uint32_t id : ids) {
        if (text.size() > 4 * kLongestText) break;
        text.append(text.empty() ? "" : ", ").append(nameOf(id));
    }
    return elided(text, kLongestText);
}

/// Names that differ only in their numbers were given by the exporter.
std::string withoutNumbers(std::string_view name) {
    std::string rest(name);
    std::erase_if(rest, [](char c) { return (c >= '0' && c <= '9') || c == '_' || c == '.'; });
    return rest;
}

/// A type without the numbers that an exporter counts up ("s12", "mangle_3"), but with those of "float32[3]".
std::string withoutSerialNumbers(std::string_view type) {
    std::string rest;
    std::size_t letters = 0; // since the word began
    for (const char c : type) {
        const bool digit = c >= '0' && c <= '9';
        if (!digit) letters = std::isalpha(static_cast<unsigned char>(c)) != 0 ? letters + 1 : 0;
        if (!digit || (letters != 1 && !rest.ends_with('_'))) rest += c;
    }
    return rest;
}

bool isNamedAfterNode(const Model& model, const SignatureEntry& entry) {
    const NodeId producer = entry.value == kNone ? kNone : model.values[entry.value].producer;
    return producer != kNone && model.nodes[producer].name == entry.name;
}

/// The names of the node's output ports that have values. An operator may leave optional results out.
std::string resultNames(const Node& node) {
    std::string text;
    for (const Port& port : node.outputs) {
        if (!port.values.empty()) text.append(text.empty() ? "" : ", ").append(port.name);
    }
    return text;
}

std::string rangeText(const SymbolRange& range) {
    return range.max == INT64_MAX ? fmt::format("[{}, ∞)", range.min) : fmt::format("[{}, {}]", range.min, range.max);
}

/// The ranges of the graph's symbols: first those of the inputs' sizes in their order, and then the others. The
/// symbols' names are left out, because exporters number them at will.
std::string rangesText(const Model& model, const Graph& graph) {
    std::unordered_map<std::string_view, std::size_t> places;
    for (const ValueId input : graph.inputs) {
        for (const Dim& dim : model.typeOf(input).shape.value_or(Shape())) places.emplace(dim.symbol, places.size());
    }
    std::vector<SymbolRange> ranges = graph.symbolRanges;
    std::ranges::sort(ranges, {}, [&](const SymbolRange& range) {
        const auto found = places.find(range.symbol);
        return std::tuple(found != places.end() ? found->second : SIZE_MAX, range.min, range.max);
    });
    std::string text;
    for (const SymbolRange& range : ranges) text.append(text.empty() ? "" : ", ").append(rangeText(range));
    return text;
}

} // namespace

std::string operatorText(const Model& model, NodeId node) {
    const Operator& op = model.operatorOf(model.nodes[node]);
    return printable(op.name) + (op.overload.empty() || op.overload == "default" ? "" : "." + printable(op.overload));
}

ChangeFinder::Changes ChangeFinder::ofNodes(Pair nodes) {
    const Node& a = model(kA).nodes[nodes[kA]];
    const Node& b = model(kB).nodes[nodes[kB]];
    Changes changes;
    compareOperators(nodes, changes);
    noteChange(changes, Aspect::Backend, {}, a.backend, b.backend);
    AttributeComparer attributes(m_comparison, m_digests, changes, {&a, &b});
    attributes.compare(a.attributes, b.attributes);
    if (a.kind == Node::Kind::Module) {
        // Its private attributes decide what a module does too. Its inputs are its weights, which are reported apart.
        attributes.compare(a.internals, b.internals);
        if (model(kA).operatorOf(a).name == model(kB).operatorOf(b).name)
            attributes.compare(a.properties, b.properties);
        return changes;
    }

    for (const Argument& argument : pairArguments(m_comparison, nodes))
        compareSources(argument.values, Aspect::Input, argument.name, changes);
    compareControl(a, b, changes);
    compareResults(a, b, changes);
    compareSubgraphs(a, b, changes);
    return changes;
}

void ChangeFinder::compareOperators(Pair nodes, Changes& changes) const {
    std::array<std::string, 2> texts;
    std::array<std::int64_t, 2> versions{};
    for (const std::size_t side : kSides) {
        texts[side] = operatorText(model(side), nodes[side]);
        versions[side] = model(side).operatorOf(model(side).nodes[nodes[side]]).version;
    }
    if (texts[kA] == texts[kB] && versions[kA] != versions[kB] && haveOneFormat()) {
        for (const std::size_t side : kSides) texts[side] = Text::tr("{0} version {1}", texts[side], versions[side]);
    }
    noteChange(changes, Aspect::Operator, {}, texts[kA], texts[kB]);
}

void ChangeFinder::compareResults(const Node& a, const Node& b, Changes& changes) {
    const std::vector<ValueId> resultsA = valuesOf(a.outputs);
    const std::vector<ValueId> resultsB = valuesOf(b.outputs);
    if (resultsA.size() != resultsB.size()) {
        noteChange(changes, Aspect::Output, {}, std::to_string(resultsA.size()), std::to_string(resultsB.size()));
    } else if (haveOneFormat() && a.subgraphs.empty() && model(kA).operatorOf(a).name == model(kB).operatorOf(b).name) {
        noteChange(changes, Aspect::Output, {}, resultNames(a), resultNames(b));
    }
    for (std::size_t i = 0; i < std::min(resultsA.size(), resultsB.size()); ++i) {
        compareTypes({resultsA[i], resultsB[i]}, resultsB.size() > 1 ? std::to_string(i) : "", changes);
        compareFacts({resultsA[i], resultsB[i]}, changes);
    }
}

/// Each format has its own attributes, so those of two formats are not compared.
ChangeFinder::Changes ChangeFinder::ofGraphs(Pair graphs) {
    const Graph& a = model(kA).graphs[graphs[kA]];
    const Graph& b = model(kB).graphs[graphs[kB]];
    Changes changes;
    if (!haveOneFormat()) return changes;
    AttributeComparer(m_comparison, m_digests, changes).compare(a.attributes, b.attributes);
    if (!a.symbolRanges.empty() && !b.symbolRanges.empty()) {
        noteChange(changes, Aspect::Attribute, Text::tr("Ranges of symbolic sizes"), rangesText(model(kA), a),
                   rangesText(model(kB), b));
    }
    return changes;
}

ChangeFinder::Changes ChangeFinder::ofEntries(const SignatureEntry& a, const SignatureEntry& b) {
    Changes changes;
    noteChange(changes, Aspect::Kind, {}, a.kind, b.kind);
    if (a.persistent && b.persistent) {
        noteChange(changes, Aspect::Attribute, "persistent", describeDatum(model(kA), *a.persistent),
                   describeDatum(model(kB), *b.persistent));
    }
    const auto content = [](const std::optional<Datum>& datum) { return datum ? &*datum : nullptr; };
    AttributeComparer attributes(m_comparison, m_digests, changes);
    attributes.compare({content(a.constant), content(b.constant)}, {}, Aspect::Values);
    if (haveOneFormat() || (a.defaultValue && b.defaultValue)) {
        // `compare` takes None for a missing datum, but a default of None is not the same as having no default.
        const std::size_t known = changes.size();
        attributes.compare({content(a.defaultValue), content(b.defaultValue)}, "default", Aspect::Attribute);
        if (changes.size() == known)
            noteChange(changes, Aspect::Attribute, "default", a.defaultValue ? "None" : "",
                       b.defaultValue ? "None" : "");
    }
    const bool hasValues = a.value != kNone && b.value != kNone;
    if (hasValues) compareSources({{{&a.value, 1}, {&b.value, 1}}}, Aspect::Input, {}, changes);
    if (hasValues && tensorOf(model(kA), a.value) != kNone) return changes;

    if (hasValues) compareTypes({a.value, b.value}, {}, changes);
    const bool byTarget = !a.target.empty() || !b.target.empty();
    const std::array<std::string_view, 2> names{byTarget ? a.target : a.name, byTarget ? b.target : b.name};
    const bool isAuthorsName = byTarget || !(isNamedAfterNode(model(kA), a) || isNamedAfterNode(model(kB), b));
    if (isAuthorsName && withoutNumbers(names[kA]) != withoutNumbers(names[kB]))
        noteChange(changes, Aspect::Name, {}, names[kA], names[kB]);
    return changes;
}

/// What only one file tells of a type is no difference.
void ChangeFinder::compareTypes(Pair values, std::string_view name, Changes& changes) const {
    const Type& a = model(kA).typeOf(values[kA]);
    const Type& b = model(kB).typeOf(values[kB]);
    if (!a.dtype.name.empty() && !b.dtype.name.empty())
        noteChange(changes, Aspect::DType, name, a.dtype.name, b.dtype.name);
    if (!a.other.empty() && !b.other.empty() && withoutSerialNumbers(a.other) != withoutSerialNumbers(b.other))
        noteChange(changes, Aspect::Type, name, a.other, b.other);
    if (!a.shape || !b.shape) return;
    if (m_digests[kA].shapeKey(values[kA]) != m_digests[kB].shapeKey(values[kB]))
        noteChange(changes, Aspect::Shape, name, describeShape(*a.shape), describeShape(*b.shape));
    if (haveOneFormat()) noteChange(changes, Aspect::Type, name, a.layout, b.layout);
}

/// What only one of two formats tells is no difference.
void ChangeFinder::compareFacts(Pair values, Changes& changes) {
    const std::shared_ptr<const ValueFacts>& a = model(kA).values[values[kA]].facts;
    const std::shared_ptr<const ValueFacts>& b = model(kB).values[values[kB]].facts;
    if ((!a && !b) || ((!a || !b) && !haveOneFormat())) return;
    AttributeComparer(m_comparison, m_digests, changes)
        .compare(a ? a->asProperties() : Attributes(), b ? b->asProperties() : Attributes());
}

void ChangeFinder::compareSources(ValueLists values, Aspect aspect, std::string_view name, Changes& changes) {
    const auto agree = [&](ValueLists lists) {
        return std::ranges::equal(lists[kA], lists[kB], [&](ValueId a, ValueId b) { return isSameSource({a, b}); });
    };
    if (agree(values)) {
        // The facts of a value that a node produces are reported with that node, and others with their first reader.
        for (std::size_t i = 0; i < values[kA].size(); ++i) {
            const Pair pair{values[kA][i], values[kB][i]};
            if (model(kA).values[pair[kA]].producer == kNone && model(kB).values[pair[kB]].producer == kNone &&
                m_comparedSources.insert(pair).second)
                compareFacts(pair, changes);
        }
        return;
    }
    if (values[kA].size() != values[kB].size()) {
        std::array<std::vector<ValueId>, 2> kept;
        for (const std::size_t side : kSides) {
            for (const ValueId value : values[side]) {
                if (!isFromUnpairedNode(side, value)) kept[side].push_back(value);
            }
        }
        if (agree({kept[kA], kept[kB]})) return;
    }
    Change change{aspect, printable(name)};
    for (const std::size_t side : kSides)
        change.texts[side] = listNames(values[side], [&](ValueId value) { return model(side).values[value].name; });
    addChange(changes, std::move(change));
}

bool ChangeFinder::isFromUnpairedNode(std::size_t side, ValueId value) const {
    const NodeId producer = model(side).values[value].producer;
    return producer != kNone && !m_comparison.nodes.has(side, producer);
}

bool ChangeFinder::isSameSource(Pair values) {
    if (isFromUnpairedNode(kA, values[kA]) || isFromUnpairedNode(kB, values[kB])) return true;
    const Value& a = model(kA).values[values[kA]];
    const Value& b = model(kB).values[values[kB]];
    if (a.producer != kNone || b.producer != kNone) return m_comparison.values.joins(values);
    m_comparison.values.join(values);
    if (a.tensor != kNone && b.tensor != kNone) {
        const Pair tensors{a.tensor, b.tensor};
        return m_comparison.tensors.joins(tensors) || m_comparison.tensors.isFree(tensors);
    }
    if (a.boundTo != kNone && b.boundTo != kNone && !isSameSource({a.boundTo, b.boundTo})) return false;
    return (a.tensor == kNone) == (b.tensor == kNone) && m_comparison.values.joins(values);
}

void ChangeFinder::compareControl(const Node& a, const Node& b, Changes& changes) const {
    if (a.controlInputs.empty() && b.controlInputs.empty()) return;
    Change change{Aspect::Input, Text::tr("Runs after")};
    std::array<std::vector<NodeId>, 2> inFirstModel;
    for (const std::size_t side : kSides) {
        const std::vector<NodeId>& before = (side == kA ? a : b).controlInputs;
        change.texts[side] = listNames(before, [&](NodeId node) { return model(side).nodes[node].name; });
        for (const NodeId node : before) {
            if (m_comparison.nodes.has(side, node))
                inFirstModel[side].push_back(side == kA ? node : m_comparison.nodes.partner(kB, node));
        }
        std::ranges::sort(inFirstModel[side]);
    }
    if (inFirstModel[kA] != inFirstModel[kB]) addChange(changes, std::move(change));
}

void ChangeFinder::compareSubgraphs(const Node& a, const Node& b, Changes& changes) {
    if (a.subgraphs.size() != b.subgraphs.size()) {
        noteChange(changes, Aspect::Attribute, Text::tr("Subgraphs"), std::to_string(a.subgraphs.size()),
                   std::to_string(b.subgraphs.size()));
    }
    for (std::size_t i = 0; i < std::min(a.subgraphs.size(), b.subgraphs.size()); ++i) {
        const Graph& first = model(kA).graphs[a.subgraphs[i]];
        const Graph& second = model(kB).graphs[b.subgraphs[i]];
        if (first.inputs.size() != second.inputs.size()) {
            compareSources({first.inputs, second.inputs}, Aspect::Input, second.name, changes);
        } else {
            for (std::size_t at = 0; at < first.inputs.size(); ++at)
                compareTypes({first.inputs[at], second.inputs[at]}, model(kB).values[second.inputs[at]].name, changes);
        }
        for (Change& change : ofGraphs({a.subgraphs[i], b.subgraphs[i]})) changes.push_back(std::move(change));
        compareSources({first.outputs, second.outputs}, Aspect::Output, second.name, changes);
    }
}

} // namespace netlens::compare
