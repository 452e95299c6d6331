#include "core/analysis/compare/attributes.h"
#include "core/analysis/compare/derivation.h"
#include "core/analysis/compare/dotted_names.h"
#include "core/analysis/compare/stages.h"
#include "core/analysis/compare/weight_values.h"
#include "core/base/saturate.h"
#include "core/base/threads.h"
#include "core/model/describe.h"

#include <atomic>

namespace netlens::compare {
namespace {

/// Each thread holds a few megabytes, and more threads would only wait for the disk.
constexpr unsigned kMostReaders = 8;

/// By tensor of the first model.
std::vector<ValueFindings> compareAllValues(const Comparison& comparison, Derivation& derivation, Progress& progress) {
    const std::vector<Pair> pairs = comparison.tensors.pairs();
    const std::vector<Tensor>& tensors = comparison.models[kA]->tensors;
    std::uint64_t total = 0;
    for (const Pair pair : pairs) {
        // An adapter's factor, or the first of a stack, stands for its larger partner.
        const Tensor& other = comparison.models[kB]->tensors[pair[kB]];
        total = saturatingAdd(total, std::max(tensors[pair[kA]].elementCount(), other.elementCount()));
    }

    std::vector<ValueFindings> findings(tensors.size());
    std::atomic<std::size_t> next = 0;
    std::atomic<std::uint64_t> done = 0;
    const std::function advance = [&](std::uint64_t elements) {
        done += elements;
        progress.report(std::min(done.load(), total), total);
    };
    const auto work = [&] {
        for (std::size_t index = next++; index < pairs.size(); index = next++)
            findings[pairs[index][kA]] = derivation.compare(pairs[index], progress, advance);
    };
    runOnThreads(kMostReaders, work);
    return findings;
}

/// Finds the added or removed nodes, or graph, that an unpaired weight of one side belongs to.
class WeightOwners {
public:
    WeightOwners(const Comparison& comparison, std::size_t side) : m_model(*comparison.models[side]) {
        std::unordered_map<GraphId, std::size_t> ofGraph;
        for (std::size_t index = 0; index < comparison.differences.size(); ++index) {
            const Difference& difference = comparison.differences[index];
            if (difference.kind == Difference::Kind::Changed || difference.side() != side) continue;
            if (difference.subject == Difference::Subject::Graph) ofGraph.emplace(difference.graphs[side], index);
            if (difference.subject != Difference::Subject::Nodes) continue;
            for (const Difference::Item& item : difference.items) claim(item.ids[side], index);
        }
        for (NodeId node = 0; !ofGraph.empty() && node < m_model.nodes.size(); ++node) {
            if (const auto graph = ofGraph.find(m_model.rootOf(node)); graph != ofGraph.end())
                claim(node, graph->second);
        }
    }

    /// An index into the differences.
    [[nodiscard]] std::optional<std::size_t> find(TensorId tensor) const {
        if (const auto found = m_ofTensor.find(tensor); found != m_ofTensor.end()) return found->second;
        const auto found = m_ofModule.find(moduleOf(m_model.tensors[tensor].name));
        return found == m_ofModule.end() || found->first.empty() ? std::nullopt : std::optional(found->second);
    }

private:
    void claim(NodeId node, std::size_t difference) {
        for (const TensorId tensor : weightsOf(m_model, m_model.nodes[node])) {
            m_ofTensor.emplace(tensor, difference);
            m_ofModule.emplace(moduleOf(m_model.tensors[tensor].name), difference);
        }
    }

    const Model& m_model;
    std::unordered_map<TensorId, std::size_t> m_ofTensor;
    std::unordered_map<std::string_view, std::size_t> m_ofModule;
};

Difference weightDifference(const Comparison& comparison, Difference::Kind kind, Pair tensors) {
    Difference difference{.subject = Difference::Subject::Weight, .kind = kind, .items = {{tensors}}};
    difference.name = comparison.models[difference.side()]->tensors[tensors[difference.side()]].name;
    return difference;
}

void addUnpairedWeights(Comparison& comparison, const Derivation& derivation, std::size_t side) {
    const WeightOwners owners(comparison, side);
    const std::vector<Tensor>& tensors = comparison.models[side]->tensors;
    for (TensorId id = 0; id < tensors.size(); ++id) {
        if (!isWeight(tensors[id]) || comparison.tensors.has(side, id) || derivation.accountsFor(side, id)) continue;
        if (const std::optional<std::size_t> owner = owners.find(id)) {
            comparison.differences[*owner].weights.push_back(id);
        } else {
            const Difference::Kind kind = side == kA ? Difference::Kind::Removed : Difference::Kind::Added;
            comparison.differences.push_back(weightDifference(comparison, kind, pairFrom(side, id)));
        }
    }
}

bool isRenamed(const Comparison& comparison, std::string_view a, std::string_view b) {
    const auto& [prefixA, prefixB] = comparison.prefixes;
    // A wrapper adds a prefix or takes one away. One prefix in place of another is another name.
    if (a == b || (!prefixA.empty() && !prefixB.empty())) return a != b;
    return !(a.starts_with(prefixA) && b.starts_with(prefixB) && a.substr(prefixA.size()) == b.substr(prefixB.size()));
}

void addPairedWeights(Comparison& comparison, const Digests& digests, const Derivation& derivation,
                      const std::vector<ValueFindings>& findings) {
    // Without a graph, a weight's name is all that says what it is for.
    const bool namesMatter = !comparison.models[kA]->hasOperators() && !comparison.models[kB]->hasOperators();
    const std::string missing = Text::tr("missing");
    for (const Pair pair : comparison.tensors.pairs()) {
        const Tensor a = unpacked(comparison.models[kA]->tensors[pair[kA]]);
        const Tensor b = unpacked(comparison.models[kB]->tensors[pair[kB]]);
        const ValueFindings& found = findings[pair[kA]];
        std::vector<Change> changes;
        if (namesMatter && isRenamed(comparison, a.name, b.name))
            noteChange(changes, Change::Aspect::Name, {}, a.name, b.name);
        noteChange(changes, Change::Aspect::DType, {}, a.dtype.name, b.dtype.name);
        if (a.shape != b.shape)
            noteChange(changes, Change::Aspect::Shape, {}, describeShape(shapeOf(a.shape)),
                       describeShape(shapeOf(b.shape)));
        AttributeComparer(comparison, digests, changes).compare(a.attributes, b.attributes);
        if (found.verdict == ValueFindings::Verdict::Different) {
            const bool lacksA = lacksValues(*comparison.models[kA], pair[kA]);
            const bool lacksB = lacksValues(*comparison.models[kB], pair[kB]);
            changes.push_back(
                {Change::Aspect::Values, {}, {lacksA && !lacksB ? missing : "", lacksB && !lacksA ? missing : ""}});
        }
        derivation.adjustChanges(pair, changes);
        if (changes.empty()) {
            ++(found.verdict == ValueFindings::Verdict::Unread ? comparison.unreadWeights
                                                               : comparison.identicalWeights);
            continue;
        }
        Difference& difference =
            comparison.differences.emplace_back(weightDifference(comparison, Difference::Kind::Changed, pair));
        difference.items.front().changes = std::move(changes);
        difference.name = derivation.nameOf(pair);
        difference.figures = found.figures;
    }
}

} // namespace

void findWeightDifferences(Comparison& comparison, const Digests& digests, Progress& progress) {
    Derivation derivation(comparison);
    for (const std::size_t side : kSides) addUnpairedWeights(comparison, derivation, side);
    addPairedWeights(comparison, digests, derivation, compareAllValues(comparison, derivation, progress));
    comparison.identicalWeights += derivation.untouchedWeights();
}

} // namespace netlens::compare
