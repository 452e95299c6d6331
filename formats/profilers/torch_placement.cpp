#include "formats/profilers/torch_placement.h"

#include "core/analysis/compare/sequence.h"
#include "core/base/hash.h"
#include "core/base/words.h"
#include "core/model/describe.h"
#include "formats/profilers/formats.h"

#include <algorithm>
#include <set>

namespace netlens::profilers {
namespace {

using Calls = std::span<const std::uint32_t>;

/// A key that is equal for an operator's name in a trace and in a graph.
compare::Key keyOfOperator(std::string_view name) {
    name = shortOperatorName(name);
    while (name.starts_with('_')) name.remove_prefix(1);
    while (name.ends_with('_')) name.remove_suffix(1);
    return hashBytes(matchesAnyWord("conv1d conv2d conv3d conv_transpose*", name) ? "convolution" : name);
}

/// The length of the shortest run of keys that, repeated, gives all of them.
std::size_t shortestPeriod(const std::vector<compare::Key>& keys) {
    // The prefix function of Knuth, Morris and Pratt: the longest proper prefix that also ends at each position.
    std::vector<std::size_t> border(keys.size());
    for (std::size_t at = 1, length = 0; at < keys.size(); ++at) {
        while (length > 0 && keys[at] != keys[length]) length = border[length - 1];
        if (keys[at] == keys[length]) ++length;
        border[at] = length;
    }
    const std::size_t period = keys.size() - border.back();
    return keys.size() % period == 0 ? period : keys.size();
}

class TraceMatcher {
public:
    TraceMatcher(const TorchCalls& trace, const Model& model, std::vector<NodeId> nodes, const Progress& progress)
        : m_trace(trace), m_model(model), m_order(std::move(nodes)), m_progress(progress),
          m_contents(model.scopes.size() + 1), m_places(trace.calls.size()) {
        std::vector<bool> listed(model.scopes.size());
        // The file's order is the one in which Python ran.
        std::ranges::sort(m_order);
        for (const NodeId id : m_order) {
            const Node& node = model.nodes[id];
            ScopeId scope = calledScope(node.scope);
            if (node.kind == Node::Kind::Module) {
                contentOf(scope).modules.push_back({.node = id});
            } else {
                contentOf(scope).nodes.push_back(id);
            }
            for (; scope != kNone && !listed[scope]; scope = calledScope(model.scopes[scope].parent)) {
                listed[scope] = true;
                contentOf(calledScope(model.scopes[scope].parent)).modules.push_back({.scope = scope});
            }
        }
    }

    /// Finds the model among the outer calls, and places what it calls.
    void fill(ProfileMatch& match) {
        const std::vector<std::uint32_t> runs = likeliestRuns();
        for (const std::uint32_t run : runs) placeContent(run, kNone);
        std::vector<std::uint32_t> counted;
        if (runs.empty()) {
            counted = operatorsIn(0);
            match.runs = placeOperatorsAlone(counted);
        } else {
            match.runs = runs.size();
            for (const std::uint32_t run : runs) appendCallsIn(run, counted);
        }
        const auto timeOf = [&](std::uint32_t call) {
            return m_trace.calls[call].times[match.column] / kMicrosecondsInMillisecond / match.runs;
        };
        std::unordered_map<std::uint32_t, std::size_t> missed;
        for (const std::uint32_t call : counted) {
            const Place place = m_places[call];
            if (place.scope != kNone) addNumber(match.scopes[place.scope], timeOf(call));
            if (place.node != kNone) addNumber(match.nodes[place.node], timeOf(call));
            match.matched += place.exists() ? 1 : 0;
            if (place.exists()) continue;
            const auto [entry, added] = missed.try_emplace(m_trace.calls[call].name, match.unmatched.size());
            if (added) match.unmatched.push_back({m_trace.names[entry->first]});
            match.unmatched[entry->second].number += timeOf(call);
        }
        match.matched /= match.runs;
        match.names = counted.size() / match.runs;
    }

private:
    /// Where a call's time goes. A module is a scope, or a node if the graph does not show what is inside it.
    struct Place {
        ScopeId scope = kNone;
        NodeId node = kNone;
        [[nodiscard]] bool exists() const { return scope != kNone || node != kNone; }
    };
    /// What a module calls directly, in order.
    struct Content {
        std::vector<Place> modules;
        std::vector<NodeId> nodes;
    };

    [[nodiscard]] Content& contentOf(ScopeId scope) { return scope == kNone ? m_contents.back() : m_contents[scope]; }

    /// The innermost scope, from `scope` outwards, that is a call of a module of a known class; else `kNone`.
    [[nodiscard]] ScopeId calledScope(ScopeId scope) const {
        for (; scope != kNone; scope = m_model.scopes[scope].parent) {
            const Scope& found = m_model.scopes[scope];
            if (!found.className.empty() && !found.path.empty() &&
                !matchesAnyWord("ModuleList ModuleDict", found.className))
                break;
        }
        return scope;
    }

    [[nodiscard]] std::string_view classOf(Place place) const {
        const Str name = place.node != kNone ? m_model.operatorOf(m_model.nodes[place.node]).name
                                             : m_model.scopes[place.scope].className;
        return name.substr(name.rfind('.') + 1);
    }
    [[nodiscard]] std::string_view classOf(std::uint32_t call) const {
        const std::string_view name = m_trace.names[m_trace.calls[call].name];
        return name.substr(0, name.rfind('_'));
    }
    [[nodiscard]] Str pathOf(Place place) const {
        return place.node != kNone ? m_model.nodes[place.node].name : m_model.scopes[place.scope].path;
    }

    void appendCallsIn(std::uint32_t outer, std::vector<std::uint32_t>& calls) const {
        for (std::vector<std::uint32_t> waiting{outer}; !waiting.empty();) {
            const std::uint32_t call = waiting.back();
            waiting.pop_back();
            if (call != outer) calls.push_back(call);
            const std::vector<std::uint32_t>& children = m_trace.calls[call].children;
            waiting.insert(waiting.end(), children.rbegin(), children.rend());
        }
    }

    [[nodiscard]] std::vector<std::uint32_t> operatorsIn(std::uint32_t outer) const {
        std::vector<std::uint32_t> calls;
        appendCallsIn(outer, calls);
        std::erase_if(calls, [&](std::uint32_t call) { return m_trace.calls[call].isModule; });
        return calls;
    }

    /// Finds the runs of the model: all calls of that module, among the trace's outer ones, in which the most of the
    /// model's modules are found. Empty unless more than half of them are.
    [[nodiscard]] std::vector<std::uint32_t> likeliestRuns() {
        constexpr int kDeepestRoot = 4;
        constexpr std::size_t kMostCandidates = 32;
        std::size_t modules = 0;
        for (const Content& content : m_contents) modules += content.modules.size();
        std::size_t most = modules / 2;
        std::vector<std::uint32_t> best;
        std::map<std::uint32_t, std::vector<std::uint32_t>> level{{0, {0}}};
        for (std::size_t depth = 0, tried = 0; depth <= kDeepestRoot; ++depth) {
            std::map<std::uint32_t, std::vector<std::uint32_t>> next;
            for (const auto& [name, calls] : level) {
                if (tried == kMostCandidates) break;
                ++tried;
                if (const std::size_t found = placeContent(calls.front(), kNone); found > most) {
                    most = found;
                    best = calls;
                }
                m_instances.clear();
                std::ranges::fill(m_places, Place());
                for (const std::uint32_t call : calls) {
                    for (const std::uint32_t child : m_trace.calls[call].children) {
                        if (m_trace.calls[child].isModule) next[m_trace.calls[child].name].push_back(child);
                    }
                }
            }
            level = std::move(next);
        }
        return best;
    }

    /// The scope's modules, without those of a class of which the trace has more instances than the model. Their order
    /// does not tell which of them an exporter has fused away.
    [[nodiscard]] std::vector<Place> unambiguousModules(std::uint32_t outer, ScopeId scope) {
        std::unordered_map<std::string_view, std::set<std::uint32_t>> instances;
        for (const std::uint32_t call : m_trace.calls[outer].children) {
            if (m_trace.calls[call].isModule) instances[classOf(call)].insert(m_trace.calls[call].name);
        }
        std::vector<Place> modules = contentOf(scope).modules;
        std::unordered_map<std::string_view, std::size_t> counts;
        for (const Place module : modules) ++counts[classOf(module)];
        std::erase_if(modules,
                      [&](Place module) { return counts[classOf(module)] < instances[classOf(module)].size(); });
        return modules;
    }

    /// Pairs what the call `outer` calls with the content of `scope`, in order. Returns how many of the scope's
    /// modules, at any depth, were found.
    std::size_t placeContent(std::uint32_t outer, ScopeId scope) {
        m_progress.checkCancelled();
        std::vector<std::uint32_t> operators;
        std::unordered_map<std::string_view, std::size_t> callsToCome;
        for (const std::uint32_t call : m_trace.calls[outer].children) {
            if (m_trace.calls[call].isModule) {
                ++callsToCome[classOf(call)];
            } else {
                operators.push_back(call);
            }
        }
        placeOperators(operators, contentOf(scope).nodes);

        // A module that leaves no node, such as an Identity, is only in the trace.
        const std::vector<Place> modules = unambiguousModules(outer, scope);
        std::span<const Place> waiting = modules;
        std::size_t found = 0;
        for (const std::uint32_t call : m_trace.calls[outer].children) {
            if (!m_trace.calls[call].isModule) continue;
            while (!waiting.empty() && callsToCome[classOf(waiting.front())] == 0) waiting = waiting.subspan(1);
            --callsToCome[classOf(call)];
            Place& instance = m_instances[m_trace.calls[call].name];
            const bool isNext = !waiting.empty() && classOf(waiting.front()) == classOf(call) &&
                                (!instance.exists() || pathOf(instance) == pathOf(waiting.front()));
            if (isNext) {
                instance = waiting.front();
                waiting = waiting.subspan(1);
            }
            // Some files have one scope for all calls of a module.
            const Place place = m_places[call] = instance;
            const std::size_t inside = place.scope != kNone && isNext ? placeContent(call, place.scope) : 0;
            found += isNext ? 1 + inside : 0;
        }
        return found;
    }

    [[nodiscard]] std::vector<compare::Key> keysOfCalls(Calls calls) const {
        std::vector<compare::Key> keys;
        for (const std::uint32_t call : calls) keys.push_back(keyOfOperator(m_trace.names[m_trace.calls[call].name]));
        return keys;
    }

    std::size_t placeOperators(Calls calls, const std::vector<NodeId>& nodes) {
        if (calls.empty() || nodes.empty()) return 0;
        compare::Keys keys{keysOfCalls(calls), {}};
        for (const NodeId node : nodes) keys[1].push_back(keyOfOperator(m_model.operatorOf(m_model.nodes[node]).name));
        const std::vector<compare::Pair> pairs = compare::commonSubsequence(keys, m_progress);
        for (const auto [call, node] : pairs) m_places[calls[call]].node = nodes[node];
        return pairs.size();
    }

    /// For a trace or a model without modules. Returns the number of runs, which shows as a repeat of the operators.
    std::size_t placeOperatorsAlone(const std::vector<std::uint32_t>& calls) {
        if (calls.empty()) return 1;
        const std::size_t period = shortestPeriod(keysOfCalls(calls));
        // The model may itself repeat its operators, so one run is the number of periods that is nearest to the model's
        // size.
        std::size_t length =
            std::clamp<std::size_t>((m_order.size() + period / 2) / period, 1, calls.size() / period) * period;
        while (calls.size() % length != 0) length -= period;
        const std::size_t found = placeOperators(Calls(calls).first(length), m_order);
        // Any two models have a few operators in common, so fewer than half is no match.
        if (2 * found < length) std::ranges::fill(m_places, Place());
        for (std::size_t at = length; at < calls.size(); ++at) m_places[calls[at]] = m_places[calls[at - length]];
        return calls.size() / length;
    }

    const TorchCalls& m_trace;
    const Model& m_model;
    std::vector<NodeId> m_order;
    const Progress& m_progress;
    std::vector<Content> m_contents;                      ///< by scope, and a last one for the top
    std::vector<Place> m_places;                          ///< by call
    std::unordered_map<std::uint32_t, Place> m_instances; ///< by a module's name in the trace
};

} // namespace

void placeTorchCalls(const TorchCalls& trace, const Model& model, std::vector<NodeId> nodes, ProfileMatch& match,
                     const Progress& progress) {
    TraceMatcher(trace, model, std::move(nodes), progress).fill(match);
}

} // namespace netlens::profilers
