#include "core/analysis/compare/lifted/signatures.h"

#include "core/analysis/compare/attributes.h"
#include "core/analysis/compare/lifted/term_wording.h"
#include "core/analysis/shapes/interpreter.h"
#include "core/analysis/tensor/numbers.h"
#include "core/analysis/tensor/tiling.h"

#include <algorithm>

namespace netlens::compare {
namespace {

using shapes::Fact;
using shapes::Int;

struct NamedValue {
    std::string_view name;
    ValueId value = kNone;
};
using NamedValues = std::array<std::vector<NamedValue>, 2>;

void pairPorts(const NamedValues& ports, std::vector<Pair>& pairs) {
    Matching matching(ports[kA].size(), ports[kB].size());
    const auto keys = keysOf(matching, [&](std::size_t side, std::uint32_t index) {
        return std::hash<std::string_view>()(ports[side][index].name) | 1U;
    });
    const std::size_t fewer = std::min(ports[kA].size(), ports[kB].size());
    if (pairsByKey(matching, keys, Repeated::Skipped).size() == fewer) joinByKey(matching, keys);
    joinByKey(matching, keysOf(matching, [](std::size_t, std::uint32_t) { return Key{1}; }));
    for (std::uint32_t a = 0; a < ports[kA].size(); ++a)
        pairs.push_back({ports[kA][a].value, matching.has(kA, a) ? ports[kB][matching.partner(kA, a)].value : kNone});
    for (std::uint32_t b = 0; b < ports[kB].size(); ++b) {
        if (!matching.has(kB, b)) pairs.push_back({kNone, ports[kB][b].value});
    }
}

/// The sizes of one side's inputs, as they become known.
class OpenSizes {
public:
    OpenSizes(const Model& model, const Graph& graph) : m_model(model), m_graph(graph) {
        const shapes::Facts examples = shapes::exampleFacts(model, graph);
        for (std::size_t index = 0; index < examples.size(); ++index) {
            const ValueId input = graph.inputs[index];
            m_facts[input] = examples[index].isTensor() ? examples[index] : shapes::factOfType(model.typeOf(input));
        }
    }

    [[nodiscard]] Fact& factOf(ValueId input) { return m_facts[input]; }
    [[nodiscard]] Int known(const Int& size) const {
        return substituted(size, [&](std::string_view name) {
            const auto found = m_sizes.find(name);
            return found != m_sizes.end() ? std::optional(found->second) : std::nullopt;
        });
    }
    void learn(const Int& size, const Int& number) {
        if (number.known() && !size.symbol().empty()) m_sizes.try_emplace(std::string(size.symbol()), number);
    }

    /// Sizes that are made up differ from each other, so that no mix-up of axes goes unseen.
    Int makeUp(ValueId input, std::size_t axis, const Int& size, std::size_t rank) {
        const auto fresh = [&](std::string_view name) {
            Int number = nextSize(axis, rank);
            for (const SymbolRange& range : m_graph.symbolRanges) {
                if (range.symbol == name) number = minimum(maximum(number, range.min), range.max);
            }
            const std::optional<Shape>& shape = m_model.typeOf(input).shape;
            return shape && shape->size() == rank && (*shape)[axis].size > 0 ? minimum(number, (*shape)[axis].size)
                                                                             : number;
        };
        if (size.symbol().empty()) return m_unnamed.try_emplace(axis, fresh({})).first->second;
        return substituted(size, [&](std::string_view name) {
            const auto found = m_sizes.find(name);
            return found != m_sizes.end() ? found->second : m_sizes.emplace(name, fresh(name)).first->second;
        });
    }

private:
    /// A size that suits the axis of a batch, of an image or of a sequence. Only that of a batch is ever given twice.
    std::int64_t nextSize(std::size_t axis, std::size_t rank) {
        constexpr std::int64_t kBatchSize = 3;
        constexpr std::int64_t kLeastImageSize = 224;
        constexpr std::int64_t kLeastLength = 12;
        if (axis == 0) return kBatchSize;
        const std::int64_t serial = m_madeUp++;
        return rank >= 4 ? kLeastImageSize + 32 * serial : kLeastLength + 4 * serial;
    }

    const Model& m_model;
    const Graph& m_graph;
    std::map<ValueId, Fact> m_facts;
    std::map<std::string, Int, std::less<>> m_sizes;
    std::map<std::size_t, Int> m_unnamed; ///< by axis
    std::int64_t m_madeUp = 0;
};

/// Fills in the open sizes of two paired inputs: from a symbol that is known by now, from the other side, or with
/// `makesUp` by making them up. Returns whether it filled in any.
bool settleSizes(std::array<OpenSizes, 2>& sides, Pair inputs, bool makesUp) {
    std::array<Fact*, 2> facts{};
    for (const std::size_t side : kSides) facts[side] = &sides[side].factOf(inputs[side]);
    bool settles = false;
    for (const std::size_t side : kSides) {
        Fact& own = *facts[side];
        const Fact& other = *facts[1 - side];
        if (inputs[side] == kNone) continue;
        if (own.kind == Fact::Kind::Unknown && other.isTensor()) own = other;
        if (own.isTensor() && !own.shape) own.shape = other.shape;
        for (std::size_t axis = 0; own.shape && axis < own.shape->size(); ++axis) {
            Int& size = (*own.shape)[axis];
            if (size.known()) continue;
            Int number = sides[side].known(size);
            if (!number.known() && other.shape && other.shape->size() == own.shape->size())
                number = (*other.shape)[axis];
            if (!number.known() && makesUp) number = sides[side].makeUp(inputs[side], axis, size, own.shape->size());
            if (!number.known()) continue;
            sides[side].learn(size, number);
            size = number;
            settles = true;
        }
    }
    return settles;
}

/// Real numbers of any width are one kind of data, and so are indices.
bool holdSameKind(const DType& a, const DType& b) {
    const auto isIndex = [](const DType& dtype) { return isInteger(dtype) && dtype.bits >= 32; };
    return a.name.empty() || b.name.empty() || a == b || (!isInteger(a) && !isInteger(b)) || (isIndex(a) && isIndex(b));
}

std::vector<Change> changesOfInput(const TermGraphs& graphs, Pair inputs) {
    std::vector<Change> changes;
    std::array<std::vector<std::int64_t>, 2> shapes;
    std::array<DType, 2> dtypes;
    for (const std::size_t side : kSides) {
        const Value& input = graphs.models[side]->values[inputs[side]];
        const terms::Operand* operand = graphs.operand(side, inputs[side]);
        if (operand != nullptr) shapes[side] = operand->shape();
        if (!input.facts || !input.facts->scaling) dtypes[side] = graphs.models[side]->typeOf(inputs[side]).dtype;
    }
    if (!holdSameKind(dtypes[kA], dtypes[kB]))
        noteChange(changes, Change::Aspect::DType, {}, dtypes[kA].name, dtypes[kB].name);
    if (withoutUnitAxes(shapes[kA]) != withoutUnitAxes(shapes[kB]))
        addChange(changes, changeOfShape({}, shapes[kA], shapes[kB]));
    return changes;
}

} // namespace

void pairSignatures(TermGraphs& graphs) {
    NamedValues inputs;
    NamedValues outputs;
    NamedValues states;
    for (const std::size_t side : kSides) {
        const Model& model = *graphs.models[side];
        const Graph& graph = model.graphs[graphs.graphs[side]];
        std::map<ValueId, std::string_view> names;
        for (const SignatureEntry& entry : graph.signature.inputs) names[entry.value] = entry.name;
        for (const ValueId input : graph.inputs)
            inputs[side].push_back(
                {names[input].empty() ? std::string_view(model.values[input].name) : names[input], input});
        for (const SignatureEntry& entry : graph.signature.outputs) {
            const bool isState = entry.kind.ends_with("mutation");
            if (entry.value != kNone)
                (isState ? states : outputs)[side].push_back({isState ? entry.target : entry.name, entry.value});
        }
    }
    pairPorts(inputs, graphs.inputs);
    pairPorts(outputs, graphs.outputs);
    pairPorts(states, graphs.outputs);
}

std::array<shapes::Facts, 2> chooseInputs(const TermGraphs& graphs, std::vector<std::string>& chosen) {
    const auto graphOf = [&](std::size_t side) -> const Graph& {
        return graphs.models[side]->graphs[graphs.graphs[side]];
    };
    std::array sides{OpenSizes(*graphs.models[kA], graphOf(kA)), OpenSizes(*graphs.models[kB], graphOf(kB))};
    std::set<Pair> open;
    for (const bool makesUp : {false, true}) {
        for (const Pair inputs : graphs.inputs) {
            if (settleSizes(sides, inputs, makesUp)) open.insert(inputs);
        }
    }
    for (const Pair inputs : open) {
        const std::size_t side = inputs[kA] == kNone ? kB : kA;
        std::string text = elided(graphs.models[side]->values[inputs[side]].name, kLongestNameInChange) + '[';
        for (const Int& size : sides[side].factOf(inputs[side]).shape.value_or(shapes::Sizes()))
            text.append(text.ends_with('[') ? "" : ",").append(size.known() ? std::to_string(size.value()) : "?");
        chosen.push_back(text + ']');
    }
    std::array<shapes::Facts, 2> facts;
    for (const std::size_t side : kSides) {
        for (const ValueId input : graphOf(side).inputs) {
            const Fact& fact = sides[side].factOf(input);
            facts[side].push_back(fact.isTensor() ? fact : Fact());
        }
    }
    return facts;
}

bool haveInputsOfSameRanks(const TermGraphs& graphs) {
    return std::ranges::all_of(graphs.inputs, [&](Pair values) {
        const terms::Operand* a = graphs.operand(kA, values[kA]);
        const terms::Operand* b = graphs.operand(kB, values[kB]);
        return a == nullptr || b == nullptr || a->shape().size() == b->shape().size();
    });
}

void findSignatureDifferences(const TermGraphs& graphs, TermReport& report) {
    using enum Difference::Kind;
    for (const Difference::Subject subject : {Difference::Subject::Input, Difference::Subject::Output}) {
        const bool isInput = subject == Difference::Subject::Input;
        for (const Pair values : isInput ? graphs.inputs : graphs.outputs) {
            Difference difference{.subject = subject,
                                  .kind = values[kA] == kNone   ? Added
                                          : values[kB] == kNone ? Removed
                                                                : Changed,
                                  .items = {{values}},
                                  .graphs = graphs.graphs};
            if (difference.kind == Changed && isInput)
                difference.items.front().changes = changesOfInput(graphs, values);
            if (difference.kind == Changed && difference.items.front().changes.empty()) continue;
            const std::size_t side = difference.side();
            // Exporters drop an input that nothing reads.
            const terms::Operand* operand = graphs.operand(side, values[side]);
            if (isInput && operand != nullptr && !operand->isConstant() && !graphs.term(side, operand->term).needed)
                continue;
            difference.name = graphs.models[side]->values[values[side]].name;
            // An opaque node may give in one output what the other model gives in several.
            if (!isInput && operand != nullptr && !operand->isConstant() &&
                graphs.term(side, operand->term).kind == terms::Term::Kind::Opaque) {
                difference.kind = Undecided;
                difference.reason = describeDoubt(*graphs.models[side], graphs.term(side, operand->term).doubt);
            }
            report.add(std::move(difference), isInput ? 0 : kNone);
        }
    }
}

} // namespace netlens::compare
