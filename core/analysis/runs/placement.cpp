#include "core/analysis/runs/placement.h"

#include "core/analysis/runs/graph_names.h"
#include "core/analysis/tensor/numbers.h"
#include "core/analysis/tensor/survey.h"
#include "core/base/error.h"
#include "core/base/parse_number.h"
#include "core/operations/rules.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <unordered_set>

namespace netlens {
namespace {

using NameKind = GraphNames::Kind;
constexpr std::array kNameKinds{NameKind::Value, NameKind::Node, NameKind::Module};

/// A name as it survives in a file's name: all punctuation is alike, and there is none at the ends.
std::string withoutPunctuation(std::string_view name) {
    std::string plain;
    for (const unsigned char character : name) {
        const bool isKept = character >= 0x80 || std::isalnum(character) != 0;
        if (isKept || (!plain.empty() && plain.back() != '_')) plain += isKept ? static_cast<char>(character) : '_';
    }
    if (plain.ends_with('_')) plain.pop_back();
    return plain;
}

/// Removes the separator and the number from a name such as "relu@2".
std::optional<std::size_t> takeNumberAfter(char separator, std::string& name) {
    const std::size_t at = name.rfind(separator);
    if (at == std::string::npos) return std::nullopt;
    const auto number = parseNumber<std::size_t>(std::string_view(name).substr(at + 1));
    if (number) name.resize(at);
    return number;
}

/// "layer1.0." for "layer1.0.conv1", and nothing for a module at the top.
std::string parentPathOf(const std::string& name) {
    return name.substr(0, name.rfind('.') + 1);
}

/// Finds the value of one graph that each recorded tensor's name means.
class Placer {
public:
    Placer(const Model& model, GraphId graph) : m_model(model), m_graph(graph), m_names(model, graph) {
        for (const NameKind kind : kNameKinds) {
            for (const auto& [name, ids] : m_names.index(kind)) {
                const auto [entry, added] = loose(kind).try_emplace(withoutPunctuation(name), ids);
                if (!added && entry->second != ids) entry->second.clear();
            }
        }
        findResultsOfScopes();
    }

    /// The first `skipped` characters of each name are left out.
    Recording place(const std::shared_ptr<const Model>& arrays, const std::vector<TensorId>& listed,
                    std::size_t skipped) {
        m_keys.clear();
        for (const TensorId id : listed) m_keys.emplace(arrays->tensors[id].name.substr(skipped));
        // "relu" may name both a node and a module, so the kind that most names have is tried first.
        std::array<std::size_t, kNameKinds.size()> counts{};
        for (const std::string& key : m_keys) {
            for (const NameKind kind : kNameKinds)
                counts[static_cast<std::size_t>(kind)] += find(kind, key).empty() ? 0 : 1;
        }
        auto kinds = kNameKinds;
        std::ranges::stable_sort(kinds, std::greater(),
                                 [&](NameKind kind) { return counts[static_cast<std::size_t>(kind)]; });

        m_missingModules.clear();
        for (const TensorId id : listed) {
            std::string key(arrays->tensors[id].name.substr(skipped));
            takeNumberAfter('@', key);
            if (std::ranges::all_of(kinds, [&](NameKind kind) { return find(kind, key).empty(); }))
                m_missingModules.emplace(parentPathOf(key), arrays->tensors[id].shape);
        }

        Recording recording{arrays, m_graph, std::vector(m_model.values.size(), kNone)};
        for (const TensorId id : listed) {
            const Tensor& tensor = arrays->tensors[id];
            const bool hasNumbers = tensor.dtype.encoding != Encoding::Opaque;
            const std::string key(tensor.name.substr(skipped));
            recording.place(m_model, hasNumbers ? valueOf(key, tensor, kinds) : kNone, id);
        }
        return recording;
    }

private:
    [[nodiscard]] GraphNames::Index& loose(NameKind kind) { return m_loose[static_cast<std::size_t>(kind)]; }

    /// Looks for the exact name, and then for one that differs only in its punctuation.
    [[nodiscard]] std::span<const std::uint32_t> find(NameKind kind, const std::string& name) {
        if (const auto exact = m_names.find(kind, name); !exact.empty()) return exact;
        // Only what may stand for a slash or a colon is forgiven, so that "relu.1" is not taken for "relu_1".
        if (name.find_first_of("_/") == std::string::npos || name.find('@') != std::string::npos) return {};
        const auto found = loose(kind).find(withoutPunctuation(name));
        if (found == loose(kind).end() || found->second.empty()) return {};
        const std::uint32_t id = found->second.front();
        const Str own = kind == NameKind::Value  ? m_model.values[id].name
                        : kind == NameKind::Node ? m_model.nodes[id].name
                                                 : m_model.scopes[id].path;
        const bool isPlain = own.find_first_of("/\\:%") == std::string_view::npos && kind != NameKind::Module;
        return isPlain ? std::span<const std::uint32_t>() : found->second;
    }

    [[nodiscard]] bool liesIn(NodeId node, ScopeId scope) const {
        ScopeId own = m_model.nodes[node].scope;
        while (own != kNone && own != scope) own = m_model.scopes[own].parent;
        return own == scope;
    }

    /// Finds the values that are made in each scope and used outside it. Constants are left out, because exporters
    /// share them between scopes.
    void findResultsOfScopes() {
        m_results.resize(m_model.scopes.size());
        const std::vector<ValueId>& outputs = m_model.graphs[m_graph].outputs;
        const std::unordered_set<ValueId> returned(outputs.begin(), outputs.end());
        for (const NodeId node : m_names.order()) {
            for (const ValueId value : valuesOf(m_model.nodes[node].outputs)) {
                if (m_model.values[value].tensor != kNone) continue;
                for (ScopeId scope = m_model.nodes[node].scope; scope != kNone; scope = m_model.scopes[scope].parent) {
                    const auto isInside = [&](NodeId reader) { return liesIn(reader, scope); };
                    if (!returned.contains(value) && std::ranges::all_of(m_model.values[value].consumers, isInside))
                        break;
                    m_results[scope].push_back(value);
                }
            }
        }
    }

    /// Whether nothing that is known of the value speaks against it. The first dimension may be another batch size.
    [[nodiscard]] bool fits(ValueId value, const Tensor& tensor) const {
        const Type& type = m_model.typeOf(value);
        if (!type.other.empty()) return false;
        if (type.dtype.bits > 0 && isInteger(type.dtype) != isInteger(tensor.dtype) && !tensor.quantization)
            return false;
        if (!type.shape) return true;
        if (type.shape->size() != tensor.shape.size()) return false;
        for (std::size_t axis = 1; axis < tensor.shape.size(); ++axis) {
            if ((*type.shape)[axis].isStatic() && (*type.shape)[axis].size != tensor.shape[axis]) return false;
        }
        return true;
    }

    /// Whether the module is a convolution that may now give the result of a batch norm beside it, which was recorded
    /// but is not in the graph.
    [[nodiscard]] bool mayHoldFoldedModule(const std::string& name, ScopeId scope, ValueId result,
                                           const Tensor& tensor) const {
        const Node& node = m_model.nodes[m_model.values[result].producer];
        const OperatorRules* rules = m_model.operatorOf(node).info.rules;
        return node.scope == scope && rules != nullptr &&
               rules->operationIndex == ops::kOperationIndex<ops::Convolution> &&
               m_missingModules.contains({parentPathOf(name), tensor.shape});
    }

    /// "name@1" is the module's second call. Plain "name" is its only call, or its first if the second is recorded too.
    /// `item` is what follows the call's number in the recorded names, such as ".0".
    [[nodiscard]] ValueId resultOfModule(std::string name, const std::string& item, const Tensor& tensor) {
        const std::optional<std::size_t> call = takeNumberAfter('@', name);
        const std::span<const ScopeId> calls = find(NameKind::Module, name);
        const bool isAmbiguous = !call && calls.size() > 1 && !m_keys.contains(name + "@1" + item);
        if (isAmbiguous || call.value_or(0) >= calls.size()) return kNone;
        const ScopeId scope = calls[call.value_or(0)];
        ValueId found = kNone;
        for (const ValueId value : m_results[scope]) {
            if (!fits(value, tensor)) continue;
            // The graph does not say in which order a module returned them, such as a cosine and a sine.
            if (found != kNone && m_model.resolve(found) != m_model.resolve(value)) return kNone;
            found = value;
        }
        return found == kNone || mayHoldFoldedModule(name, scope, found, tensor) ? kNone : found;
    }

    /// `item` is the position in a tuple of results.
    [[nodiscard]] ValueId valueOfKind(NameKind kind, const std::string& name, std::optional<std::size_t> item,
                                      const Tensor& tensor) {
        if (kind == NameKind::Module)
            return item.value_or(0) == 0 ? resultOfModule(name, item ? ".0" : "", tensor) : kNone;
        const std::span<const std::uint32_t> found = find(kind, name);
        if (found.empty()) return kNone;
        if (kind == NameKind::Value) {
            // A wrapper's result may have the name of the value inside that it stands for.
            const auto isFirst = [&](ValueId value) {
                return m_model.resolve(value) == m_model.resolve(found.front());
            };
            return !item && std::ranges::all_of(found, isFirst) ? found.front() : kNone;
        }
        if (found.size() > 1) return kNone;
        const std::vector<ValueId> results = valuesOf(m_model.nodes[found.front()].outputs);
        return item.value_or(0) < results.size() ? results[item.value_or(0)] : kNone;
    }

    [[nodiscard]] ValueId valueOf(std::string name, const Tensor& tensor, std::span<const NameKind> kinds) {
        const auto firstFound = [&](std::optional<std::size_t> item) {
            ValueId value = kNone;
            for (const NameKind kind : kinds) {
                if (value == kNone) value = valueOfKind(kind, name, item, tensor);
                // A module that cannot be placed is not the node that happens to have its name.
                if (kind == kinds.front() && kind == NameKind::Module && !find(kind, name).empty()) break;
            }
            return value;
        };
        if (const ValueId value = firstFound({}); value != kNone) return value;
        // "layers.0" may be the first module of a list, and is then not the first result of "layers".
        const bool isModule = !find(NameKind::Module, name).empty();
        std::optional<std::size_t> item = takeNumberAfter(':', name);
        if (!item && !isModule) item = takeNumberAfter('.', name);
        return item && !m_keys.contains(name) ? firstFound(item) : kNone;
    }

    const Model& m_model;
    GraphId m_graph;
    GraphNames m_names;
    /// By names `withoutPunctuation`. The list is empty where that makes several names equal.
    std::array<GraphNames::Index, kNameKinds.size()> m_loose;
    std::vector<std::vector<ValueId>> m_results; ///< by scope, in order of execution
    std::unordered_set<std::string> m_keys;      ///< the names of the recorded tensors
    /// The parent's path and the shape of each tensor whose name the graph does not have.
    std::set<std::pair<std::string, std::vector<std::int64_t>>> m_missingModules;
};

/// The length of a first part that all names share, as when they were saved under the key "activations".
std::size_t sharedFirstPart(const Model& arrays, const std::vector<TensorId>& listed) {
    if (listed.empty()) return 0;
    const Str first = arrays.tensors[listed.front()].name;
    const std::string_view part = first.substr(0, first.find_first_of("./") + 1);
    const auto hasIt = [&](TensorId id) { return arrays.tensors[id].name.starts_with(part); };
    return std::ranges::all_of(listed, hasIt) ? part.size() : 0;
}

} // namespace

Recording placeByNames(const std::shared_ptr<const Model>& arrays, const Model& model, const Progress& progress) {
    const std::vector<TensorId> listed = listedTensors(*arrays);
    const std::size_t shared = sharedFirstPart(*arrays, listed);
    std::optional<Recording> best;
    for (const GraphId graph : runnableGraphs(model)) {
        Placer placer(model, graph);
        for (const std::size_t skipped : {std::size_t{0}, shared}) {
            progress.checkCancelled();
            Recording recording = placer.place(arrays, listed, skipped);
            if (!best || recording.matched > best->matched) best = std::move(recording);
            if (best->matched == listed.size()) return std::move(*best);
            if (shared == 0) break;
        }
    }
    if (!best) throw Error(Text::tr("The model has no graph to lay a recording on."));
    return std::move(*best);
}

} // namespace netlens
