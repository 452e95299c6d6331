#include "core/analysis/compare/changes.h"

#include "core/analysis/compare/arguments.h"
#include "core/base/hash.h"
#include "core/model/describe.h"

#include <algorithm>
#include <cctype>

namespace netlens::compare {
namespace {

using Aspect = Change::Aspect;

constexpr std::size_t kLongestText = 200;
constexpr std::size_t kLongestShownWhole = 60;
constexpr std::size_t kMostParts = 100;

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

class AttributeComparer {
public:
    AttributeComparer(const Digests& digests, Pair nodes, std::vector<Change>& changes)
        : m_digests(digests), m_hashers{AttributeHasher(digests[kA].model(), digests[kA].model().nodes[nodes[kA]]),
                                        AttributeHasher(digests[kB].model(), digests[kB].model().nodes[nodes[kB]])},
          m_changes(changes) {}

    void compare(const std::string& prefix, std::array<const Attributes*, 2> records) {
        const Attributes& a = *records[kA];
        const Attributes& b = *records[kB];
        if (m_hashers[kA].hash(a) == m_hashers[kB].hash(b)) return;
        Matching names(a.size(), b.size());
        joinByKey(names,
                  keysOf(names, [&](std::size_t side, auto index) { return hashBytes((*records[side])[index].name); }));
        for (std::uint32_t i = 0; i < a.size(); ++i) {
            compareData(prefix + elided(a[i].name, kLongestText),
                        {&a[i].value, names.has(kA, i) ? &b[names.partner(kA, i)].value : nullptr});
        }
        for (std::uint32_t i = 0; i < b.size(); ++i) {
            if (!names.has(kB, i)) compareData(prefix + elided(b[i].name, kLongestText), {nullptr, &b[i].value});
        }
    }

private:
    /// Either may be null.
    void compareData(const std::string& name, std::array<const Datum*, 2> data) {
        const auto keyOf = [&](std::size_t side) {
            return data[side] == nullptr ? 0 : m_hashers[side].hash(*data[side]);
        };
        if (keyOf(kA) == keyOf(kB)) return;
        Change change{Aspect::Attribute, name};
        for (const std::size_t side : kSides) {
            if (data[side] != nullptr)
                change.texts[side] = describeDatum(m_digests[side].model(), *data[side], kLongestText);
        }
        // Such as a float and a double, or a word that happens to name an input on one side.
        if (change.texts[kA] == change.texts[kB] && !change.texts[kA].ends_with("…")) return;
        const std::size_t known = m_changes.size();
        if (std::min(change.texts[kA].size(), change.texts[kB].size()) > kLongestShownWhole)
            compareParts(name, *data[kA], *data[kB]);
        if (m_changes.size() == known) m_changes.push_back(std::move(change));
    }

    /// Of something long, such as an optimizer's settings, names the parts that differ.
    void compareParts(const std::string& name, const Datum& a, const Datum& b) {
        if (a.as<Attributes>() != nullptr && b.as<Attributes>() != nullptr)
            compare(name + ".", {a.as<Attributes>(), b.as<Attributes>()});
        const auto* first = a.as<DatumList>();
        const auto* second = b.as<DatumList>();
        if (first == nullptr || second == nullptr || first->size() != second->size()) return;
        for (std::size_t i = 0; i < first->size() && m_changes.size() < kMostParts; ++i)
            compareData(fmt::format("{}[{}]", name, i), {&(*first)[i], &(*second)[i]});
    }

    const Digests& m_digests;
    std::array<AttributeHasher, 2> m_hashers;
    std::vector<Change>& m_changes;
};

} // namespace

std::string operatorText(const Model& model, NodeId node) {
    const Operator& op = model.operatorOf(model.nodes[node]);
    return printable(op.name) + (op.overload.empty() || op.overload == "default" ? "" : "." + printable(op.overload));
}

std::string wholeText(const Model& model, const Datum& datum) {
    return describeDatum(model, datum, SIZE_MAX);
}

void noteChange(std::vector<Change>& changes, Aspect aspect, std::string_view name, std::string_view a,
                std::string_view b) {
    if (a != b) changes.push_back({aspect, printable(name), {elided(a, kLongestText), elided(b, kLongestText)}});
}

ChangeFinder::Changes ChangeFinder::ofNodes(Pair nodes) {
    const Node& a = model(kA).nodes[nodes[kA]];
    const Node& b = model(kB).nodes[nodes[kB]];
    Changes changes;
    noteChange(changes, Aspect::Operator, {}, operatorText(model(kA), nodes[kA]), operatorText(model(kB), nodes[kB]));
    noteChange(changes, Aspect::Backend, {}, a.backend, b.backend);
    AttributeComparer(m_digests, nodes, changes).compare({}, {&a.attributes, &b.attributes});
    m_comparison.unreadAttributes += std::ranges::count_if(a.attributes, holdsUnreadBytes, &Attribute::value);
    // A module's inputs are its weights, which are reported by themselves.
    if (a.kind == Node::Kind::Module) return changes;

    for (const Argument& argument : pairArguments(m_comparison, nodes))
        compareSources(argument.values, Aspect::Input, argument.name, changes);
    compareControl(a, b, changes);
    const std::vector<ValueId> resultsA = valuesOf(a.outputs);
    const std::vector<ValueId> resultsB = valuesOf(b.outputs);
    noteChange(changes, Aspect::Output, {}, std::to_string(resultsA.size()), std::to_string(resultsB.size()));
    for (std::size_t i = 0; i < std::min(resultsA.size(), resultsB.size()); ++i) {
        compareTypes({resultsA[i], resultsB[i]}, resultsB.size() > 1 ? std::to_string(i) : "", changes);
        compareFacts({resultsA[i], resultsB[i]}, changes);
    }
    compareSubgraphs(a, b, changes);
    return changes;
}

ChangeFinder::Changes ChangeFinder::ofEntries(const SignatureEntry& a, const SignatureEntry& b) {
    Changes changes;
    noteChange(changes, Aspect::Kind, {}, a.kind, b.kind);
    if (a.persistent && b.persistent) {
        noteChange(changes, Aspect::Attribute, "persistent", describeDatum(model(kA), *a.persistent),
                   describeDatum(model(kB), *b.persistent));
    }
    noteChange(changes, Aspect::Values, {}, a.constant ? wholeText(model(kA), *a.constant) : "",
               b.constant ? wholeText(model(kB), *b.constant) : "");
    const bool hasValues = a.value != kNone && b.value != kNone;
    if (hasValues) compareSources({{{&a.value, 1}, {&b.value, 1}}}, Aspect::Input, {}, changes);
    if (hasValues && tensorOf(model(kA), a.value) != kNone) return changes;

    if (hasValues) compareTypes({a.value, b.value}, {}, changes);
    const bool byTarget = !a.target.empty() || !b.target.empty();
    const std::array<std::string_view, 2> names{byTarget ? a.target : a.name, byTarget ? b.target : b.name};
    const bool chosen = byTarget || !(isNamedAfterNode(model(kA), a) || isNamedAfterNode(model(kB), b));
    if (chosen && withoutNumbers(names[kA]) != withoutNumbers(names[kB]))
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
    if (model(kA).format == model(kB).format) noteChange(changes, Aspect::Type, name, a.layout, b.layout);
}

/// Likewise.
void ChangeFinder::compareFacts(Pair values, Changes& changes) {
    for (const std::string& label : m_factLabels) {
        const Datum* a = findAttribute(model(kA).values[values[kA]].properties, label);
        const Datum* b = findAttribute(model(kB).values[values[kB]].properties, label);
        if (a == nullptr || b == nullptr) continue;
        noteChange(changes, Aspect::Attribute, label, wholeText(model(kA), *a), wholeText(model(kB), *b));
        if (holdsUnreadBytes(*a)) ++m_comparison.unreadAttributes;
    }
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
    Change& change = changes.emplace_back(Change{aspect, printable(name)});
    for (const std::size_t side : kSides)
        change.texts[side] = listNames(values[side], [&](ValueId value) { return model(side).values[value].name; });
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
    if (inFirstModel[kA] != inFirstModel[kB]) changes.push_back(std::move(change));
}

void ChangeFinder::compareSubgraphs(const Node& a, const Node& b, Changes& changes) {
    if (a.subgraphs.size() != b.subgraphs.size()) {
        noteChange(changes, Aspect::Attribute, Text::tr("Subgraphs"), std::to_string(a.subgraphs.size()),
                   std::to_string(b.subgraphs.size()));
    }
    for (std::size_t i = 0; i < std::min(a.subgraphs.size(), b.subgraphs.size()); ++i) {
        const Graph& first = model(kA).graphs[a.subgraphs[i]];
        const Graph& second = model(kB).graphs[b.subgraphs[i]];
        if (first.inputs.size() != second.inputs.size())
            compareSources({first.inputs, second.inputs}, Aspect::Input, second.name, changes);
        compareSources({first.outputs, second.outputs}, Aspect::Output, second.name, changes);
    }
}

} // namespace netlens::compare
