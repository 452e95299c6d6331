#include "core/analysis/compare/arguments.h"
#include "core/analysis/compare/derivation.h"
#include "core/analysis/compare/dotted_names.h"
#include "core/analysis/compare/stages.h"
#include "core/base/hash.h"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace netlens::compare {
namespace {

using Prefixes = std::array<std::string_view, 2>;

constexpr int kDeepestPrefix = 4;
/// An ending that follows more prefixes than this, as "weight" does, says nothing.
constexpr std::size_t kMostPrefixesOfEnding = 8;

/// The prefix for each side that, when it is left off, makes the most names of the two sides equal.
Prefixes commonPrefixes(const std::array<std::vector<std::string_view>, 2>& names) {
    std::unordered_map<std::string_view, std::vector<std::string_view>> prefixesOfEnding;
    for (const std::string_view name : names[kA])
        forEachSplit(name, kDeepestPrefix,
                     [&](auto prefix, auto ending) { prefixesOfEnding[ending].push_back(prefix); });
    std::map<Prefixes, std::size_t> votes;
    for (const std::string_view name : names[kB]) {
        forEachSplit(name, kDeepestPrefix, [&](auto prefix, auto ending) {
            const auto found = prefixesOfEnding.find(ending);
            if (found == prefixesOfEnding.end() || found->second.size() > kMostPrefixesOfEnding) return;
            for (const std::string_view other : found->second) ++votes[{other, prefix}];
        });
    }
    Prefixes best;
    std::size_t most = votes[best];
    for (const auto& [prefixes, count] : votes) {
        // One prefix in place of another must explain more than half of the names. Otherwise these are two different
        // modules whose parts have the same names.
        const bool replaces = !prefixes[kA].empty() && !prefixes[kB].empty();
        if (replaces && 2 * count <= std::min(names[kA].size(), names[kB].size())) continue;
        const bool shorter = prefixes[kA].size() + prefixes[kB].size() < best[kA].size() + best[kB].size();
        if (count < most || (count == most && !shorter)) continue;
        best = prefixes;
        most = count;
    }
    return best;
}

class WeightMatcher {
public:
    WeightMatcher(Comparison& comparison, const Digests& digests)
        : m_comparison(comparison), m_digests(digests), m_tensors(comparison.tensors) {}

    void run() {
        const std::vector<Pair> places = pairsByPlace();
        for (const Pair pair : places) {
            if (tensor(kA, pair[kA]).name == tensor(kB, pair[kB]).name) m_tensors.join(pair);
        }
        for (const Pair pair : places) m_tensors.join(pair);
        joinWrapped();
        joinByRenamedModule();
        if (isRenumbered()) {
            joinUnreadByName();
        } else {
            joinThroughPrefixes();
            joinBy([&](std::size_t side, TensorId id) { return hashBytes(tensor(side, id).name); });
        }
        joinBy([&](std::size_t side, TensorId id) { return m_digests[side].sample(id); }, Repeated::Skipped);
    }

private:
    [[nodiscard]] const Model& model(std::size_t side) const { return m_digests[side].model(); }
    [[nodiscard]] const Tensor& tensor(std::size_t side, TensorId id) const { return model(side).tensors[id]; }

    template <typename KeyOf>
    void joinBy(KeyOf keyOf, Repeated repeated = Repeated::InOrder) {
        const auto ofWeights = [&](std::size_t side, TensorId id) {
            return isWeight(tensor(side, id)) ? keyOf(side, id) : 0;
        };
        joinByKey(m_tensors, keysOf(m_tensors, ofWeights), repeated);
    }

    /// The weights that paired nodes, or the outputs of paired graphs, have in the same place.
    [[nodiscard]] std::vector<Pair> pairsByPlace() const {
        std::vector<Pair> places;
        const auto addValues = [&](std::span<const ValueId> a, std::span<const ValueId> b) {
            for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i)
                places.push_back({tensorOf(model(kA), a[i]), tensorOf(model(kB), b[i])});
        };
        for (const Pair nodes : m_comparison.nodes.pairs()) {
            if (!m_digests[kA].labels(nodes[kA]).weighted) continue;
            for (const Argument& argument : pairArguments(m_comparison, nodes))
                addValues(argument.values[kA], argument.values[kB]);
            const std::vector<TensorId> a = tensorsIn(model(kA).nodes[nodes[kA]].attributes);
            const std::vector<TensorId> b = tensorsIn(model(kB).nodes[nodes[kB]].attributes);
            for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) places.push_back({a[i], b[i]});
        }
        for (const auto [a, b] : m_comparison.graphs.pairs())
            addValues(model(kA).graphs[a].outputs, model(kB).graphs[b].outputs);
        std::erase_if(places, [&](Pair pair) {
            return pair[kA] == kNone || pair[kB] == kNone || !isWeight(tensor(kA, pair[kA])) ||
                   !isWeight(tensor(kB, pair[kB]));
        });
        return places;
    }

    void joinWrapped() {
        for (const Pair pair : m_tensors.pairs()) {
            const std::vector<TensorId>& a = tensor(kA, pair[kA]).wrapped;
            const std::vector<TensorId>& b = tensor(kB, pair[kB]).wrapped;
            for (std::size_t i = 0; a.size() == b.size() && i < a.size(); ++i) m_tensors.join({a[i], b[i]});
        }
    }

    /// A buffer that no node reads follows the other weights of its module.
    void joinByRenamedModule() {
        std::array<std::unordered_map<std::string_view, Key>, 2> modules;
        for (const Pair pair : m_tensors.pairs()) {
            for (const std::size_t side : kSides)
                modules[side].emplace(moduleOf(tensor(side, pair[side]).name), pair[kA]);
        }
        joinBy([&](std::size_t side, TensorId id) -> Key {
            const std::string_view name = tensor(side, id).name;
            const auto module = modules[side].find(moduleOf(name));
            if (module == modules[side].end()) return 0;
            return hashCombine(module->second, hashBytes(name.substr(module->first.size())));
        });
    }

    /// Whether a name has passed to a weight in another place, as after an inserted layer.
    [[nodiscard]] bool isRenumbered() const {
        std::unordered_set<std::string_view> given;
        const std::vector<Pair> pairs = m_tensors.pairs();
        for (const Pair pair : pairs) {
            if (tensor(kA, pair[kA]).name != tensor(kB, pair[kB]).name) given.insert(tensor(kB, pair[kB]).name);
        }
        return std::ranges::any_of(pairs, [&](Pair pair) { return given.contains(tensor(kA, pair[kA]).name); });
    }

    void joinUnreadByName() {
        std::array<std::unordered_set<TensorId>, 2> read;
        for (const std::size_t side : kSides) {
            for (const Node& node : model(side).nodes) {
                for (const TensorId id : weightsOf(model(side), node)) read[side].insert(id);
            }
        }
        joinBy([&](std::size_t side, TensorId id) {
            return read[side].contains(id) ? 0 : hashBytes(tensor(side, id).name);
        });
    }

    void joinThroughPrefixes() {
        std::array<std::vector<std::string_view>, 2> names;
        for (const std::size_t side : kSides) {
            for (TensorId id = 0; id < m_tensors.size(side); ++id) {
                if (isWeight(tensor(side, id)) && !m_tensors.has(side, id))
                    names[side].push_back(tensor(side, id).name);
            }
        }
        const Prefixes prefixes = commonPrefixes(names);
        m_comparison.prefixes = {std::string(prefixes[kA]), std::string(prefixes[kB])};
        joinBy([&](std::size_t side, TensorId id) {
            const std::string_view name = tensor(side, id).name;
            return name.starts_with(prefixes[side]) ? hashBytes(name.substr(prefixes[side].size())) : 0;
        });
    }

    Comparison& m_comparison;
    const Digests& m_digests;
    Matching& m_tensors;
};

} // namespace

void matchWeights(Comparison& comparison, const Digests& digests) {
    const Derivation derivation(comparison);
    for (const Pair pair : derivation.pairs()) comparison.tensors.join(pair);
    if (derivation.isAdapter()) {
        comparison.structureCompared = false;
    } else {
        WeightMatcher(comparison, digests).run();
    }
}

} // namespace netlens::compare
